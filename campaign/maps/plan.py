"""A map that is not yet in a campaign: a ready one, an imported one, or one from a world's file."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from campaign.maps.ways import LEAST_DAYS, MOST_DAYS, Kind

MOST_PLACES, MOST_ROUTES = 10_000, 50_000
LONGEST_NAME = 60
LONGEST_SIDE = 2_000  # of a chart, in its own units

Words = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")]
Coordinate = Annotated[float, Field(ge=-LONGEST_SIDE, le=LONGEST_SIDE)]
Side = Literal["e", "w", "n", "s", "nw", "ne"]


class Place(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[Words, Field(min_length=1)]
    region: Words = ""
    x: Coordinate
    y: Coordinate
    label: Side = "e"
    ice_chance: int = Field(default=0, ge=0, le=100)
    can_be_home: bool = True
    is_secret: bool = False
    is_retired: bool = False
    key: Words = ""
    latitude: float | None = Field(default=None, ge=-90, le=90)
    longitude: float | None = Field(default=None, ge=-360, le=360)
    facts: dict[str, Any] | None = None  # for the rule system; None leaves them to it


class Link(BaseModel):
    """A route in one direction."""

    model_config = ConfigDict(extra="forbid")

    origin: str
    destination: str
    days: float = Field(ge=LEAST_DAYS, le=MOST_DAYS)
    kind: Kind = "sea"
    variety: Annotated[Words, Field(max_length=20)] = ""
    via: list[tuple[Coordinate, Coordinate]] = Field(default_factory=list, max_length=200)


class MapPlan(BaseModel):
    places: list[Place] = Field(max_length=MOST_PLACES)
    routes: list[Link] = Field(max_length=MOST_ROUTES)


class WholeMap(MapPlan):
    """One that stands by itself: every route is between its own places, and one is the home."""

    model_config = ConfigDict(extra="forbid")

    home: str
    drawing: Literal["coast", "mediterranean", "blank", "picture"]
    size: tuple[
        Annotated[int, Field(ge=100, le=LONGEST_SIDE)],
        Annotated[int, Field(ge=100, le=LONGEST_SIDE)],
    ]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        places = {place.name: place for place in self.places}
        for name, times in Counter(place.name.casefold() for place in self.places).items():
            if times > 1:
                raise ValueError(f"two places are called {name}")
        for number, route in enumerate(self.routes):
            ends = {route.origin, route.destination}
            if len(ends & places.keys()) != 2:
                raise ValueError(f"route {number} does not join two of the places")
        home = places.get(self.home)
        if home is None or home.is_secret or home.is_retired or not home.can_be_home:
            raise ValueError(f"the home, {self.home[:60]}, is no open port that can be a home")
        return self
