"""The money that owners and partners have in orders. The campaign must be locked."""

from django.db.models import QuerySet, Sum

from campaign.bulk import Batch
from campaign.deeds import record
from campaign.ids import random_id
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry, Report, User
from campaign.prepared import prepared
from campaign.reports import tell
from trade.models import Orders, Stake


def still_staked(holder: Character) -> QuerySet[Stake]:
    """In his own ventures and in others', drafts included."""
    stakes = Stake.objects.filter(character=holder, settled_on=None)
    return stakes.exclude(orders__status=Orders.Status.CANCELLED).select_related("orders")


unsettled_stakes = prepared(still_staked)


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


def set_owners_stake(owner: Character, orders: Orders, why: str) -> None:
    """He pays what his partners have not, but only for orders that are to sail."""
    is_due = orders.status == Orders.Status.WAITING
    set_stake(owner, orders, (orders.outlay - partners_paid(orders)) * is_due, why)


def repay(stake: Stake, by: User, why: str) -> None:
    partner, orders, batch = stake.character, stake.orders, Batch(random_id())
    partner.refresh_from_db(fields=["purse", "own_day"])
    set_stake(partner, orders, 0, "Stake repaid")
    stake.delete()
    headline = f"Your stake in {orders} is repaid: {why}"
    tell(batch, partner, partner.today, Report.Kind.NOTE, headline)
    record(partner.campaign, by, f"{partner}'s stake in {orders} was repaid: {why}", batch)


def release_partners(orders: Orders, by: User, why: str) -> None:
    """They agreed to other orders than these now are. Offers are void, and stakes are repaid."""
    orders.offers.all().delete()
    for stake in orders.stakes.exclude(character=orders.character_id):
        repay(stake, by, why)
