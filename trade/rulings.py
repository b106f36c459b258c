"""D13: the GM enters a venture's results by hand."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked
from campaign.ids import random_id
from campaign.models import Act, Campaign, User
from trade.models import Call, Encounter, Venture
from trade.previews import set_dice
from trade.resolver import Resolver
from trade.rules.contract import Ruling
from trade.standing import conclude
from trade.worlds import rules_refusing, system_of


def rule_on(
    venture: Venture, by: User, ruling: Ruling, revision: int, once: int | None = None
) -> None:
    """A repeat with the same `once` does nothing."""
    campaign = venture.campaign
    with locked(campaign):
        if once and Act.objects.filter(pk=once).exists():
            return
        _check_still_stands(venture, revision)
        # Those aboard may be landed where other news awaits them.
        batch = Batch(once or random_id())
        resolver = Resolver(campaign, due_by=campaign.day, named=[venture.pk], batch=batch)
        # What he was shown in port, and any choice that he made of it, is out of date.
        for call in campaign.calls.filter(last_day__gte=campaign.day, orders=venture.pk):
            batch.update(Call, call.pk, {"status": call.status}, {"status": Call.Status.CLOSED})
        with rules_refusing():
            resolver.overrule(venture.pk, ruling)
        resolver.play_to(campaign.day)
        conclude(
            resolver, by, f"Ruled on {venture.orders}: {ruling.text}{effects_of(campaign, ruling)}"
        )


def decide(encounter: Encounter, by: User, ruling: Ruling | None) -> bool:
    """With no ruling, by the house rule. A held ship catches up. False if already decided."""
    campaign = encounter.campaign
    with locked(campaign):
        undecided = Encounter.objects.filter(pk=encounter.pk, is_decided=False)
        if not undecided.update(
            is_decided=True, **({"ruling": ruling._asdict()} if ruling else {})
        ):
            return False
        resolver = Resolver(campaign, named=[encounter.orders_id])
        resolver.play_to(campaign.day)
        text = f"{encounter.hold['title']}: {ruling.text if ruling else 'left to the house rule'}"
        conclude(resolver, by, text)
        return True


def set_next_roll(venture: Venture, by: User, value: int, revision: int) -> None:
    campaign = venture.campaign
    with locked(campaign, outside_the_game=True):
        _check_still_stands(venture, revision)
        system = system_of(campaign)
        key, sides = system.next_roll(system.state.validate_python(venture.state))
        if not 1 <= value <= sides:
            raise ValidationError({"value": f"A d{sides} shows from 1 to {sides}."})
        set_dice(campaign, by, venture.pk, {key: value}, revision)


def effects_of(campaign: Campaign, ruling: Ruling) -> str:
    usual, given = Ruling(ruling.text)._asdict(), ruling._asdict()
    if ruling.divert:
        given["divert"] = campaign.ports.get(pk=ruling.divert)
    said = [
        f"{name.replace('_', ' ')}: {given[name]}" for name in given if given[name] != usual[name]
    ]
    return f" ({'; '.join(said)})" if said else ""


def _check_still_stands(venture: Venture, revision: int) -> None:
    venture.refresh_from_db(fields=["state", "ending", "held"])
    if venture.held:
        raise ValidationError(f"Decide first: {venture.held['title']}.")
    if venture.ending:
        raise ValidationError("This voyage has ended, and can no longer be changed.")
    if revision != venture.campaign.revision:
        raise ValidationError(
            "The clock moved while you were writing. Read the log, and try again."
        )
