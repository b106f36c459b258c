"""Naming days. Game time is an integer; day 0 is the day on which a campaign began."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from campaign.calendars.leaps import Cycles, before_year, both, in_year, total, years_of
from campaign.calendars.months import Cell, LeapDay, Month, cells_of
from campaign.calendars.seasons import sailing_seasons


class Leaf(NamedTuple):
    """One month of one year."""

    year: int  # as it is written
    month: Month
    days: range
    cells: Sequence[Cell]
    first_weekday: int


class Date(NamedTuple):
    year: int
    month: Month
    number: int | None
    name: str  # a festival's, by which it is written
    weekday: str | None


class Span(NamedTuple):
    """A month as rules count it."""

    name: str
    days: range
    season: str
    sailing: str


@dataclass(frozen=True)
class Reckoning:
    """Years are counted here with a year 0, and written without one if the calendar has none."""

    months: Sequence[Month]
    weekdays: Sequence[str]
    leap_days: Sequence[LeapDay] = ()
    first_weekday: int = 0  # of year 1, or of every month if the week restarts
    week_restarts: bool = False
    has_year_zero: bool = True
    era: str = ""
    era_comes_first: bool = False
    epoch: int = 0  # days from the first day of year 1 to game day 0

    def date(self, day: int) -> Date:
        leaf = self.leaf_of(day)
        cell = leaf.cells[day - leaf.days.start]
        column = self.column(leaf, cell)
        weekday = None if column is None else self.weekdays[column]
        return Date(leaf.year, leaf.month, cell.number, cell.name, weekday)

    @cached_property
    def name(self) -> Callable[[int], str]:
        return lru_cache(maxsize=1024)(self._name)

    def _name(self, day: int) -> str:
        year, month, number, name, _ = self.date(day)
        return f"{name or f'{number} {month.name}'} {self.year_name(year)}"

    def year_name(self, year: int) -> str:
        return (f"{self.era} {year}" if self.era_comes_first else f"{year} {self.era}").strip()

    def column(self, leaf: Leaf, cell: Cell) -> int | None:
        """A day's place in the week."""
        if cell.in_week is None:
            return None
        return (leaf.first_weekday + cell.in_week) % len(self.weekdays)

    def leaf_of(self, day: int) -> Leaf:
        guess = int((day + self.epoch) / self._mean_year) + 1
        near = range(guess - self._slack, guess + self._slack + 1)
        leaves = self._leaves(near[bisect_right(near, day, key=self._year_start) - 1])
        return leaves[bisect_right(leaves, day, key=lambda leaf: leaf.days.start) - 1]

    def year(self, year: int) -> Sequence[Leaf]:
        """The months of the year that is written so."""
        if year == 0 and not self.has_year_zero:
            raise ValueError("This calendar has no year 0: the year before 1 is -1.")
        return self._leaves(year + (year < 0 and not self.has_year_zero))

    def days_of(self, year: int) -> range:
        leaves = self.year(year)
        return range(leaves[0].days.start, leaves[-1].days.stop)

    def day_at(self, year: int, month: int, place: int) -> int | None:
        """By places, from 0, in the list of months and in the month. None if there is none."""
        if month in range(len(self.months)) and (year or self.has_year_zero):
            for leaf in self.year(year):
                if leaf.month == self.months[month] and 0 <= place < len(leaf.days):
                    return leaf.days[place]
        return None

    def beginning_on(self, day: int) -> "Reckoning":
        return replace(self, epoch=self.epoch + day)

    def with_weekday(self, day: int, weekday: int) -> "Reckoning":
        """The week turned so that this day, unless it is outside the week, has that place in it."""
        leaf, week = self.leaf_of(day), len(self.weekdays)
        column = self.column(leaf, leaf.cells[day - leaf.days.start])
        turn = 0 if column is None else weekday - column
        months = [
            month
            if month.first_weekday is None
            else replace(month, first_weekday=(month.first_weekday + turn) % week)
            for month in self.months
        ]
        return replace(self, months=months, first_weekday=(self.first_weekday + turn) % week)

    def month_of(self, day: int) -> Span:
        """A feast shorter than a week belongs to the month before."""
        leaf = self.leaf_of(day)
        while leaf.month.days < self._shortest_month:
            leaf = self.leaf_of(leaf.days.start - 1)
        month, stop = leaf.month, leaf.days.stop
        while self._has_feasts and (feast := self.leaf_of(stop)).month.days < self._shortest_month:
            stop = feast.days.stop
        return Span(
            month.name, range(leaf.days.start, stop), month.season, self.sailing[month.name]
        )

    def winter_month(self, day: int) -> range | None:
        """The days of the month that holds this day, if it is a winter month."""
        month = self.month_of(day)
        return month.days if month.season == "winter" else None

    def month_after(self, day: int) -> int:
        """The same day of the next month, or its last."""
        this = self.month_of(day).days
        following = self.month_of(this.stop).days
        return following[min(day - this.start, len(following) - 1)]

    @cached_property
    def sailing(self) -> dict[str, str]:
        return sailing_seasons(self.months)

    @cached_property
    def yearly_months(self) -> list[Month]:
        """Those that the rules count as months, and that every year has."""
        return [m for m in self.months if not m.years and m.days >= self._shortest_month]

    @cached_property
    def _shortest_month(self) -> int:
        return min(7, max(month.days for month in self.months if not month.years))

    @cached_property
    def _has_feasts(self) -> bool:
        return any(month.days < self._shortest_month for month in self.months)

    @cached_property
    def _leap_days(self) -> dict[str, list[LeapDay]]:
        return {m.name: [d for d in self.leap_days if d.month == m.name] for m in self.months}

    def _count(self, *, festivals: bool) -> Cycles:
        """The days of a year, with or without those outside the week."""
        parts = []
        for month in self.months:
            if festivals or not month.is_festival:
                parts.append((years_of(month.years), month.days))
                parts += [
                    (both(years_of(month.years), years_of(leap.years)), leap.days)
                    for leap in self._leap_days[month.name]
                    if festivals or not leap.is_festival
                ]
        return total(parts)

    @cached_property
    def _days(self) -> Cycles:
        return self._count(festivals=True)

    @cached_property
    def _weekdays(self) -> Cycles:
        return self._count(festivals=False)

    @cached_property
    def _mean_year(self) -> float:
        return sum(weight / every for (every, _), weight in self._days.items())

    @cached_property
    def _slack(self) -> int:
        """The most years by which a guess from the mean year can be out."""
        swing = sum(abs(weight) for (every, _), weight in self._days.items() if every > 1)
        return int(swing / self._mean_year) + 2

    @cached_property
    def _year_start(self) -> Callable[[int], int]:
        return lru_cache(maxsize=256)(lambda year: before_year(self._days, year) - self.epoch)

    @cached_property
    def _leaves(self) -> Callable[[int], list[Leaf]]:
        return lru_cache(maxsize=32)(self._lay_out)

    def _lay_out(self, year: int) -> list[Leaf]:
        leaves, start = [], self._year_start(year)
        running = self.first_weekday + before_year(self._weekdays, year)
        written = year - (year < 1 and not self.has_year_zero)
        for month in self.months:
            if in_year(years_of(month.years), year):
                leaps = [d for d in self._leap_days[month.name] if in_year(years_of(d.years), year)]
                cells = cells_of(month, tuple(leaps))
                usual = self.first_weekday if self.week_restarts else running
                first = usual if month.first_weekday is None else month.first_weekday
                leaves.append(Leaf(written, month, range(start, start + len(cells)), cells, first))
                start += len(cells)
                if not month.is_festival:
                    running += month.days + sum(d.days for d in leaps if not d.is_festival)
        return leaves
