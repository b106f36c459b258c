"""Simple Calendar, for Foundry. From its second version on, months and days count from 0."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, ConfigDict, Field
from pydantic.alias_generators import to_camel

from campaign.calendars.checks import LONGEST_ERA
from campaign.calendars.leaps import Term, written
from campaign.calendars.months import LeapDay, Month
from campaign.calendars.reckoning import Reckoning
from campaign.readers.calendars import found
from campaign.readers.calendars.found import FEW, Found, Name, Part, Small, Today, Year


class Camel(Part):
    model_config = ConfigDict(alias_generator=to_camel)


def _or_in_first_version(name: str, old: str) -> AliasChoices:
    return AliasChoices(name, f"{old}Settings")


class Timespan(Camel):
    name: Name = ""
    number_of_days: Small = 0
    number_of_leap_year_days: Small | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    numeric_representation: int = 0
    numeric_representation_offset: Small = 0
    starting_weekday: Small | None = None


class LeapYear(Camel):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: Small = 0
    starting_year: Small = 0

    @property
    def terms(self) -> list[Term]:
        start = self.starting_year
        if self.rule == "gregorian":
            return [Term(4, start), Term(100, start, leaps=False), Term(400, start)]
        return [Term(self.custom_mod, start)] * (self.rule == "custom" and self.custom_mod > 0)


class YearSettings(Camel):
    numeric_representation: Year | None = None
    prefix: Name = ""
    postfix: Name = ""
    year_zero: Year = 0  # not a flag: the year whose first weekday is given
    first_weekday: Small = 0
    year_names: list[Any] = []


class Weekday(Camel):
    name: Name = ""


class Season(Camel):
    name: str = ""
    icon: str = ""
    starting_month: Small = 0
    starting_day: Small = 0


class Current(Camel):
    year: Year
    month: int = 0
    day: int = 0


class General(Camel):
    pf2e_sync: bool = Field(default=False, alias="pf2eSync")


class Calendar(Camel):
    name: Name = ""
    months: Annotated[list[Timespan], FEW] = Field(
        validation_alias=_or_in_first_version("months", "month")
    )
    weekdays: Annotated[list[Weekday], FEW] = Field(
        [], validation_alias=_or_in_first_version("weekdays", "weekday")
    )
    year: YearSettings = Field(
        YearSettings(), validation_alias=_or_in_first_version("year", "year")
    )
    leap_year: LeapYear = Field(
        LeapYear(), validation_alias=_or_in_first_version("leapYear", "leapYear")
    )
    seasons: Annotated[list[Season], FEW] = Field(
        [], validation_alias=_or_in_first_version("seasons", "season")
    )
    moons: list[Any] = Field([], validation_alias=_or_in_first_version("moons", "moon"))
    current_date: Current | None = None
    general: General = General()


def read(document: Any) -> Found:
    return _read(Calendar.model_validate(document))


def read_first_version(document: Any) -> Found:
    """It names a month by the month's own number, and counts days from 1."""
    calendar = Calendar.model_validate(document)
    places = {each.numeric_representation: n for n, each in enumerate(calendar.months)}
    if now := calendar.current_date:
        now.month, now.day = places.get(now.month, -1), now.day - 1
    for season in calendar.seasons:
        season.starting_month = places.get(season.starting_month, 0)
        season.starting_day -= 1
    return _read(calendar)


def _read(calendar: Calendar) -> Found:
    year, now = calendar.year, calendar.current_date
    names = found.distinct((each.name for each in calendar.months), "Month")
    every = [
        _month(name, each, calendar.leap_year.terms)
        for name, each in zip(names, calendar.months, strict=True)
    ]
    months = [month for month, _ in every if month.days]
    reckoning = Reckoning(
        months,
        found.distinct((each.name for each in calendar.weekdays), "Day") or ["Day"],
        [leap_day for _, leap_day in every if leap_day],
        era=(year.postfix or year.prefix)[:LONGEST_ERA],
        era_comes_first=bool(year.prefix and not year.postfix),
    )
    listed = [month for month, _ in every]
    today = None
    if now:
        is_kept = now.month in range(len(listed)) and listed[now.month].days
        today = Today(now.year, months.index(listed[now.month]) if is_kept else -1, now.day)
    turns = [
        found.dated_turn(listed, each.starting_month, each.starting_day, f"{each.icon} {each.name}")
        for each in calendar.seasons
    ]
    read = Found(calendar.name, "Simple Calendar", reckoning, _notes(calendar))
    read = found.finished(read, today, turns)
    found.anchor_week(read, year.year_zero, year.first_weekday)
    return read


def _month(name: str, given: Timespan, leaps: list[Term]) -> tuple[Month, LeapDay | None]:
    """A month has one length in leap years and one in others. The difference is a leap day."""
    common, leap = given.number_of_days, given.number_of_leap_year_days
    shorter, longer = sorted([common, common if leap is None or not leaps else leap])
    others = [Term(1), *(term._replace(leaps=not term.leaps) for term in leaps)]
    longer_in = written(others if longer == common else leaps)
    month = Month(
        name,
        shorter,
        "spring",
        is_festival=given.intercalary and not given.intercalary_include,
        first_number=1 + given.numeric_representation_offset,
        first_weekday=given.starting_weekday - 1 if given.starting_weekday else None,
    )
    if shorter == longer:
        return month, None
    if shorter == 0:
        return replace(month, days=longer, years=longer_in), None
    return month, LeapDay(name, longer_in, days=longer - shorter)


def _notes(calendar: Calendar) -> list[str]:
    year = calendar.year
    notes = found.present(moons=calendar.moons, names_of_years=year.year_names)
    if year.prefix and year.postfix:
        notes.append(f"The label before the year, {year.prefix}. The one after it is kept.")
    if calendar.general.pf2e_sync:
        notes.append("Syncing with Pathfinder, which sets the weekday if your world uses it.")
    return notes
