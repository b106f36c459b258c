"""Fantasy-Calendar's export. Months count from 0; days and weekdays from 1."""

import re
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from campaign.calendars.leaps import Term
from campaign.calendars.reckoning import Reckoning
from campaign.readers.calendars import found
from campaign.readers.calendars.found import FEW, Found, Name, Part, Small, Today, Year
from campaign.readers.calendars.timespans import Leap, Timespan, leap_days_of, months_of


class LeapDay(Part):
    name: Name = ""
    timespan: int
    interval: str = Field("1", max_length=400)
    offset: Small = 0
    cyclic_interval: bool = False
    intercalary: bool = False
    day: Small = 0
    not_numbered: bool = False
    adds_week_day: bool = False

    @property
    def terms(self) -> list[Term]:
        terms = []
        for text in self.interval.replace(" ", "").strip(",").split(","):
            if not re.fullmatch(r"[+!]*-?\d{1,7}", text):
                raise ValueError(f"The interval of {self.name}, {self.interval}, cannot be read.")
            number, leaps = int(text.lstrip("+!")), "!" not in text
            if self.cyclic_interval:  # the offset is the cycle's length
                terms.append(Term(self.offset, number, leaps))
            else:
                terms.append(Term(number, 0 if "+" in text else self.offset, leaps))
        return terms


class YearData(Part):
    timespans: Annotated[list[Timespan], FEW]
    global_week: Annotated[list[Name], FEW]
    first_day: Small = 1
    overflow: bool = True
    leap_days: Annotated[list[LeapDay], FEW] = []


class Season(Part):
    name: str = ""
    timespan: Small = 0
    day: Small = 1
    transition_length: float = 0
    duration: float = 0


class SeasonSettings(Part):
    periodic_seasons: bool = False
    season_offset: float = 0


class Seasons(Part):
    data: Annotated[list[Season], FEW] = []
    global_settings: SeasonSettings = SeasonSettings()


class Era(Part):
    name: Name = ""
    settings: dict[str, Any] = {}


class Settings(Part):
    year_zero_exists: bool = False


class Static(Part):
    year_data: YearData
    settings: Settings = Settings()
    seasons: Seasons = Seasons()
    eras: list[Era] = []
    moons: list[Any] = []
    cycles: dict[str, Any] = {}


class Dynamic(Part):
    year: Year
    timespan: int = Field(0, validation_alias=AliasChoices("timespan", "month"))
    day: int = 1


class Export(Part):
    name: Name = ""
    static_data: Static
    dynamic_data: Dynamic | None = None
    events: list[Any] = []


def read(document: Any) -> Found:
    export = Export.model_validate(document)
    static, now = export.static_data, export.dynamic_data
    year, has_year_zero = static.year_data, static.settings.year_zero_exists
    leaps = [
        Leap(
            each.name, each.timespan, each.terms, each.intercalary, each.day, not each.not_numbered
        )
        for each in year.leap_days
    ]
    reckoning = Reckoning(
        months_of(year.timespans),
        found.distinct(year.global_week, "Day"),
        leap_days_of(leaps, year.timespans),
        week_restarts=not year.overflow,
        has_year_zero=has_year_zero,
    )
    today = Today(now.year, now.timespan, now.day - 1) if now else None
    calendar = Found(export.name, "Fantasy-Calendar", reckoning, _notes(export))
    calendar = found.finished(calendar, today, _turns(static.seasons, reckoning))
    if year.overflow:
        found.anchor_week(calendar, 0 if has_year_zero else 1, year.first_day - 1)
    return calendar


def _turns(seasons: Seasons, reckoning: Reckoning) -> list[found.Turn]:
    settings = seasons.global_settings
    if settings.periodic_seasons:
        lengths = [(each.name, each.transition_length + each.duration) for each in seasons.data]
        return found.periodic_turns(settings.season_offset, lengths)
    return [found.dated_turn(reckoning.months, s.timespan, s.day - 1, s.name) for s in seasons.data]


def _notes(export: Export) -> list[str]:
    static = export.static_data
    notes = found.present(
        moons=static.moons, cycles=static.cycles.get("data"), eras=static.eras, events=export.events
    )
    notes += [
        f"The era {era.name} ends or restarts the year. Here, years run on unbroken."
        for era in static.eras[:10]
        if era.settings.get("ends_year") or era.settings.get("restart")
    ]
    notes += [f"The weekdays of {t.name} alone." for t in static.year_data.timespans if t.week]
    return notes + [
        f"The weekday that {each.name} adds. Here, it takes one of the usual weekdays."
        for each in static.year_data.leap_days
        if each.adds_week_day
    ]
