"""Ready worlds, which a new campaign copies."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from campaign.models import Campaign, Port, Route


class Place(NamedTuple):
    name: str
    region: str
    x: int
    y: int
    ice_chance: int = 0


@dataclass(frozen=True)
class ReadyWorld:
    name: str
    coin: str
    places: list[Place]
    lanes: list[tuple[str, str, int]]  # sailed both ways, in so many days
    home: str


# The three countries are those of "Sea Trade". The ports, distances and ice are house values.
_COAST = [
    Place("Isenvik", "Dromir", 168, 48, 50),
    Place("Skarn", "Dromir", 188, 102, 50),
    Place("Dromhavn", "Dromir", 172, 158, 50),
    Place("Aldermouth", "Barduk", 204, 212),
    Place("Barduk", "Barduk", 214, 268),
    Place("Saltmarch", "Barduk", 196, 324),
    Place("Tal Qesh", "Chu'unar", 206, 380),
    Place("Ombara", "Chu'unar", 176, 432),
    Place("Zhu'ur", "Chu'unar", 140, 482),
]

WORLDS = {
    "coast": ReadyWorld(
        name="The nine-port coast",
        coin="gp",
        places=_COAST,
        lanes=[(north.name, south.name, 7) for north, south in pairwise(_COAST)],
        home="Barduk",
    )
}


def lay_out(campaign: Campaign, world: ReadyWorld) -> None:
    ports = {
        place.name: Port(campaign=campaign, position=position, **place._asdict())
        for position, place in enumerate(world.places)
    }
    Port.objects.bulk_create(ports.values())
    Route.objects.bulk_create(
        Route(campaign=campaign, origin=ports[origin], destination=ports[destination], days=days)
        for one, other, days in world.lanes
        for origin, destination in ((one, other), (other, one))
    )
    campaign.home_port = ports[world.home]
    campaign.save(update_fields=["home_port"])
