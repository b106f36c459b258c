"""Giving, changing and cancelling orders. Nothing here reads Truth."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet

from campaign.access import is_gm
from campaign.deeds import locked_for
from campaign.ids import random_id
from campaign.models import Campaign, Character, User
from campaign.models.schedules import schedule_of
from campaign.prepared import prepared
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.models import Commission, Orders
from trade.models.told import OPEN
from trade.rules.contract import Owner, Plan, World
from trade.rules.quote import Quote
from trade.rules.tables import Strict
from trade.stakes import release_partners, set_owners_stake
from trade.underway import hull_of
from trade.worlds import rules_refusing, system_of, world_known_on


class Proposal(NamedTuple):
    """Orders that someone has written, for some of his ships or for none."""

    owner: Character
    ships: Sequence[Ship]
    body: Strict
    aboard: int | None = None  # the ship that he is on, for rules that ask
    left_on: int | None = None  # for a voyage that the GM enters late

    @property
    def plan(self) -> Plan[Any]:
        home = self.ships[0].port_id if self.ships else self.owner.home_id
        return Plan(
            self.body,
            [hull_of(ship) for ship in self.ships],
            home,
            self.owner.today if self.left_on is None else self.left_on,
            Owner(self.owner.home_id, self.owner.details, self.aboard),
        )


class Seen(NamedTuple):
    """What the page showed when they were written."""

    day: int
    replacing: str = ""  # the stamp of the orders that they are to replace
    once: int | None = None  # an id for new orders, which a repeat of the request shares
    undos: int | None = None


class Appraisal(NamedTuple):
    outlay: int
    title: str
    summary: str
    quote: Quote


def proposal_of(orders: Orders) -> Proposal:
    owner = orders.character
    body = system_of(owner.campaign).orders.model_validate(orders.body)
    return Proposal(owner, list(orders.ships.all()), body, spot_of(owner).aboard)


def appraise(proposal: Proposal, world: World[Any] | None = None) -> Appraisal:
    """What orders would cost and bring if they were given today, or why they break a rule."""
    campaign, plan = proposal.owner.campaign, proposal.plan
    system, world = system_of(campaign), world or world_known_on(campaign, proposal.owner.today)
    with rules_refusing():
        outlay = system.check(world, plan)
    return Appraisal(outlay, *system.describe(world, plan), system.quote(world, plan))


@prepared
def _latest(ship: Ship) -> QuerySet[Orders]:
    return Orders.objects.filter(commissions__ship=ship, commissions__is_latest=True)


latest_orders = _latest.first


@prepared
def _commissioned(campaign: int, owner: Character) -> QuerySet[Commission, tuple[int, int]]:
    standing = Orders.objects.filter(campaign=campaign, status__in=OPEN, character=owner)
    return Commission.objects.filter(orders__in=standing).values_list("orders", "ship")


def ships_under_orders(owner: Character, but: Orders | None = None) -> set[int]:
    """Those named in orders that have yet to sail."""
    named = _commissioned(owner.campaign_id, owner)
    return {ship for orders, ship in named if but is None or orders != but.pk}


def why_not_idle(ship: Ship, under_orders: set[int]) -> str:
    if ship.status != Ship.Status.IN_PORT:
        return f"{ship} is {ship.get_status_display().lower()}."
    return f"{ship} is under orders. Take her off them first." if ship.pk in under_orders else ""


def check_is_idle(ship: Ship) -> None:
    if refusal := why_not_idle(ship, ships_under_orders(ship.owner)):
        raise ValidationError(refusal)


def submit_orders(proposal: Proposal, by: User, seen: Seen, as_draft: bool = False) -> Orders:
    owner = proposal.owner
    _check_still_fits(proposal, seen)
    appraisal = appraise(proposal)  # before the lock, which everyone else would wait on
    with locked_for(owner):
        _check_still_fits(proposal, seen)
        campaign = owner.campaign
        check_orders_are_taken(campaign, by)
        with rules_refusing():  # a war may have been declared in that moment
            system_of(campaign).check(world_known_on(campaign, owner.today), proposal.plan)
        status = Orders.Status.DRAFT if owner.lags or as_draft else Orders.Status.WAITING
        body = proposal.body.model_dump(mode="json")
        standing = _standing(proposal, seen)
        ships = {ship.pk for ship in proposal.ships}
        alike = [each for each in standing if (each.body, _ships_of(each)) == (body, ships)]
        if same := [each for each in alike if each.status == status]:
            return same[0]
        if other := [each for each in standing if each.stamp != seen.replacing]:
            raise ValidationError(
                f"Other orders were given while you were writing. {other[0]}: {other[0].summary}"
            )
        for each in standing:
            check_not_locked(each, by)
        orders = standing[0] if standing else _new_orders(owner, seen)
        if standing and (orders not in alike or orders.outlay != appraisal.outlay):
            release_partners(orders, by, "the orders were changed")
        why = (
            "Orders changed"
            if standing and orders.status != Orders.Status.DRAFT
            else "Orders given"
        )
        orders.outlay = appraisal.outlay
        orders.status, orders.day, orders.home_id = status, owner.today, proposal.plan.home
        orders.body, orders.title, orders.summary = body, appraisal.title, appraisal.summary
        keep_version(orders, by, appraisal.quote)
        _commission(orders, proposal.ships)
        set_owners_stake(owner, orders, why)
        return orders


def cancel_orders(orders: Orders, by: User) -> None:
    owner = orders.character
    with locked_for(owner):
        orders.refresh_from_db()
        if orders.status == Orders.Status.SAILED:
            raise ValidationError(f"{orders} has sailed, and is past recall.")
        if orders.is_open:
            check_orders_are_taken(owner.campaign, by)
            check_not_locked(orders, by)
            orders.repeats = 0
            orders.status, orders.day = Orders.Status.CANCELLED, owner.today
            release_partners(orders, by, "the orders were cancelled")
            set_owners_stake(owner, orders, "Orders cancelled")
            keep_version(orders, by, None)
            _commission(orders, [])


def keep_version(orders: Orders, by: User, quote: Quote | None, note: str = "") -> None:
    """Save orders that have changed, and add them to their record."""
    orders.version, orders.note = orders.version + 1, note
    if quote:
        orders.earliest, orders.latest = quote.earliest, quote.latest
    orders.save()
    facts = {name: getattr(orders, name) for name in ("status", "day", "body", "summary", "note")}
    orders.versions.create(campaign_id=orders.campaign_id, by=by, quote=quote, **facts)


def _check_still_fits(proposal: Proposal, seen: Seen) -> None:
    owner = proposal.owner
    asked = Ship.objects.filter(pk__in=[ship.pk for ship in proposal.ships])
    if gone := asked.exclude(status=Ship.Status.IN_PORT).first():
        where = gone.get_status_display().lower()
        raise ValidationError(f"{gone} is {where}, and can be given no orders.")
    if seen.undos not in (None, owner.campaign.undos):
        raise ValidationError(
            "The GM turned back the clock while you were writing. "
            "Look over the odds, and give the orders again."
        )
    if seen.day != owner.today:
        raise ValidationError(
            f"The date moved to {owner.campaign.date(owner.today)} while you were writing, so "
            "these orders would sail on another day. Look over the odds, and give them again."
        )


def check_orders_are_taken(campaign: Campaign, by: User) -> None:
    if (schedule := schedule_of(campaign)) and schedule.is_held and not is_gm(by, campaign.pk):
        raise ValidationError(
            "The deadline has passed. Orders are taken again once the turn is run."
        )


def check_not_locked(orders: Orders, by: User) -> None:
    """For an owner's deeds alone: to anyone else, the lock would say that the venture had ended."""
    is_given = orders.status in (Orders.Status.WAITING, Orders.Status.SAILED)
    if orders.is_locked and is_given and not is_gm(by, orders.campaign_id):
        raise ValidationError(
            f"How {orders} would fare was seen before the GM turned back the clock, so the orders "
            "stand as they are, unless the GM frees them."
        )


