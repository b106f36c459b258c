"""Naming days. Game time is an integer; day 0 is the day on which a campaign began."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

SEASONS = ("spring", "summer", "autumn", "winter")
SAILING = ("open", "half", "closed")
# How the sea is in each third of a season. For our own year: closed from November to February.
_SEA_BY_THIRDS = {
    "spring": ("half", "open", "open"),
    "summer": ("open", "open", "open"),
    "autumn": ("open", "half", "closed"),
    "winter": ("closed", "closed", "closed"),
}
LAST_YEAR = 999_999


class Span(NamedTuple):
    """One month of one year."""

    name: str
    days: range
    season: str
    sailing: str


class Month(NamedTuple):
    name: str
    days: int
    season: str
    leap_every: int = 0  # it has a day more in each year that this divides
    sailing: str = ""  # one of SAILING, if it is not to follow from the season

    def length(self, year: int) -> int:
        return self.days + (self.leap_every > 0 and year % self.leap_every == 0)


class Date(NamedTuple):
    year: int
    month: Month
    number: int


@dataclass(frozen=True)
class Reckoning:
    months: Sequence[Month]
    weekdays: Sequence[str]  # beginning with that of the first day of year 1
    era: str = ""
    epoch: int = 0  # days from the first day of year 1 to game day 0

    def date(self, day: int) -> Date:
        year = (day + self.epoch) // self._mean_year + 1
        while self._year_start(year) > day:
            year -= 1
        while self._year_start(year + 1) <= day:
            year += 1
        into = day - self._year_start(year)
        for month in self.months:
            if into < month.length(year):
                break
            into -= month.length(year)
        return Date(year, month, into + 1)

    def day(self, date: Date) -> int:
        before = self.months[: self.months.index(date.month)]
        days = sum(month.length(date.year) for month in before)
        return self._year_start(date.year) + days + date.number - 1

    def name(self, day: int) -> str:
        year, month, number = self.date(day)
        return f"{number} {month.name} {year} {self.era}".rstrip()

    def weekday(self, day: int) -> str:
        return self.weekdays[(day + self.epoch) % len(self.weekdays)]

    def month_of(self, day: int) -> Span:
        """The month as rules count it: a feast shorter than a week belongs to the month before."""
        year, month, number = self.date(day)
        first = day - number + 1
        if month.days < self._shortest_month:
            return self.month_of(first - 1)
        stop = first + month.length(year)
        while self._has_feasts and (feast := self.date(stop)).month.days < self._shortest_month:
            stop += feast.month.length(feast.year)
        return Span(month.name, range(first, stop), month.season, self.sailing[month.name])

    @cached_property
    def _shortest_month(self) -> int:
        return min(7, max(month.days for month in self.months))

    @cached_property
    def _has_feasts(self) -> bool:
        return any(month.days < self._shortest_month for month in self.months)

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
        """Each month's sailing season, by where its middle falls in its season."""
        months, found = list(self.months), {}
        turn = next(
            (n for n, month in enumerate(months) if month.season != months[n - 1].season), 0
        )
        for season, group in groupby(months[turn:] + months[:turn], attrgetter("season")):
            run, before = list(group), 0
            for month in run:
                third = (3 * (2 * before + month.days)) // (2 * sum(each.days for each in run))
                found[month.name] = month.sailing or _SEA_BY_THIRDS[season][third]
                before += month.days
        return {month.name: found[month.name] for month in months}

    def beginning_on(self, day: int) -> "Reckoning":
        return replace(self, epoch=self.epoch + day)

    def read(self, text: str, near: int = 0) -> int:
        """The day that a person means by '3 Thaw 412', 'thaw 3rd, 412' or just '3 Thaw'.

        Without a year, it is the one that brings the date closest to the day `near`.
        """
        month, rest = self._find_month(" ".join(text.casefold().split()))
        numbers = [int(digits) for digits in re.findall(r"(?:(?<= )-)?\d+", rest)]
        if month.days == 1 and len(numbers) < 2 and numbers != [1]:
            numbers.insert(0, 1)  # a feast day needs no number
        if len(numbers) not in (1, 2):
            raise ValueError(f"Give the day, month and year, as in {self.name(near)}.")
        number, *given = numbers
        if given and abs(given[0]) > LAST_YEAR:
            raise ValueError(f"Years stop at {LAST_YEAR:,}.")
        this_year = self.date(near).year
        years = given or [this_year, this_year + 1, this_year - 1]
        days = [
            self.day(Date(year, month, number))
            for year in years
            if 1 <= number <= month.length(year)
        ]
        if not days:
            raise ValueError(f"{month.name} {years[0]} has {month.length(years[0])} days.")
        return min(days, key=lambda day: abs(day - near))

    def _find_month(self, text: str) -> tuple[Month, str]:
        """The month that is named in full, or else by its first letters, and the other words."""
        for month in sorted(self.months, key=lambda month: -len(month.name)):
            whole_name = rf"(?<![^\W\d]){re.escape(month.name.casefold())}(?![^\W\d])"
            rest, found = re.subn(whole_name, "/", text, count=1)
            if found:
                return month, rest
        words = tuple(re.findall(r"[^\W\d]{3,}", text))
        begun = [month for month in self.months if month.name.casefold().startswith(words)]
        if len(begun) == 1:
            return begun[0], text
        names = ", ".join(month.name for month in begun or self.months)
        raise ValueError(f"Name the month: one of {names}.")

    @cached_property
    def _common_year(self) -> int:
        return sum(month.days for month in self.months)

    @cached_property
    def _leaps(self) -> list[int]:
        return [month.leap_every for month in self.months if month.leap_every]

    @cached_property
    def _mean_year(self) -> Fraction | int:
        return self._common_year + sum(Fraction(1, every) for every in self._leaps)

    def _year_start(self, year: int) -> int:
        leap_days = sum((year - 1) // every for every in self._leaps)
        return (year - 1) * self._common_year + leap_days - self.epoch
