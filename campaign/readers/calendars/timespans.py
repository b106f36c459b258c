"""Months and leap days as Fantasy-Calendar has them, and Calendarium after it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.calendars.leaps import Term, written
from campaign.calendars.months import LeapDay, Month
from campaign.readers.calendars.found import Name, Part, Small, distinct


class Timespan(Part):
    name: Name = ""
    length: Small
    type: str = "month"
    interval: Small = 1
    offset: Small = 0
    week: list[Any] = []


class Leap(NamedTuple):
    name: str
    timespan: int
    terms: list[Term]
    is_intercalary: bool
    after: int
    is_numbered: bool


def months_of(timespans: Sequence[Timespan]) -> list[Month]:
    return [
        Month(
            name,
            each.length,
            "spring",
            is_festival=each.type.casefold() == "intercalary",
            years=written([Term(each.interval, each.offset)]) if each.interval > 1 else "",
        )
        for name, each in zip(
            distinct((t.name for t in timespans), "Month"), timespans, strict=True
        )
    ]


def leap_days_of(leaps: Sequence[Leap], timespans: Sequence[Timespan]) -> list[LeapDay]:
    months = months_of(timespans)
    names = distinct(
        [*(month.name for month in months), *(each.name for each in leaps)], "Leap day"
    )
    found = []
    for name, leap in zip(names[len(months) :], leaps, strict=True):
        if leap.timespan not in range(len(timespans)):
            raise ValueError(f"{name} is in month number {leap.timespan}, which the file lacks.")
        host, is_apart = timespans[leap.timespan], leap.is_intercalary
        found.append(
            LeapDay(
                months[leap.timespan].name,
                written(_in_years(term, host) for term in leap.terms),
                name,
                after=min(max(leap.after, 0), host.length) if is_apart else None,
                is_festival=is_apart,
                is_numbered=leap.is_numbered or not is_apart,
            )
        )
    return found


def _in_years(term: Term, host: Timespan) -> Term:
    """In a month that itself leaps, a rule counts the month's appearances from year 1."""
    step = max(host.interval, 1)
    first = (host.offset - 1) % step + 1
    return Term(max(term.every, 1) * step, first + (term.offset - 1) * step, term.leaps)
