"""Selling ships back to the yard, where the rules allow it. Nothing here reads Truth."""

from typing import NamedTuple

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for
from campaign.ledger import book, check_keeps_time
from campaign.models import Character, PurseEntry, User
from campaign.whereabouts import whereabouts_of
from ships.models import Ship, afloat
from ships.shipyard import entered_by
from ships.upkeep import owed_on_sale
from trade.orders import check_is_idle, ships_under_orders, why_not_idle
from trade.rules.contract import RuleError
from trade.underway import hull_of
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
    world, ordered = world_known_on(owner.campaign, owner.today), ships_under_orders(owner)

    def offer(ship: Ship) -> Offer:
        if refusal := why_not_idle(ship, ordered):
            return Offer(ship, 0, refusal)
        last_traded = None if ship.returned_on is None else ship.returned_on - 1
        try:
            return Offer(ship, sale_price(world, hull_of(ship), owner.today, last_traded))
        except RuleError as error:
            return Offer(ship, 0, str(error))

    return [offer(ship) for ship in afloat(owner)]


def sell_ship(ship: Ship, by: User, price: int) -> None:
    """At the price that he was shown, or not at all."""
    owner = ship.owner
    with locked_for(owner):
        offer = next((each for each in offers_for(owner) if each.ship == ship), None)
        if offer is None:
            raise ValidationError(f"{ship} is not there to be sold.")
        if offer.refusal:
            raise ValidationError(offer.refusal)
        check_can_part_with(offer.ship)
        if offer.price != price:
            now = owner.campaign.coins(offer.price)
            raise ValidationError(f"The yard now offers {now} for {ship}, so she was not sold.")
        batch, memo = Batch(), f"Sold {ship}{entered_by(by, owner)}"
        batch.update(
            Ship,
            ship.pk,
            {"status": ship.status},
            {"status": Ship.Status.SOLD, "gone_on": owner.today},
        )
        book(batch, owner, owner.today, PurseEntry.Kind.SALE, price, memo, ship.pk)
        owed = owed_on_sale(offer.ship)
        book(
            batch,
            owner,
            owner.today,
            PurseEntry.Kind.UPKEEP,
            -owed,
            f"Upkeep of {ship} for this month",
            ship.pk,
        )
        batch.write()


def check_can_part_with(ship: Ship) -> None:
    owner = ship.owner
    check_keeps_time(owner)
    check_is_idle(ship)
    places = whereabouts_of(owner.campaign.characters.all(), owner.today).values()
    if any(each.on(owner.today).aboard == ship.pk for each in places):
        raise ValidationError(f"Someone is aboard {ship}. Ask the GM to put them ashore first.")
