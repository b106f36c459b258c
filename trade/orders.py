"""Giving, changing and cancelling orders. Nothing here reads Truth."""

from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry, User
from ships.models import Ship
from trade.models import Commission, Orders, Stake
from trade.models.told import OPEN
from trade.rules.contract import Hull, Plan, Strict
from trade.rules.quote import Quote
from trade.worlds import rules_refusing, system_of, world_known_on


class Appraisal(NamedTuple):
    outlay: int
    summary: str
    quote: Quote


def appraise(ship: Ship, body: Strict) -> Appraisal:
    """What orders would cost and bring if they were given today, or why they break a rule."""
    owner = ship.owner
    system, world = system_of(owner.campaign), world_known_on(owner.campaign, owner.today)
    hull = Hull(ship.pk, ship.name, ship.type.price, ship.type.traits, ship.cargo)
    plan = Plan(body, [hull], ship.port_id, owner.today)
    with rules_refusing():
        outlay = system.check(world, plan)
    return Appraisal(outlay, system.describe(world, plan), system.quote(world, plan))


def latest_orders(ship: Ship) -> Orders | None:
    return Orders.objects.filter(commissions__ship=ship, commissions__is_latest=True).first()


def submit_orders(ship: Ship, by: User, body: Strict, written_on: int, replacing: str) -> Orders:
    """Make these the ship's orders, in place of those whose stamp is `replacing`."""
    owner = ship.owner
    _check_still_fits(ship, written_on)
    appraisal = appraise(ship, body)  # before the lock, which everyone else would wait on
    with locked_for(owner):
        ship.refresh_from_db(fields=["status"])
        _check_still_fits(ship, written_on)
        status = Orders.Status.DRAFT if owner.lags else Orders.Status.WAITING
        stored = body.model_dump(mode="json")
        orders = latest_orders(ship)
        if orders is None or not orders.is_open:
            orders = Orders(campaign=owner.campaign, character=owner, home_id=ship.port_id)
        elif (orders.status, orders.body) == (status, stored):
            return orders
        elif replacing != orders.stamp:
            raise ValidationError(
                f"Other orders were given for {ship} while you were writing: {orders.summary} "
                "To replace them, give these again."
            )
        is_new = orders._state.adding
        orders.status, orders.day, orders.title = status, owner.today, ship.name
        orders.body, orders.summary = stored, appraisal.summary
        orders.earliest, orders.latest = appraisal.quote.earliest, appraisal.quote.latest
        keep_version(orders, by, appraisal.quote)
        if is_new:
            ship.commissions.filter(is_latest=True).update(is_latest=False)
            ship.commissions.create(orders=orders)
        _reserve(owner, orders, 0 if owner.lags else appraisal.outlay)
        return orders


def cancel_orders(orders: Orders, by: User) -> None:
    owner = orders.character
    with locked_for(owner):
        orders.refresh_from_db()
        if orders.status == Orders.Status.SAILED:
            raise ValidationError(f"{orders} has sailed, and is past recall.")
        if orders.status not in OPEN:
            return
        orders.status, orders.day = Orders.Status.CANCELLED, owner.today
        _reserve(owner, orders, 0)
        keep_version(orders, by, None)
        orders.commissions.update(is_latest=False)
        for ship in orders.ships.all():
            before = ship.commissions.filter(orders__status=Orders.Status.SAILED).last()
            Commission.objects.filter(pk=before.pk if before else 0).update(is_latest=True)


def _check_still_fits(ship: Ship, written_on: int) -> None:
    owner = ship.owner
    if ship.status != Ship.Status.IN_PORT:
        where = "lost" if ship.status == Ship.Status.LOST else "at sea"
        raise ValidationError(f"{ship} is {where}, and can be given no orders.")
    if written_on != owner.today:
        raise ValidationError(
            f"The date moved to {owner.campaign.date(owner.today)} while you were writing, so "
            "these orders would sail on another day. Look over the odds, and give them again."
        )


def _reserve(owner: Character, orders: Orders, outlay: int) -> None:
    """Bring the owner's stake to `outlay`, out of his purse or back into it."""
    stake, _ = Stake.objects.get_or_create(orders=orders, character=owner, defaults={"amount": 0})
    if outlay == stake.amount:
        return
    if outlay:
        check_can_pay(owner, outlay, "cargo", refunded=stake.amount)
    change = "cancelled" if not outlay else "changed" if stake.amount else "given"
    batch, memo = Batch(), f"Orders {change} for {orders}"
    book(batch, owner, owner.today, PurseEntry.Kind.STAKE, stake.amount - outlay, memo, orders.pk)
    batch.write()
    stake.amount = outlay
    stake.save(update_fields=["amount"])


def keep_version(orders: Orders, by: User, quote: Quote | None, note: str = "") -> None:
    """Save orders that have changed, and add them to their record."""
    orders.version += 1
    orders.save()
    facts: dict[str, Any] = {
        name: getattr(orders, name) for name in ("status", "day", "body", "summary")
    }
    orders.versions.create(by=by, quote=quote, note=note, **facts)
