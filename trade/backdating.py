"""The GM enters a voyage that left before today, and it is played up to today."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for, record
from campaign.ids import random_id
from campaign.ledger import book, check_keeps_time
from campaign.models import Act, PurseEntry, User
from campaign.whereabouts import whereabouts_of
from trade.models import Orders, Venture
from trade.orders import Proposal, Seen, submit_orders
from trade.resolver import Resolver
from trade.stakes import partners_paid, set_owners_stake

MOST_DAYS_AGO = 730


def enter_voyage(proposal: Proposal, by: User, seen: Seen, is_paid: bool) -> Act:
    """It sails under today's map and rules. What it meets before today, the house rule decides."""
    owner, campaign, left_on = proposal.owner, proposal.owner.campaign, proposal.left_on
    assert left_on is not None
    with locked_for(owner):
        if repeat := Venture.objects.filter(pk=seen.once or 0).first():
            return repeat.act
        _check_can_have_left(proposal, left_on)
        orders, batch = submit_orders(proposal, by, seen, as_draft=True), Batch(random_id())
        if is_paid:
            paid, memo = Batch(batch.act_id), f"Laid out on {campaign.date(left_on)}: {orders}"
            amount = orders.outlay - partners_paid(orders)
            book(paid, owner, campaign.day, PurseEntry.Kind.GRANT, amount, memo)
            paid.write()
        orders.status, orders.day = Orders.Status.WAITING, left_on
        orders.save(update_fields=["status", "day"])
        orders.versions.filter(pk=orders.versions.latest("id").pk).update(status=orders.status)
        set_owners_stake(owner, orders, "Orders given")
        resolver = Resolver(campaign, late=orders, house_rule=True, batch=batch)
        resolver.play_to(campaign.day)
        text = f"Entered {orders}, for {owner}, as having left on {campaign.date(left_on)}"
        return record(campaign, by, text, resolver.finish())


def _check_can_have_left(proposal: Proposal, left_on: int) -> None:
    campaign = proposal.owner.campaign
    check_keeps_time(proposal.owner)
    if not campaign.day - MOST_DAYS_AGO <= left_on < campaign.day:
        today = campaign.date(campaign.day)
        raise ValidationError({"left_on": f"Give a day in the {MOST_DAYS_AGO} before {today}."})
    aboard = {
        each.on(campaign.day).aboard
        for each in whereabouts_of(campaign.characters.all(), campaign.day).values()
    }
    for ship in proposal.ships:
        if ship.returned_on is not None and ship.returned_on > left_on:
            home = campaign.date(ship.returned_on)
            raise ValidationError({"left_on": f"{ship} was on another voyage until {home}."})
        if ship.pk in aboard:
            raise ValidationError(
                f"Someone is aboard {ship}. Enter the voyage first, and put them aboard after."
            )
