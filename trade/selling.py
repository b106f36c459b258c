"""Selling ships back to the yard, where the rules allow it. Nothing here reads Truth."""

from typing import NamedTuple

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for
from campaign.ledger import book, check_keeps_time
from campaign.models import Character, PurseEntry, User
from ships.models import AFLOAT, Ship
from ships.shipyard import entered_by
from trade.models import Commission, Orders
from trade.orders import hull_of
from trade.rules.contract import RuleError
from trade.worlds import system_of, world_known_on


class Offer(NamedTuple):
    ship: Ship
    price: int
    refusal: str = ""


def offers_for(owner: Character) -> list[Offer]:
    """What the yard would give today for each of his ships, or why it will not."""
    sale_price = system_of(owner.campaign).sale_price
    if sale_price is None:
        return []
    world, ships = (
        world_known_on(owner.campaign, owner.today),
        owner.ships.filter(status__in=AFLOAT),
    )
    commissions = Commission.objects.filter(ship__in=ships, is_latest=True).select_related("orders")
    latest: dict[int, Orders] = {each.ship_id: each.orders for each in commissions}

    def offer(ship: Ship) -> Offer:
        orders = latest.get(ship.pk)
        if ship.status == Ship.Status.AT_SEA:
            return Offer(ship, 0, f"{ship} is at sea.")
        if orders and orders.is_open:
            return Offer(ship, 0, f"{ship} is under orders. Take her off them first.")
        # She was home at the start of the day on which she was due, or sooner if he knows so.
        last_traded = min(orders.latest, owner.today) - 1 if orders else None
        try:
            return Offer(ship, sale_price(world, hull_of(ship), owner.today, last_traded))
        except RuleError as error:
            return Offer(ship, 0, str(error))

    return [offer(ship) for ship in ships.select_related("type")]


def sell_ship(ship: Ship, by: User, price: int) -> None:
    """At the price that he was shown, or not at all."""
    owner = ship.owner
    with locked_for(owner):
        offer = next((each for each in offers_for(owner) if each.ship == ship), None)
        if offer is None:
            raise ValidationError(f"{ship} is not there to be sold.")
        if offer.refusal:
            raise ValidationError(offer.refusal)
        check_keeps_time(owner)
        if offer.price != price:
            now = owner.campaign.coins(offer.price)
            raise ValidationError(f"The yard now offers {now} for {ship}, so she was not sold.")
        batch, memo = Batch(), f"Sold {ship}{entered_by(by, owner)}"
        batch.update(Ship, ship.pk, {"status": ship.status}, {"status": Ship.Status.SOLD})
        book(batch, owner, owner.today, PurseEntry.Kind.SALE, price, memo, ship.pk)
        batch.write()
