"""The published table, a kinder one of our own, and our table for caravans."""

from typing import Annotated

from pydantic import AfterValidator, Field

from trade.rules.tables import DiceRow, Die

LOST = None


class Row(DiceRow):
    # By ports bypassed; an X wherever it is blank, or runs out.
    sales: list[Annotated[int, Field(ge=0, le=10_000)] | None] = Field(max_length=20)


def _has_a_sale(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    if not any(sale is not LOST for row in rows for sale in row.sales):
        raise ValueError("the table has no sale in it")
    return rows


D100 = Die("d100", 1, 100)
Table = Annotated[tuple[Row, ...], D100, AfterValidator(_has_a_sale)]


def _table(rows: dict[int, list[int | None]]) -> tuple[Row, ...]:
    return tuple(Row(up_to=up_to, sales=sales) for up_to, sales in rows.items())


# The figures of the Profit/Loss Table in "Sea Trade", The Dragon #6 (1977).
PUBLISHED = _table({
    5: [85, 80, 70, 60, 50, 40, 30],
    10: [90, 85, 80, 70, 60, 50, 40],
    15: [95, 90, 85, 80, 70, 60, 50],
    20: [100, 95, 90, 85, 80, 70, 60],
    25: [105, 100, 95, 90, 90, 85, 80],
    30: [105, 105, 110, 115, 115, 120, 120],
    35: [110, 110, 115, 120, 125, 140, 150],
    40: [110, 115, 120, 130, 135, 160, 200],
    60: [110, 120, 130, 140, 150, 200, 300],
    65: [115, 125, 150, 160, 200, 300, 500],
    70: [120, 130, 160, 180, 250, 400],
    75: [125, 135, 180, 200, 350],
    80: [130, 140, 200, 300],
    85: [140, 150, 250],
    90: [150, 200],
    100: [],
})  # fmt: skip

FAIR_WINDS = _table({
    5: [95, 90, 85, 80, 70, 60, 50],
    15: [105, 105, 100, 100, 95, 90, 85],
    30: [115, 120, 120, 125, 130, 135, 140],
    50: [125, 130, 135, 145, 160, 170, 190],
    70: [130, 135, 150, 160, 180, 200, 225],
    80: [140, 150, 165, 180, 200, 240, 280],
    88: [145, 160, 180, 200, 240, 280, 350],
    90: [150, 165, 190, 220, 260, 320],
    92: [155, 170, 200, 240, 300],
    94: [160, 180, 210, 260],
    96: [165, 190, 230],
    97: [170, 200],
    98: [180],
    100: [],
})  # fmt: skip

# D14: fewer losses than at sea, and smaller gains.
CARAVANS = _table({
    5: [95, 90, 90, 85, 80, 75, 70],
    20: [105, 105, 105, 105, 105, 100, 100],
    45: [115, 120, 120, 125, 130, 135, 140],
    70: [125, 130, 135, 140, 145, 155, 165],
    85: [130, 135, 145, 155, 165, 175, 190],
    92: [140, 150, 160, 170, 185, 200, 220],
    94: [145, 155, 170, 185, 200],
    96: [150, 165, 180, 200],
    98: [160, 180],
    100: [],
})  # fmt: skip
