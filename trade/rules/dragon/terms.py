"""The table and the options that a campaign plays by."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from trade.rules.contract import Strict

LOST = None
Percent = Annotated[int, Field(ge=0, le=10_000)]


class Row(Strict):
    up_to: int = Field(ge=1, le=100)  # the highest d100 that reads this row
    sales: list[Percent] = Field(max_length=20)  # by ports bypassed; an X wherever it runs out


class Terms(Strict):
    table: list[Row] = Field(min_length=1)
    tax_percent: int = Field(5, ge=0, le=100)
    delay_die: int = Field(4, ge=1, le=12)
    news_die: int = Field(6, ge=1, le=100)
    news_weeks: int = Field(2, ge=0, le=100)
    empty_ships_roll: bool = Field(True, title="An empty ship rolls too, and can be lost (D4)")
    tax_at_home: bool = Field(True, title="A sale at home is taxed (D9)")
    loss_tells_log: bool = Field(False, title="Word of a loss brings the log with it (D11)")

    @model_validator(mode="after")
    def _table_covers_the_die(self) -> Self:
        tops = [row.up_to for row in self.table]
        if tops[-1] != 100 or any(low >= high for low, high in pairwise(tops)):
            raise ValueError("the table's rows must rise, and end at 100")
        if not any(row.sales for row in self.table):
            raise ValueError("the table has no sale in it")
        return self

    @cached_property
    def _columns(self) -> list[list[int | None]]:
        """Each column, with an entry for each face of the d100."""
        rows = [next(row for row in self.table if roll <= row.up_to) for roll in range(1, 101)]
        return [
            [row.sales[column] if column < len(row.sales) else LOST for row in rows]
            for column in range(max(len(row.sales) for row in rows))
        ]

    def column(self, bypassed: int) -> list[int | None]:
        """D4: the last column serves for any greater count."""
        return self._columns[min(bypassed, len(self._columns) - 1)]

    def printed(self) -> list[tuple[str, list[int | None]]]:
        """The table as a book would show it."""
        lows = [1] + [row.up_to + 1 for row in self.table]
        return [
            (
                f"{low:02}" if low == row.up_to else f"{low:02}–{row.up_to:02}",
                [column[row.up_to - 1] for column in self._columns],
            )
            for low, row in zip(lows, self.table, strict=False)
        ]

    def sale_percent(self, roll: int, bypassed: int) -> int | None:
        return self.column(bypassed)[roll - 1]
