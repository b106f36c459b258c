"""Moving money into and out of purses."""

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for, record
from campaign.ids import random_id
from campaign.models import Act, Character, PurseEntry, Report, User
from campaign.reports import tell

MOST_COINS = 10**12


def book(
    batch: Batch,
    character: Character,
    day: int,
    kind: str,
    amount: int,
    memo: str,
    subject: int | None = None,
) -> None:
    """The one way in which a purse changes. The campaign must be locked."""
    if not amount:
        return
    was, character.purse = character.purse, character.purse + amount
    batch.update(Character, character.id, {"purse": was}, {"purse": character.purse})
    batch.insert(
        PurseEntry,
        character_id=character.id,
        day=day,
        kind=kind,
        amount=amount,
        balance=character.purse,
        memo=memo,
        subject=subject,
        act_id=batch.act_id,
    )


def check_keeps_time(character: Character) -> None:
    if character.lags:
        raise ValidationError(
            f"{character} is still on {character.campaign.date(character.today)}, and can spend "
            "nothing and sell nothing until the GM brings that date up to the campaign's."
        )


def check_can_pay(character: Character, amount: int, field: str, refunded: int = 0) -> None:
    """`refunded` is what the purchase gives back, by replacing an earlier one."""
    campaign, means = character.campaign, character.purse + refunded
    check_keeps_time(character)
    if means < 0 and amount > refunded:
        debt = campaign.coins(-character.purse)
        raise ValidationError({field: f"The purse is {debt} in debt, and buys nothing more."})
    if amount > max(means, refunded):
        raise ValidationError(
            {field: f"That costs {campaign.coins(amount)}; the purse has {campaign.coins(means)}."}
        )


def pay_fee(character: Character, amount: int, memo: str) -> None:
    """The campaign must be locked."""
    if amount:
        check_can_pay(character, amount, NON_FIELD_ERRORS)
        batch = Batch()
        book(batch, character, character.today, PurseEntry.Kind.FEE, -amount, memo)
        batch.write()


def grant(
    character: Character, by: User, amount: int, reason: str, once: int | None = None
) -> None:
    """The GM gives money, or takes it. A repeat with the same `once` does nothing."""
    with locked_for(character):
        if once and Act.objects.filter(pk=once).exists():
            return
        batch, day = Batch(once or random_id()), character.today
        coins = character.campaign.coins(abs(amount))
        book(batch, character, day, PurseEntry.Kind.GRANT, amount, reason)
        headline = f"You {'receive' if amount > 0 else 'pay'} {coins}: {reason}"
        tell(batch, character, day, Report.Kind.NOTE, headline, proceeds=amount)
        deed = f"Gave {coins} to" if amount > 0 else f"Took {coins} from"
        record(character.campaign, by, f"{deed} {character}: {reason}", batch)
