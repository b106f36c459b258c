"""How a rule system describes its figures and tables, so that a campaign can edit them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MOST_ROWS = 200


class Strict(BaseModel):
    """Data that a person writes: a key that means nothing is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


Coins = Annotated[int, Field(ge=0, le=10**9)]
SomeCoins = Annotated[int, Field(ge=1, le=10**9)]
Percent = Annotated[int, Field(ge=0, le=100)]
Modifier = Annotated[int, Field(ge=-12, le=12)]
Factor = Annotated[Decimal, Field(ge=0, le=100, decimal_places=2)]
Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]*$")]


class Section(NamedTuple):
    """A page of the house rules. Its methods make the fields of a system's terms."""

    title: str

    def published(self, default: Any, title: str, note: str = "", **limits: Any) -> Any:
        return self._field(default, title, note, False, limits)

    def ours(self, default: Any, title: str, note: str = "", **limits: Any) -> Any:
        """A value that the source lacks."""
        return self._field(default, title, note, True, limits)

    def _field(self, default: Any, title: str, note: str, ours: bool, limits: Any) -> Any:
        extra: Any = {"section": self.title, "ours": ours}
        return Field(default, title=title, description=note, json_schema_extra=extra, **limits)


class DiceRow(Strict):
    up_to: int  # the highest roll that reads this row


RowT = TypeVar("RowT", bound=DiceRow)


class Die(NamedTuple):
    """Marks a list of rows as a dice table, for the rolls from `least` to `most`."""

    name: str
    least: int
    most: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return AfterValidator(self._covered).__get_pydantic_core_schema__(source, handler)

    def _covered(self, rows: Sequence[DiceRow]) -> Sequence[DiceRow]:
        tops = [self.least - 1, *(row.up_to for row in rows)]
        if tops[-1] != self.most or any(low >= high for low, high in pairwise(tops)):
            raise ValueError(f"the table's rows must rise, and end at {self.most}")
        return rows

    def faces(self, rows: Sequence[DiceRow]) -> list[str]:
        """Each row's rolls, as a book would show them."""
        lows, wide = [self.least, *(row.up_to + 1 for row in rows)], 1 + (self.most == 100)
        return [
            f"{low:0{wide}}" if low == row.up_to else f"{low:0{wide}}–{row.up_to:0{wide}}"
            for low, row in zip(lows, rows, strict=False)
        ]


def row_for(rows: Sequence[RowT], roll: int) -> RowT:
    """The first and last rows serve for any roll beyond them."""
    for row in rows:
        if roll <= row.up_to:
            return row
    return rows[-1]


class Throw(NamedTuple):
    """Six-sided dice, plus a number, and all times another."""

    dice: int
    plus: int = 0
    times: int = 1

    def __str__(self) -> str:
        plus, times = f"{self.plus:+}" * bool(self.plus), f"×{self.times}" * (self.times > 1)
        return f"{self.dice}d{plus}{times}"


@lru_cache(maxsize=256)
def throw_of(text: str) -> Throw:
    plain = "".join(text.casefold().replace("−", "-").split())
    found = re.fullmatch(r"\(?([1-6])?d6?([-+]\d{1,2})?\)?(?:[x×*]([1-9]\d{0,2}))?", plain)
    if not found:
        raise ValueError("write up to six six-sided dice, as in 2d, 1d-3 or 1d×5")
    return Throw(int(found[1] or 1), int(found[2] or 0), int(found[3] or 1))


def throwing_at_most(most: int) -> AfterValidator:
    """Marks text as a throw."""

    def tidied(text: str) -> str:
        dice, plus, times = throw = throw_of(text)
        if (6 * dice + plus) * times > most:
            raise ValueError(f"{throw} could come to more than {most:,}")
        return str(throw)

    return AfterValidator(tidied)


def for_each(keys: Sequence[str]) -> AfterValidator:
    """Marks a table that has one row for each of these, in this order."""

    def complete(rows: dict[str, Any]) -> dict[str, Any]:
        if rows.keys() != set(keys):
            raise ValueError(f"the table needs a row for each of {', '.join(keys)}")
        return {key: rows[key] for key in keys}

    return AfterValidator(complete)
