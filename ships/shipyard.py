"""Buying ships."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for, record
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry, User
from ships.models import AFLOAT, Ship, ShipType

MOST_SHIPS = 500


def buy_ships(
    owner: Character, by: User, type: ShipType, names: Sequence[str], once: int | None = None
) -> list[Ship]:
    """They are delivered at their owner's home. A repeat with the same `once` buys nothing."""
    with locked_for(owner):
        if once and (bought := owner.ships.filter(pk=once).first()):
            return [bought]
        taken = owner.ships.filter(status__in=AFLOAT).values_list("name", flat=True)
        folded = set(map(str.casefold, taken))
        if twice := [name for name in names if name.casefold() in folded]:
            raise ValidationError({"name": f"{owner} already has a ship called {twice[0]}."})
        if len(taken) + len(names) > MOST_SHIPS:
            raise ValidationError(f"A character can own at most {MOST_SHIPS} ships.")
        check_can_pay(owner, type.price * len(names), "type")
        ships = [Ship(owner=owner, type=type, name=name, port=owner.home) for name in names]
        ships[0].pk = once or ships[0].pk
        batch = Batch()
        for ship in Ship.objects.bulk_create(ships):
            memo = f"Bought {ship}, a {type.name.lower()}{entered_by(by, owner)}"
            book(batch, owner, owner.today, PurseEntry.Kind.HULL, -type.price, memo, ship.pk)
        batch.write()
        if stigma := stigma_of(owner, type):
            owner.stigma = stigma
            owner.save(update_fields=["stigma"])
            record(owner.campaign, by, f"{owner} bought a ship, and so loses {stigma}")
        return ships


def stigma_of(owner: Character, type: ShipType) -> str:
    """What buying one would cost him besides its price. It is suffered only once."""
    return "" if owner.stigma else type.stigma.get(owner.social_class, "")


def entered_by(by: User, owner: Character) -> str:
    return "" if by.pk == owner.player_id else f" (entered by {by})"
