"""A quote's spread, laid out as the bars of a small chart."""

from typing import NamedTuple

from trade.rules.quote import Quote

WIDTH, HEIGHT = 300, 64
LOST_WIDTH, GAP = 30, 14


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    tone: str
    label: str
    chance: float


class Spread(NamedTuple):
    bars: list[Bar]
    ticks: list[tuple[float, int]]  # a place on the axis, and the profit there


def spread_chart(quote: Quote) -> Spread:
    tallest = max(quote.p_lost, *(band.chance for band in quote.spread), 1e-9)

    def bar(x: float, width: float, tone: str, label: str, chance: float) -> Bar:
        height = round(max(chance / tallest * HEIGHT, chance > 0), 1)
        return Bar(
            round(x, 1), round(HEIGHT - height, 1), round(width, 1), height, tone, label, chance
        )

    bars = [bar(0, LOST_WIDTH, "lost", "Lost", quote.p_lost)]
    left = LOST_WIDTH + GAP
    step = (WIDTH - left) / max(len(quote.spread), 1)
    for index, (low, high, chance) in enumerate(quote.spread):
        tone = "debit" if low < 0 else "credit"
        bars.append(bar(left + index * step, step - 2, tone, f"{low:+,} to {high:+,}", chance))
    edges = [band.low for band in quote.spread] + [band.high for band in quote.spread[-1:]]
    zero, every = edges.index(0) if 0 in edges else 0, len(edges) // 5 + 1
    ticks = [
        (round(left + index * step - 1, 1), edge)
        for index, edge in enumerate(edges)
        if (index - zero) % every == 0
    ]
    return Spread(bars, ticks)
