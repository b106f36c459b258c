"""M2, M3: the dangers of a week at sea, rolled or reckoned."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from trade.rules.dice import Dice

FACES = range(1, 7)


class Hazard(NamedTuple):
    name: str
    modifier: int
    forces_landfall: bool = False


HAZARDS = {
    1: Hazard("a reef", 1),
    2: Hazard("a storm", 0, True),
    3: Hazard("a sandbank", 0),
    4: Hazard("a squall", -1),
}


class Passage(NamedTuple):
    story: str
    damage: int = 0
    forces_landfall: bool = False


def _mark(die: int, navigator: int) -> int:
    return 6 + die - navigator


def _points(total: int) -> int | None:
    """House values. None means a further 1d."""
    return None if total >= 7 else 2 if total == 6 else int(total >= 4)


def run_hazards(dice: Dice, leg: int, navigator: int, pilot: int) -> Passage:
    mark = _mark(dice.roll("navigation", 6, leg=leg), navigator)
    hazard = HAZARDS.get(dice.roll("hazard", 6, leg=leg))
    if hazard is None:
        return Passage("The passage was fair.")
    helm = dice.roll("helm", 6, leg=leg, count=2) + pilot
    met = f"We met {hazard.name}, and the helmsman made {helm} against {mark}"
    if helm >= mark:
        return Passage(f"{met}: clear.")
    points = _points(dice.roll("damage", 6, leg=leg) + hazard.modifier)
    damage = dice.roll("wreck", 6, leg=leg) if points is None else points
    return Passage(f"{met}: it cost her {damage or 'no'} strength.", damage, hazard.forces_landfall)


@cache
def strike_chance(skills: int) -> Fraction:
    """That a hazard strikes in a leg, given the navigator's and the helmsman's skill together."""
    failures = sum(one + two < _mark(die, skills) for die, one, two in product(FACES, repeat=3))
    return Fraction(failures, 6**3) * Fraction(len(HAZARDS), 6)


@cache
def sinking_chance(skills: int, strength: int) -> Fraction:
    falls = list(product(HAZARDS.values(), FACES, FACES))
    damages = ((_points(die + hazard.modifier), further) for hazard, die, further in falls)
    fatal = sum((further if points is None else points) >= strength for points, further in damages)
    return strike_chance(skills) * Fraction(fatal, len(falls))
