"""Calendarium, for Obsidian. Months and weekdays count from 0, and days from 1."""

from typing import Annotated, Any

from pydantic import Field

from campaign.calendars.leaps import Term
from campaign.calendars.reckoning import Reckoning
from campaign.readers.calendars import found
from campaign.readers.calendars.found import FEW, Found, Name, Part, Small, Today, Year
from campaign.readers.calendars.timespans import Leap, Timespan, leap_days_of, months_of


class Interval(Part):
    interval: Small = 1
    exclusive: bool = False
    ignore: bool = False  # the offset


class LeapDay(Part):
    name: Name = ""
    timespan: int
    interval: Annotated[list[Interval], FEW] = []
    offset: Small = 0
    intercalary: bool = False
    after: Small = 0
    numbered: bool = False

    @property
    def terms(self) -> list[Term]:
        return [
            Term(each.interval, 0 if each.ignore else self.offset, not each.exclusive)
            for each in self.interval or [Interval()]
        ]


class Weekday(Part):
    name: Name = ""


class Static(Part):
    months: Annotated[list[Timespan], FEW]
    weekdays: Annotated[list[Weekday], FEW]
    overflow: bool = True
    first_weekday: Small = Field(0, alias="firstWeekDay")
    offset: Small = 0
    leap_days: Annotated[list[LeapDay], FEW] = Field([], alias="leapDays")
    moons: list[Any] = []
    eras: list[Any] = []
    years: list[Any] = []


class Season(Part):
    name: str = ""
    kind: str = ""
    month: Small | None = None
    day: Small = 1
    duration: float = 0
    peak: float = 0


class Seasonal(Part):
    seasons: Annotated[list[Season], FEW] = []
    offset: float = 0


class Current(Part):
    year: Year | None = None
    month: int = -1
    day: int = 0


class Calendar(Part):
    name: Name = ""
    static: Static
    current: Current = Current()
    seasonal: Seasonal = Seasonal()
    events: list[Any] = []


def read(document: Any) -> Found:
    calendar = Calendar.model_validate(document)
    static, now = calendar.static, calendar.current
    leaps = [
        Leap(each.name, each.timespan, each.terms, each.intercalary, each.after, each.numbered)
        for each in static.leap_days
    ]
    weekdays = found.distinct((each.name for each in static.weekdays), "Day")
    reckoning = Reckoning(
        months_of(static.months),
        weekdays,
        leap_days_of(leaps, static.months),
        first_weekday=(static.first_weekday + static.offset) * static.overflow,
        week_restarts=not static.overflow,
        has_year_zero=False,
    )
    today = None if now.year is None else Today(now.year, now.month, now.day - 1)
    read = Found(calendar.name, "Calendarium", reckoning, _notes(calendar))
    return found.finished(read, today, _turns(calendar.seasonal, reckoning))


def _turns(seasonal: Seasonal, reckoning: Reckoning) -> list[found.Turn]:
    seasons = seasonal.seasons
    if any(each.month is None for each in seasons):
        lengths = [(f"{each.kind} {each.name}", each.duration + each.peak) for each in seasons]
        return found.periodic_turns(seasonal.offset, lengths)
    return [
        found.dated_turn(
            reckoning.months, each.month or 0, each.day - 1, f"{each.kind} {each.name}"
        )
        for each in seasons
    ]


def _notes(calendar: Calendar) -> list[str]:
    static = calendar.static
    notes = found.present(
        moons=static.moons, eras=static.eras, names_of_years=static.years, events=calendar.events
    )
    notes += [f"The weekdays of {each.name} alone." for each in static.months if each.week]
    if static.offset:
        notes.append("The weekday offset is taken to hold in year 1 too. Check today's weekday.")
    return notes + [
        f"{each.name} has an offset, which Calendarium counts in two ways. Check its years."
        for each in static.leap_days
        if each.offset
    ]
