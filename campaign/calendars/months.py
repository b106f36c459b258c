"""Months and leap days, and the days that a month has in one year."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

Season = Literal["spring", "summer", "autumn", "winter"]
Sailing = Literal["", "open", "half", "closed"]


@dataclass(frozen=True)
class Month:
    name: str
    days: int
    season: Season
    sailing: Sailing = ""  # blank: it follows from the season
    is_festival: bool = False  # its days pass, but are outside the week
    years: str = ""  # a leap rule, if it is not in every year
    first_number: int = 1
    first_weekday: int | None = None  # set if it always begins on one weekday


@dataclass(frozen=True)
class LeapDay:
    month: str
    years: str
    name: str = ""
    after: int | None = None  # how many of the month's own days come first; None: all
    is_festival: bool = False
    is_numbered: bool = True
    days: int = 1


class Cell(NamedTuple):
    """A day of a month. It is written by its name if it has one, and otherwise by its number."""

    number: int | None
    name: str
    in_week: int | None  # how many of the month's earlier days took a weekday; None if it does not
    leap_day: LeapDay | None = None


def goes_by_name(leap_day: LeapDay, month: Month) -> bool:
    is_apart = month.is_festival or not leap_day.is_numbered
    return is_apart and bool(leap_day.name) and leap_day.days == 1


@lru_cache(maxsize=2048)
def cells_of(month: Month, leap_days: tuple[LeapDay, ...]) -> tuple[Cell, ...]:
    """This is the only place in which days are given their numbers."""
    order: list[tuple[int, LeapDay | None]] = [(day, None) for day in range(1, month.days + 1)]
    for leap in leap_days:
        order += [(month.days if leap.after is None else leap.after, leap)] * leap.days
    own_name = month.name if month.is_festival and month.days == 1 else ""
    cells, number, in_week = [], month.first_number, 0
    for _, extra in sorted(order, key=lambda each: each[0]):
        is_numbered = extra is None or extra.is_numbered
        is_weekday = not (month.is_festival or (extra and extra.is_festival))
        name = own_name if extra is None else extra.name if goes_by_name(extra, month) else ""
        cells.append(
            Cell(number if is_numbered else None, name, in_week if is_weekday else None, extra)
        )
        number, in_week = number + is_numbered, in_week + is_weekday
    return tuple(cells)
