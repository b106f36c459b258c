"""Ready worlds, which a new campaign copies."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from campaign.maps.plan import WholeMap

USUAL_DAYS = (7, 7)


class ReadyWorld(NamedTuple):
    name: str
    coin: str
    map: WholeMap


@cache
def ready_world(key: str) -> ReadyWorld:
    """Its file gives each lane once, with the days out and back."""
    given = tomllib.loads((files(__name__) / f"{key}.toml").read_text(encoding="utf-8"))
    routes = [
        {
            "origin": lane["ends"][::way][0],
            "destination": lane["ends"][::way][1],
            "days": lane.get("days", USUAL_DAYS)[::way][0],
            "via": lane.get("via", [])[::way],
        }
        for lane in given.pop("lanes")
        for way in (1, -1)
    ]
    name, coin = given.pop("name"), given.pop("coin")
    return ReadyWorld(name, coin, WholeMap.model_validate(given | {"routes": routes}))
