"""The odds of a set of orders, in the form that every rule system gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

MOST_BANDS = 12
TAIL = 0.005  # this share of voyages at each end is drawn in the outermost band


class Band(NamedTuple):
    """The chance of coming home with a profit from `low` up to, but short of, `high`."""

    low: int
    high: int
    chance: float


class Working(NamedTuple):
    """How one figure is arrived at."""

    title: str
    lines: list[tuple[str, str]]
    result: str


@dataclass(frozen=True)
class Quote:
    p_lost: float
    p_gain: float
    mean_cash: float
    mean_profit: float  # a loss counts as minus the cargo
    mean_profit_with_hulls: float
    spread: list[Band]
    earliest: int  # days on which the venture can be home
    latest: int
    exact: bool
    workings: list[Working] = field(default_factory=list)


def spread_of(profits: Mapping[int, float]) -> list[Band]:
    """Gather profits and their chances into a few round bands, none of which straddles zero."""
    if not profits:
        return []
    ordered = sorted(profits.items())
    least, most = _past_tail(ordered), _past_tail(ordered[::-1])
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < MOST_BANDS)
    chances = dict.fromkeys(range(least // width, most // width + 1), 0.0)
    for profit, chance in ordered:
        chances[min(max(profit, least), most) // width] += chance
    return [Band(band * width, (band + 1) * width, chance) for band, chance in chances.items()]


def _past_tail(ordered: list[tuple[int, float]]) -> int:
    tail = TAIL * sum(chance for _, chance in ordered)
    for profit, chance in ordered:
        tail -= chance
        if tail <= 0:
            return profit
    return ordered[-1][0]
