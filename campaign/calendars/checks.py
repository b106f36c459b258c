"""What a calendar must be, whether it was typed or read from a file."""

import re
from collections import Counter
from collections.abc import Sequence

from campaign.calendars.leaps import years_of
from campaign.calendars.months import LeapDay, Month, goes_by_name
from campaign.calendars.reckoning import Reckoning

MOST_MONTHS, MOST_LEAP_DAYS, MOST_WEEKDAYS = 60, 60, 30
MOST_DAYS_IN_MONTH, MOST_FIRST_NUMBER = 400, 1_000
LONGEST_NAME, LONGEST_ERA = 60, 20
LAST_YEAR = 999_999
_CONTROL = re.compile(r"[\x00-\x1f]")


def checked(reckoning: Reckoning) -> Reckoning:
    """Gives it back, or raises a ValueError that is written for the GM."""
    check_names([month.name for month in reckoning.months], "months", MOST_MONTHS)
    check_names(reckoning.weekdays, "weekdays", MOST_WEEKDAYS)
    if len(reckoning.leap_days) > MOST_LEAP_DAYS:
        raise ValueError(f"A calendar has at most {MOST_LEAP_DAYS} leap days.")
    if len(reckoning.era) > LONGEST_ERA or _CONTROL.search(reckoning.era):
        raise ValueError(f"An era's label has at most {LONGEST_ERA} letters.")
    months = {month.name: month for month in reckoning.months}
    for month in reckoning.months:
        _check_month(month)
    for leap_day in reckoning.leap_days:
        _check_leap_day(leap_day, months)
    named = [each.name for each in reckoning.leap_days if goes_by_name(each, months[each.month])]
    check_names([*months, *named], "months or festivals", MOST_MONTHS + MOST_LEAP_DAYS)
    if all(month.years for month in reckoning.months):
        raise ValueError("Some month must be in every year.")
    if all(month.season == "winter" for month in reckoning.yearly_months):
        raise ValueError("Some month must not be winter, or the ice would never have to melt.")
    if abs(reckoning.epoch) > 10**12 or abs(reckoning.date(0).year) > LAST_YEAR:
        raise ValueError(f"Years stop at {LAST_YEAR:,}.")
    return reckoning


def check_names(names: Sequence[str], what: str, most: int) -> None:
    if not 1 <= len(names) <= most:
        raise ValueError(f"Give from 1 to {most} {what}.")
    times = Counter(name.casefold() for name in names)
    for name in names:
        if not 1 <= len(name) <= LONGEST_NAME or _CONTROL.search(name):
            raise ValueError(f"A name has from 1 to {LONGEST_NAME} letters: “{name[:80]}”.")
        if times[name.casefold()] > 1:
            raise ValueError(f"Two {what} are called {name}.")


def _check_month(month: Month) -> None:
    if not 1 <= month.days <= MOST_DAYS_IN_MONTH:
        raise ValueError(f"{month.name}: a month has from 1 to {MOST_DAYS_IN_MONTH} days.")
    if not 0 <= month.first_number <= MOST_FIRST_NUMBER:
        raise ValueError(f"{month.name}: a first day is numbered from 0 to {MOST_FIRST_NUMBER}.")
    if month.name.lstrip("-").isdecimal():
        raise ValueError(f"A month called {month.name} could not be told from a day or a year.")
    years_of(month.years)


def _check_leap_day(leap_day: LeapDay, months: dict[str, Month]) -> None:
    name = leap_day.name or "A leap day"
    if (month := months.get(leap_day.month)) is None:
        raise ValueError(f"{name} is in {leap_day.month}, and there is no such month.")
    if leap_day.name:
        check_names([leap_day.name], "leap days", 1)
    if not 0 <= (leap_day.after or 0) <= month.days:
        raise ValueError(f"{name} comes after day {leap_day.after}; {month.name} has {month.days}.")
    if not 1 <= leap_day.days <= MOST_DAYS_IN_MONTH:
        raise ValueError(f"{name} must last from 1 to {MOST_DAYS_IN_MONTH} days.")
    if not (leap_day.is_numbered or goes_by_name(leap_day, month)):
        raise ValueError(f"{name} has no number, so it must be one day, and have a name.")
    years_of(leap_day.years)
