"""Where a character is, in words."""

from collections.abc import Iterable, Mapping

from campaign.models import Character
from campaign.models.map import FOR_GOOD, port_names
from campaign.whereabouts import Spot
from ships.models import Ship


def describe_spot(spot: Spot, ports: Mapping[int, str], ships: Mapping[int, str]) -> str:
    parts = [f"aboard {ships[spot.aboard]}"] if spot.aboard else []
    parts += [f"in {ports[spot.port]}"] if spot.port else ["at sea"] if spot.aboard else ["away"]
    return ", ".join(parts) + (f" ({spot.note})" if spot.note else "")


def names_of_ships(spots: Iterable[Spot]) -> dict[int, str]:
    aboard = [spot.aboard for spot in spots if spot.aboard]
    return dict(Ship.objects.filter(pk__in=aboard).values_list("pk", "name")) if aboard else {}


def latest_stays(character: Character, most: int) -> list[tuple[int, str]]:
    rows = character.stays.reverse().values_list(*Spot._fields)[:most]
    spots = {row[0]: Spot(*row) for row in reversed(rows)}.values()  # the last of each day holds
    ports, ships = port_names(character.campaign, FOR_GOOD), names_of_ships(spots)
    return [(spot.day, describe_spot(spot, ports, ships)) for spot in spots]
