"""A world in one file: its calendar, its map and its rules. No character or voyage is in it."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from campaign.calendars.checks import check_names, checked
from campaign.calendars.reckoning import Reckoning
from campaign.maps.plan import WholeMap
from campaign.readers.files import FileError, faults_named, is_world
from trade.rules.contract import HullType
from trade.rules.systems import SYSTEMS
from trade.rules.tables import Name

VERSION = 1
MOST_SHIP_TYPES = 50


class KeyedHull(HullType):
    key: Name | Literal[""] = ""  # the ready type that it began as


class WorldFile(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")

    argosy_world: int = VERSION
    system: str
    preset: str
    coin: Annotated[Name, Field(max_length=20)]
    starting_purse: int = Field(ge=0, le=10**12)
    meeting: Literal["port", "anywhere"] = "port"
    calendar: Annotated[Reckoning, AfterValidator(checked)]  # its day 0 is the world's today
    terms: dict[str, Any]
    ship_types: list[KeyedHull] = Field(min_length=1, max_length=MOST_SHIP_TYPES)
    map: WholeMap
    picture: bytes | None = None

    @model_validator(mode="after")
    def _suits_its_rules(self) -> Self:
        system = SYSTEMS.get(self.system)
        if system is None or self.preset not in system.presets:
            raise ValueError(f"Argosy has no rules called {self.system[:30]}, {self.preset[:30]}")
        terms = system.terms.model_validate(self.terms)
        self.terms = terms.model_dump(mode="json")
        for number, hull in enumerate(self.ship_types):
            traits = {name: int(value) for name, value in system.traits.model_validate(hull.traits)}
            self.ship_types[number] = hull.model_copy(update={"traits": traits})
            if hull.travels not in system.setting.travels:
                raise ValueError(f"in {system.name}, {hull.name} cannot go by {hull.travels}")
        check_names([hull.name for hull in self.ship_types], "types of ship", MOST_SHIP_TYPES)
        if not any(hull.is_for_sale for hull in self.ship_types):
            raise ValueError("some type of ship must be for sale")
        for place in self.map.places:
            if system.checked_facts and place.facts:
                try:
                    place.facts = system.checked_facts(
                        terms, place.facts, place.name == self.map.home
                    )
                except ValueError as error:
                    raise ValueError(
                        f"the facts of {place.name} do not suit {system.name}"
                    ) from error
        if (self.map.drawing == "picture") != bool(self.picture):
            raise ValueError("a picture goes with a map whose drawing is “picture”, and no other")
        return self


def read_world(document: Any) -> WorldFile:
    if not is_world(document):
        raise FileError("The file is not a world that Argosy exported.")
    if document["argosy_world"] != VERSION:
        raise FileError("The file is from a newer Argosy than this one.")
    with faults_named():
        return WorldFile.model_validate(document)
