"""Ready calendars, and one that a GM types in."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from campaign.reckoning import SAILING, SEASONS, Date, Month, Reckoning

MOST_MONTHS = 60
MOST_DAYS_IN_MONTH = 400
MOST_WEEKDAYS = 30
LONGEST_NAME = 30

MONTH_LINE = re.compile(
    r"(?P<name>.*?\S)[\s,;:]+(?P<days>\d+)(?:\s*days)?[\s,;]+(?P<season>[a-z]+)"
    rf"(?:[\s,;]+(?P<sailing>{'|'.join(SAILING)}))?[\s,;.]*",
    re.IGNORECASE,
)


class ReadyCalendar(NamedTuple):
    name: str
    reckoning: Reckoning
    start: str


def _months(names: str, lengths: list[int], first_of_spring: int) -> list[Month]:
    return [
        Month(name, days, SEASONS[(index - first_of_spring) % 12 // 3], 4 if days == 28 else 0)
        for index, (name, days) in enumerate(zip(names.split(), lengths, strict=True))
    ]


_JULIAN = Reckoning(
    _months(
        "January February March April May June July August September October November December",
        [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
        first_of_spring=2,
    ),
    ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"],
)

CALENDARS = {
    "coast": ReadyCalendar(
        "Coast reckoning: twelve months of 30 days",
        Reckoning(
            _months(
                "Thaw Seedtide Blossom Highsun Haymoon Swelter "
                "Harvest Leaffall Gales Frost Longnight Rime",
                [30] * 12,
                first_of_spring=0,
            ),
            ["Moonday", "Tideday", "Windday", "Netday", "Marketday", "Starday", "Restday"],
        ),
        "1 Thaw 412",
    ),
    "julian": ReadyCalendar(
        "Julian: January to December, with leap years", _JULIAN, "1 March 1350"
    ),
    "roman": ReadyCalendar(
        "Julian, in years from the founding of Rome", replace(_JULIAN, era="AUC"), "1 April 712 AUC"
    ),
}


def read_months(text: str) -> list[Month]:
    """A month a line: its name, its days, its season, and perhaps its sailing season."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    months = [_read_month(number, line) for number, line in enumerate(lines, 1) if line.strip(",;")]
    _check_names([month.name for month in months], "months", MOST_MONTHS)
    reckoning = Reckoning(months, [])
    if all(reckoning.winter_month(reckoning.day(Date(1, month, 1))) for month in months):
        raise ValueError("Some month must not be winter, or the ice would never have to melt.")
    return months


def _read_month(number: int, line: str) -> Month:
    found = MONTH_LINE.fullmatch(line[: LONGEST_NAME * 3])
    if not found:
        raise ValueError(f"Line {number}: give a name, days and a season, as in Thaw, 30, spring.")
    season = found["season"].lower().replace("fall", "autumn")
    if season not in SEASONS:
        raise ValueError(f"Line {number}: the season must be one of {', '.join(SEASONS)}.")
    if not 1 <= int(found["days"]) <= MOST_DAYS_IN_MONTH:
        raise ValueError(f"Line {number}: a month has from 1 to {MOST_DAYS_IN_MONTH} days.")
    return Month(
        found["name"].rstrip(",;: "),
        int(found["days"]),
        season,
        sailing=(found["sailing"] or "").lower(),
    )


def read_weekdays(text: str) -> list[str]:
    separator = r"[,;\t\n]" if re.search(r"[,;\t\n]", text) else " "
    names = [name.strip() for name in re.split(separator, text) if name.strip()]
    _check_names(names, "weekdays", MOST_WEEKDAYS)
    return names


def _check_names(names: list[str], what: str, most: int) -> None:
    if not 1 <= len(names) <= most:
        raise ValueError(f"Give from 1 to {most} {what}.")
    times = Counter(name.casefold() for name in names)
    for name in names:
        if not 1 <= len(name) <= LONGEST_NAME:
            raise ValueError(f"A name has from 1 to {LONGEST_NAME} letters: “{name}”.")
        if times[name.casefold()] > 1:
            raise ValueError(f"Two {what} are called {name}.")
