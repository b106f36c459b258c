"""M2, M3: the dangers of a week at sea, rolled or reckoned."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from trade.rules.dice import Dice
from trade.rules.mercator.perils import Hazard
from trade.rules.mercator.terms import Terms
from trade.rules.tables import row_for

FACES = range(1, 7)


class Passage(NamedTuple):
    story: str
    damage: int = 0
    forces_landfall: bool = False


def run_hazards(terms: Terms, dice: Dice, leg: int, navigator: int, pilot: int) -> Passage:
    mark = terms.mark + dice.roll("navigation", 6, leg=leg) - navigator
    hazard = row_for(terms.hazards, dice.roll("hazard", 6, leg=leg))
    if hazard.name is None:
        return Passage("The passage was fair.")
    helm = dice.roll("helm", 6, leg=leg, count=2) + pilot
    met = f"We met {hazard.name}, and the helmsman made {helm} against {mark}"
    if helm >= mark:
        return Passage(f"{met}: clear.")
    harm = row_for(terms.damage, dice.roll("damage", 6, leg=leg) + hazard.modifier)
    damage = harm.points + (dice.roll("wreck", 6, leg=leg) if harm.further_die else 0)
    return Passage(f"{met}: it cost her {damage or 'no'} strength.", damage, hazard.forces_landfall)


def _hazards_met(terms: Terms) -> list[Hazard]:
    """One for each face of the die that brings one."""
    return [hazard for face in FACES if (hazard := row_for(terms.hazards, face)).name]


def strike_chance(terms: Terms, skills: int) -> Fraction:
    """That a hazard strikes in a leg, given the navigator's and the helmsman's skill together."""
    mark = terms.mark - skills
    failures = sum(one + two < mark + die for die, one, two in product(FACES, repeat=3))
    return Fraction(failures, 6**3) * Fraction(len(_hazards_met(terms)), 6)


def sinking_chance(terms: Terms, skills: int, strength: int) -> Fraction:
    harms = [row_for(terms.damage, die + h.modifier) for h in _hazards_met(terms) for die in FACES]
    fatal = [harm.points + die * harm.further_die >= strength for harm in harms for die in FACES]
    return strike_chance(terms, skills) * Fraction(sum(fatal), len(fatal) or 1)
