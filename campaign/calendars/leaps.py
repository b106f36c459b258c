"""Leap rules, and counting the years that they pick without walking through them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

MOST_TERMS, MOST_CYCLES, LONGEST_CYCLE = 40, 400, 1_000_000
_TERM = re.compile(
    r"(?:(?:but|and) )?(?P<no>! ?|not |except )?(?:every )?(?P<every>\d{1,7})(?:st|nd|rd|th)?"
    r"(?: years?)?(?: from (?:year )?(?P<offset>-?\d{1,7}))?"
)

# A figure that depends on the year, as weights on cycles: each (every, offset) adds its weight
# in the years that leave that remainder. Any leap rule can be put so, and then summed by division.
Cycles = Mapping[tuple[int, int], int]
EVERY_YEAR: Cycles = {(1, 0): 1}


class Term(NamedTuple):
    every: int
    offset: int = 0
    leaps: bool = True

    def __str__(self) -> str:
        start = f" from {self.offset % self.every}" if self.offset % self.every else ""
        return f"{'' if self.leaps else 'not '}{self.every}{start}"


def written(terms: Iterable[Term]) -> str:
    return ", ".join(map(str, sorted(terms, key=lambda term: term.every)))


@lru_cache(maxsize=1024)
def years_of(rule: str) -> Cycles:
    """1 in the years that a rule such as '4, not 100, 400' picks. A blank picks every year.

    Of the terms that fit a year, the one with the longest cycle decides.
    """
    terms = [_read_term(text) for text in re.split("[,;]", rule) if text.strip()]
    if len(terms) > MOST_TERMS:
        raise ValueError(f"A leap rule has at most {MOST_TERMS} parts.")
    picked: Cycles = {}
    for every, offset, leaps in sorted(terms, key=lambda term: (term.every, not term.leaps)):
        its = {(every, offset % every): 1}
        picked = total([(picked, 1), (both(picked, its), -1), (its, int(leaps))])
    return picked if terms else EVERY_YEAR


def _read_term(text: str) -> Term:
    found = _TERM.fullmatch(" ".join(text.casefold().split()))
    if not found or not 1 <= int(found["every"]) <= LONGEST_CYCLE:
        raise ValueError(
            f"“{text.strip()[:30]}” is no leap rule. Write, for example, 4; or 4, not 100, 400; "
            "or 4 from 1, for the years 1, 5, 9 and so on."
        )
    return Term(int(found["every"]), int(found["offset"] or 0), not found["no"])


def total(parts: Iterable[tuple[Cycles, int]]) -> Cycles:
    """The sum of figures, each times a factor."""
    weights: dict[tuple[int, int], int] = {}
    for cycles, factor in parts:
        for cycle, weight in cycles.items():
            weights[cycle] = weights.get(cycle, 0) + weight * factor
        if len(weights) > MOST_CYCLES:
            raise ValueError(f"The leap rules overlap in more than {MOST_CYCLES} ways.")
    return {cycle: weight for cycle, weight in weights.items() if weight}


def both(one: Cycles, other: Cycles) -> Cycles:
    """The product of two figures. Two cycles coincide in one longer cycle, or never."""

    def coinciding(a: int, from_a: int, b: int, from_b: int) -> Cycles:
        shared = gcd(a, b)
        if (from_b - from_a) % shared:
            return {}
        turns = (from_b - from_a) // shared * pow(a // shared, -1, b // shared)
        return {(lcm(a, b), (from_a + a * turns) % lcm(a, b)): 1}

    return total(
        (coinciding(*first, *second), weight * factor)
        for first, weight in one.items()
        for second, factor in other.items()
    )


def in_year(cycles: Cycles, year: int) -> int:
    return sum(weight for (every, offset), weight in cycles.items() if year % every == offset)


def before_year(cycles: Cycles, year: int) -> int:
    """The sum over the years from 1 up to this one, which is negative before year 1."""
    return sum(
        weight * ((year - 1 - offset) // every - -offset // every)
        for (every, offset), weight in cycles.items()
    )
