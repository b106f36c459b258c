"""The figures and options that a campaign plays by."""

from fractions import Fraction
from typing import Literal, NamedTuple

from pydantic import Field

from trade.rules.contract import Strict

GoodsName = Literal["bulk", "standard", "luxury"]


class Goods(NamedTuple):
    room: Fraction  # what a ship can carry, as a multiple of her price
    pirate_chance: int


# I2
GOODS: dict[GoodsName, Goods] = {
    "bulk": Goods(Fraction(1, 2), 5),
    "standard": Goods(Fraction(1), 10),
    "luxury": Goods(Fraction(2), 20),
}

# By a month's sailing season.
SALE_PERCENT = {"open": 100, "half": 75, "closed": 50}  # I3
HAZARD_FACTOR = {"open": Fraction(1), "half": Fraction(3, 2), "closed": Fraction(2)}  # I7

POSTURE_FACTOR = {"friendly": Fraction(1), "neutral": Fraction(3, 2), "strained": Fraction(2)}  # I8

# I9: the fleet's d100.
ALL_LOST_UP_TO = 5
ALL_SAFE_FROM = 90


class Terms(Strict):
    war_quadruples: bool = Field(
        True, title="War on the way makes pirates four times as likely, not three (I8)"
    )
