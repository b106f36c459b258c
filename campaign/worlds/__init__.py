"""Ready worlds, which a new campaign copies."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from campaign.models import Campaign, Port, Route


class Place(BaseModel):
    name: str
    region: str
    x: int
    y: int
    label: str = "e"
    ice_chance: int = 0
    can_be_home: bool = True


class Lane(BaseModel):
    ends: tuple[str, str]
    days: tuple[int, int] = (7, 7)  # out and back
    via: list[tuple[int, int]] = []


class ReadyWorld(BaseModel):
    name: str
    coin: str
    home: str
    drawing: str
    places: list[Place]
    lanes: list[Lane]


@cache
def ready_world(key: str) -> ReadyWorld:
    text = (files(__name__) / f"{key}.toml").read_text(encoding="utf-8")
    return ReadyWorld.model_validate(tomllib.loads(text))


def lay_out(campaign: Campaign, world: ReadyWorld) -> dict[str, Port]:
    ports = {
        place.name: Port(campaign=campaign, position=position, **place.model_dump())
        for position, place in enumerate(world.places)
    }
    Port.objects.bulk_create(ports.values())
    Route.objects.bulk_create(
        Route(
            campaign=campaign,
            origin=ports[lane.ends[::way][0]],
            destination=ports[lane.ends[::way][1]],
            days=lane.days[::way][0],
            via=lane.via[::way],
        )
        for lane in world.lanes
        for way in (1, -1)
    )
    campaign.home_port = ports[world.home]
    campaign.save(update_fields=["home_port"])
    return ports