def _standing(proposal: Proposal, seen: Seen) -> list[Orders]:
    """The open orders that these would touch: their ships', and any that the page named."""
    ships = {ship.pk for ship in proposal.ships}
    named = {seen.replacing.partition(".")[0], str(seen.once)}
    owners = proposal.owner.campaign.orders.filter(status__in=OPEN, character=proposal.owner)
    return [
        orders
        for orders in owners.prefetch_related("commissions")
        if str(orders.pk) in named or ships & _ships_of(orders)
    ]


def _ships_of(orders: Orders) -> set[int]:
    return {each.ship_id for each in orders.commissions.all()}


def _new_orders(owner: Character, seen: Seen) -> Orders:
    is_free = seen.once and not Orders.objects.filter(pk=seen.once).exists()
    return Orders(
        pk=seen.once if is_free else random_id(), campaign=owner.campaign, character=owner
    )


def _commission(orders: Orders, ships: Sequence[Ship]) -> None:
    """Put these ships under the orders. Any others go back to the last under which they sailed."""
    touched = {ship.pk for ship in ships} | set(orders.commissions.values_list("ship", flat=True))
    orders.commissions.all().delete()
    Commission.objects.filter(ship__in=touched, is_latest=True).update(is_latest=False)
    Commission.objects.bulk_create(Commission(orders=orders, ship=ship) for ship in ships)
    last = Commission.objects.filter(ship__in=touched).values("ship").annotate(last=Max("id"))
    Commission.objects.filter(pk__in=last.values("last")).update(is_latest=True)
