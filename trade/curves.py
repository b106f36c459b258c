"""A fortune over time, laid out as the lines of a small chart."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from trade.fortunes import Point

LEFT, WIDTH, HEIGHT = 44, 400, 150
MOST_RULES = 5


class Curves(NamedTuple):
    purse: str
    fortune: str
    rules: list[tuple[float, int]]  # a height, and the sum there
    first: Point
    last: Point


def curves_of(points: Sequence[Point]) -> Curves:
    sums = [0, *(each for point in points for each in point[1:])]
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    step: int = next(step for step in steps if (max(sums) - min(sums)) // step < MOST_RULES - 1)
    low, high = min(sums) // step * step, (max(sums) // step + 1) * step

    def height(amount: int) -> float:
        return round(HEIGHT * (high - amount) / (high - low), 1)

    def line(amounts: list[int]) -> str:
        amounts *= 1 + (len(amounts) == 1)
        apart = (WIDTH - LEFT) / (len(amounts) - 1)
        return " ".join(f"{LEFT + n * apart:.1f},{height(each)}" for n, each in enumerate(amounts))

    return Curves(
        line([point.purse for point in points]),
        line([point.fortune for point in points]),
        [(height(amount), amount) for amount in range(low, high + 1, step)],
        points[0],
        points[-1],
    )
