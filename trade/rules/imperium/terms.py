"""The figures and options that a campaign plays by."""

from decimal import Decimal
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from campaign.calendars.seasons import SAILING
from trade.rules.tables import Factor, Percent, Section, Strict, for_each

GoodsName = Literal["bulk", "standard", "luxury"]
Posture = Literal["friendly", "neutral", "strained"]
_TRADE, _PERILS = Section("Goods and profit"), Section("Hazards and pirates")


class Goods(Strict):
    room: Factor = Field(gt=0, title="A ship holds her price times")
    pirate_chance: Percent = Field(title="Pirate chance, %")


class Sea(Strict):
    hazard_factor: Factor = Field(title="Hazards times")
    sale_percent: Percent = Field(title="A ship sells at, %")


class Times(Strict):
    factor: Factor = Field(title="Times")


def _factors(**rows: str) -> dict[str, Times]:
    return {key.replace("_", " "): Times(factor=Decimal(value)) for key, value in rows.items()}


_GOODS = {
    "bulk": Goods(room=Decimal("0.5"), pirate_chance=5),
    "standard": Goods(room=Decimal(1), pirate_chance=10),
    "luxury": Goods(room=Decimal(2), pirate_chance=20),
}
_SEAS = {
    "open": Sea(hazard_factor=Decimal(1), sale_percent=100),
    "half": Sea(hazard_factor=Decimal("1.5"), sale_percent=75),
    "closed": Sea(hazard_factor=Decimal(2), sale_percent=50),
}
_CONTROL = _factors(all_Roman="1", all_allied="0.9", mostly_friends="0.75", others="0.5")


class Traits(Strict):
    """A transport's price says all that the rules ask of her."""


class Terms(Strict):
    goods: Annotated[dict[str, Goods], for_each(get_args(GoodsName))] = _TRADE.published(
        _GOODS, "Goods (I2)"
    )
    control: Annotated[dict[str, Times], for_each(list(_CONTROL))] = _TRADE.published(
        _CONTROL, "Control modifier (I6)", "By the standing of an area's cities."
    )
    carrier_percent: Percent = _TRADE.published(50, "A hired carrier's share of the profit, % (I5)")
    corn_factor: Decimal = _TRADE.ours(
        Decimal(2), "The usual factor for a corn rebellion (I10)", gt=0, le=20, decimal_places=2
    )
    hazard_a_point: Percent = _PERILS.published(
        10, "Hazard chance for each point of distance, % (I7)"
    )
    seas: Annotated[dict[str, Sea], for_each(SAILING)] = _PERILS.published(
        _SEAS, "Sailing seasons (I3, I7)", "The calendar says which months are which."
    )
    postures: Annotated[dict[str, Times], for_each(get_args(Posture))] = _PERILS.published(
        _factors(friendly="1", neutral="1.5", strained="2"), "Pirates, by an area's posture (I8)"
    )
    legion_factor: Factor = _PERILS.published(
        Decimal("0.5"), "Each legion multiplies pirates by (I8)"
    )
    patrol_factor: Factor = _PERILS.published(
        Decimal("0.5"), "A full patrol multiplies pirates by (I8)"
    )
    patrols_a_point: int = _PERILS.published(
        5, "Warships in a full patrol, for each point of distance (I8)", ge=0, le=100
    )
    war_quadruples: bool = _PERILS.published(
        True, "War on the way makes pirates four times as likely, not three (I8)"
    )
    all_lost_up_to: Percent = _PERILS.published(5, "The fleet's d100 loses every ship up to (I9)")
    all_safe_from: int = _PERILS.published(
        90, "The fleet's d100 saves every ship from (I9)", ge=1, le=101
    )

    @model_validator(mode="after")
    def _fleet_rolls_do_not_overlap(self) -> Self:
        if self.all_lost_up_to >= self.all_safe_from:
            raise ValueError(f"a fleet's roll of {self.all_safe_from} would both lose and save it")
        return self
