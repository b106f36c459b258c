"""Adding ships to a register."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaign.bulk import Batch
from campaign.deeds import locked_for, record
from campaign.ledger import book, check_can_pay
from campaign.models import Character, PurseEntry, Route, User
from campaign.prepared import prepared
from ships.models import AFLOAT, Ship, ShipType, ship_types_of

MOST_SHIPS = 500


@prepared
def _roads(home: int, day: int) -> QuerySet[Route]:
    return Route.objects.filter(origin=home, kind="road", destination__revealed_on__lte=day)


def types_for(owner: Character) -> list[ShipType]:
    """Those for sale. A caravan is, only where a road leads from his home to a known port."""
    has_road = _roads.first(owner.home_id, owner.today)
    for_sale = (each for each in ship_types_of(owner.campaign) if each.is_for_sale)
    return [each for each in for_sale if has_road or each.travels != "road"]


def buy_ships(
    owner: Character, by: User, type: ShipType, names: Sequence[str], once: int | None = None
) -> list[Ship]:
    """They are delivered at their owner's home. A repeat with the same `once` buys nothing."""
    with locked_for(owner):
        if once and (bought := owner.ships.filter(pk=once).first()):
            return [bought]
        if (type, type.price) not in ((each, each.price) for each in types_for(owner)):
            raise ValidationError({"type": "The yard's offers have changed. Look again."})
        _check_room(owner, names)
        check_can_pay(owner, type.price * len(names), "type")
        ships, batch = _register(owner, type, names, type.price, once), Batch()
        for ship in ships:
            memo = f"Bought {ship}, a {type.name.lower()}{entered_by(by, owner)}"
            book(batch, owner, owner.today, PurseEntry.Kind.HULL, -type.price, memo, ship.pk)
        batch.write()
        if stigma := stigma_of(owner, type):
            record(owner.campaign, by, f"{owner} bought a ship, and so loses {stigma}")
        _suffer(owner, type)
        return ships


def enter_ships(
    owner: Character, by: User, type: ShipType, names: Sequence[str], once: int | None = None
) -> list[Ship]:
    """The GM enters ships that a character already owns. No money moves."""
    with locked_for(owner):
        if once and (entered := owner.ships.filter(pk=once).first()):
            return [entered]
        _check_room(owner, names)
        _suffer(owner, type)
        record(owner.campaign, by, f"Entered {', '.join(names)} as {owner}'s: {type.name.lower()}")
        return _register(owner, type, names, 0, once)


def take_over(owner: Character, ship: Ship, price: int) -> Ship:
    """Enter another's ship in his register, with all that is aboard. Lock the campaign."""
    _check_room(owner, [ship.name])
    _suffer(owner, ship.type)
    kept = {
        name: getattr(ship, name)
        for name in ("type", "name", "upkeep", "details", "cargo", "returned_on")
    }
    return owner.ships.create(port_id=owner.home_id, paid=price, formerly=ship, **kept)


def _check_room(owner: Character, names: Sequence[str]) -> None:
    taken = owner.ships.filter(status__in=AFLOAT).values_list("name", flat=True)
    folded = set(map(str.casefold, taken))
    if twice := [name for name in names if name.casefold() in folded]:
        raise ValidationError({"name": f"{owner} already has a ship called {twice[0]}."})
    if len(taken) + len(names) > MOST_SHIPS:
        raise ValidationError(f"A character can own at most {MOST_SHIPS} ships.")


def _register(
    owner: Character, type: ShipType, names: Sequence[str], paid: int, once: int | None
) -> list[Ship]:
    ships = [
        Ship(
            owner=owner, type=type, name=name, port_id=owner.home_id, paid=paid, upkeep=type.upkeep
        )
        for name in names
    ]
    ships[0].pk = once or ships[0].pk
    return Ship.objects.bulk_create(ships)


def _suffer(owner: Character, type: ShipType) -> None:
    if stigma := stigma_of(owner, type):
        owner.stigma = stigma
        owner.save(update_fields=["stigma"])


def stigma_of(owner: Character, type: ShipType) -> str:
    """What buying one would cost him besides its price. It is suffered only once."""
    return "" if owner.stigma else type.stigma.get(owner.social_class, "")


def entered_by(by: User, owner: Character) -> str:
    return "" if by.pk == owner.player_id else f" (entered by {by})"
