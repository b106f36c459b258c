"""The money that owners and partners have in orders. The campaign must be locked."""

from django.db.models import Sum

from campaign.bulk import Batch
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry
from trade.models import Orders, Stake


def partners_paid(orders: Orders) -> int:
    others = orders.stakes.exclude(character=orders.character_id)
    return int(others.aggregate(paid=Sum("amount", default=0))["paid"])


def set_stake(holder: Character, orders: Orders, amount: int, why: str) -> None:
    """Bring his stake to `amount`, out of his purse or back into it."""
    stake, _ = Stake.objects.get_or_create(orders=orders, character=holder, defaults={"amount": 0})
    if amount > stake.amount:
        check_can_pay(holder, amount, "cargo", refunded=stake.amount)
    batch, change = Batch(), stake.amount - amount
    book(batch, holder, holder.today, PurseEntry.Kind.STAKE, change, f"{why}: {orders}", orders.pk)
    batch.write()
    stake.amount = amount
    stake.save(update_fields=["amount"])


def release_partners(orders: Orders, why: str) -> None:
    """They agreed to other orders. Their money goes back, and their stakes are offers again."""
    for stake in orders.stakes.exclude(character=orders.character_id).select_related(
        "character__campaign"
    ):
        orders.offers.create(character=stake.character, amount=stake.amount)
        set_stake(stake.character, orders, 0, why)
        stake.delete()
