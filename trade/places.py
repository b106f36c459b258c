"""Where a character is, in words."""

from collections.abc import Iterable, Mapping

from campaign.whereabouts import Spot
from ships.models import Ship


def describe_spot(spot: Spot, ports: Mapping[int, str], ships: Mapping[int, str]) -> str:
    parts = [f"aboard {ships[spot.aboard]}"] if spot.aboard else []
    parts += [f"in {ports[spot.port]}"] if spot.port else ["at sea"] if spot.aboard else ["away"]
    return ", ".join(parts) + (f" ({spot.note})" if spot.note else "")


def names_of_ships(spots: Iterable[Spot]) -> dict[int, str]:
    ships = Ship.objects.filter(pk__in=[spot.aboard for spot in spots if spot.aboard])
    return dict(ships.values_list("pk", "name"))
