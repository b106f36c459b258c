"""Months and weekdays, typed as lists."""

import re
from typing import Any

from campaign.calendars.checks import (
    LONGEST_NAME,
    MOST_DAYS_IN_MONTH,
    MOST_WEEKDAYS,
    check_names,
    checked,
)
from campaign.calendars.months import Month
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.seasons import SAILING, SEASONS

MONTH_LINE = re.compile(
    r"(?P<name>.*?\S)[\s,;:]+(?P<days>\d+)(?:\s*days)?[\s,;]+(?P<season>[a-z]+)"
    rf"(?:[\s,;]+(?P<sailing>{'|'.join(SAILING)}))?[\s,;.]*",
    re.IGNORECASE,
)


def read_months(text: str) -> list[Month]:
    """A month a line: its name, its days, its season, and perhaps its sailing season."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    months = [_read_month(number, line) for number, line in enumerate(lines, 1) if line.strip(",;")]
    checked(Reckoning(months, ["Day"]))
    return months


def _read_month(number: int, line: str) -> Month:
    found = MONTH_LINE.fullmatch(line[: LONGEST_NAME * 2])
    if not found:
        raise ValueError(f"Line {number}: give a name, days and a season, as in Thaw, 30, spring.")
    season: Any = found["season"].lower().replace("fall", "autumn")
    sailing: Any = (found["sailing"] or "").lower()
    if season not in SEASONS:
        raise ValueError(f"Line {number}: the season must be one of {', '.join(SEASONS)}.")
    if not 1 <= int(found["days"]) <= MOST_DAYS_IN_MONTH:
        raise ValueError(f"Line {number}: a month has from 1 to {MOST_DAYS_IN_MONTH} days.")
    return Month(found["name"].rstrip(",;: "), int(found["days"]), season, sailing)


def read_weekdays(text: str) -> list[str]:
    separator = r"[,;\t\n]" if re.search(r"[,;\t\n]", text) else " "
    names = [" ".join(name.split()) for name in re.split(separator, text) if name.strip()]
    check_names(names, "weekdays", MOST_WEEKDAYS)
    return names
