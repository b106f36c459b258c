"""Buying ships."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for
from campaign.ids import random_id
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry, User
from ships.models import AFLOAT, Ship, ShipType

MOST_SHIPS = 500


def buy_ship(
    owner: Character, by: User, type: ShipType, name: str, once: int | None = None
) -> Ship:
    """She is delivered at her owner's home port. A repeat with the same `once` buys nothing."""
    with locked_for(owner):
        if once and (bought := owner.ships.filter(pk=once).first()):
            return bought
        names = owner.ships.filter(status__in=AFLOAT).values_list("name", flat=True)
        if name.casefold() in map(str.casefold, names):
            raise ValidationError({"name": f"{owner} already has a ship called {name}."})
        if len(names) >= MOST_SHIPS:
            raise ValidationError(f"A character can own at most {MOST_SHIPS} ships.")
        check_can_pay(owner, type.price, "type")
        ship = owner.ships.create(pk=once or random_id(), type=type, name=name, port=owner.home)
        entered = "" if by.pk == owner.player_id else f" (entered by {by})"
        batch, memo = Batch(), f"Bought {name}, a {type.name.lower()}{entered}"
        book(batch, owner, owner.today, PurseEntry.Kind.HULL, -type.price, memo, ship.pk)
        batch.write()
        return ship
