"""Reading a date as people write it in their own calendar."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from campaign.calendars.checks import LAST_YEAR
from campaign.calendars.months import Cell, LeapDay, Month
from campaign.calendars.reckoning import Leaf, Reckoning

FILLERS = {"st", "nd", "rd", "th", "the", "of", "on", "in", "day", "year", "month"}
NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
YEARS_SEARCHED = 4  # each way, for a date with no year


class Named(NamedTuple):
    name: str
    month: Month
    leap_day: LeapDay | None = None


def read_date(reckoning: Reckoning, text: str, near: int | None = None) -> int:
    """The day that a person means by '3 Thaw 412', 'thaw 3rd, 412', '3 Thaw' or 'Shieldmeet'.

    Without a year, it is the one that brings the date closest to the day `near`, if given.
    """
    plain = " ".join(text.casefold().replace("−", "-").split())
    if plain in NEAR_DAYS and near is not None:
        return near + NEAR_DAYS[plain]
    named, rest = _find_name(reckoning, plain)
    numbers = _numbers(reckoning, rest, is_named=named is not None)
    if named is None:
        return _read_figures(reckoning, numbers)
    is_one_day = named.leap_day is not None or named.month.days == 1
    if is_one_day and len(numbers) < 2:
        return _nearest(reckoning, named, None, numbers, near)
    if len(numbers) not in (1, 2):
        raise ValueError(f"Give the day, month and year, as in {reckoning.name(near or 0)}.")
    if len(numbers) == 2 and not _could_be_day(reckoning, named.month, numbers[0]):
        with suppress(ValueError):  # the year first
            return _nearest(reckoning, named, numbers[1], numbers[:1], near)
    return _nearest(reckoning, named, numbers[0], numbers[1:], near)


def _without(name: str, text: str) -> str:
    before, after = (r"\d" if end.isdecimal() else r"[^\W\d]" for end in (name[0], name[-1]))
    whole = rf"(?<!{before}){re.escape(name.casefold())}(?!{after})"
    return re.sub(whole, "/", text, count=1)


def _find_name(reckoning: Reckoning, text: str) -> tuple[Named | None, str]:
    """What is named in full, or else by the first letters of a word, and the other words."""
    months = {month.name: month for month in reckoning.months}
    known = [Named(name, month) for name, month in months.items()]
    known += [Named(d.name, months[d.month], d) for d in reckoning.leap_days if d.name]
    for named in sorted(known, key=lambda each: -len(each.name)):
        if (rest := _without(named.name, text)) != text:
            return named, rest
    words = [word for word in _words(_without_extras(reckoning, text)) if len(word) > 2]
    for is_meant in _begins_with, _has_words:
        if words and (begun := [each for each in known if is_meant(each.name, words)]):
            if len(begun) > 1:
                raise ValueError(f"Name the month: one of {', '.join(b.name for b in begun)}.")
            for word in words:
                text = _without(word, text)
            return begun[0], text
    return None, text


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d]+", text.casefold()) if word not in FILLERS]


def _begins_with(name: str, words: list[str]) -> bool:
    return " ".join(_words(name)).startswith(" ".join(words))


def _has_words(name: str, words: list[str]) -> bool:
    return any(own.startswith(word) for word in words for own in _words(name))


def _without_extras(reckoning: Reckoning, text: str) -> str:
    """The era and a weekday say nothing more. A weekday such as '3rd' is left, as a number."""
    eras = {reckoning.era, reckoning.era.replace(".", "")}
    weekdays = [name for name in reckoning.weekdays if _words(name)]
    for extra in sorted(filter(None, [*eras, *weekdays]), key=len, reverse=True):
        text = _without(extra, text)
    return text


def _numbers(reckoning: Reckoning, text: str, is_named: bool) -> list[int]:
    rest = _without_extras(reckoning, text)
    for word in _words(rest):
        if not any(name.casefold().startswith(word) for name in reckoning.weekdays):
            if not is_named:
                raise _no_month(reckoning)
            raise ValueError(
                f"“{word}” means nothing in this calendar. Years before the first take a minus."
            )
    return [int(digits) for digits in re.findall(r"(?:(?<!\S)-)?\d+", rest)]


def _no_month(reckoning: Reckoning) -> ValueError:
    return ValueError(f"Name the month: one of {', '.join(m.name for m in reckoning.months)}.")


def _could_be_day(reckoning: Reckoning, month: Month, number: int) -> bool:
    """With a little room, so that '31 Thaw 12' is a slip and not a day in the year 31."""
    leaps = sum(each.days for each in reckoning.leap_days if each.month == month.name)
    return 0 <= number < month.first_number + month.days + leaps + 2


def _days(reckoning: Reckoning, year: int, fits: Callable[[Leaf, Cell], bool]) -> Iterator[int]:
    if abs(year) > LAST_YEAR:
        raise ValueError(f"Years stop at {LAST_YEAR:,}.")
    for leaf in reckoning.year(year):
        yield from (
            day for day, cell in zip(leaf.days, leaf.cells, strict=True) if fits(leaf, cell)
        )


def _nearest(
    reckoning: Reckoning, named: Named, number: int | None, given: list[int], near: int | None
) -> int:
    def fits(leaf: Leaf, cell: Cell) -> bool:
        if leaf.month.name != named.month.name:
            return False
        return cell.leap_day == named.leap_day if number is None else cell.number == number

    if near is None and not given:
        raise ValueError("Give the year too.")
    near = near or 0
    this_year = reckoning.date(near).year
    around = range(this_year - YEARS_SEARCHED, this_year + YEARS_SEARCHED + 1)
    years = given or [year for year in around if year or reckoning.has_year_zero]
    if days := [day for year in years for day in _days(reckoning, year, fits)]:
        return min(days, key=lambda day: (abs(day - near), -day))
    year = given[0] if given else this_year
    leaf = next((each for each in reckoning.year(year) if each.month == named.month), None)
    if leaf is None or number is None:
        raise ValueError(f"There is no {named.name} in {reckoning.year_name(year)}.")
    first, *_, last = [cell.number for cell in leaf.cells if cell.number is not None] * 2
    has = f"{last} days" if first == 1 else f"days {first} to {last}"
    raise ValueError(f"{named.month.name} {year} has {has}.")


def _read_figures(reckoning: Reckoning, numbers: list[int]) -> int:
    """'2022-03-29' or '29/3/2022', if it can mean only one day. Festivals are not counted."""
    months = [month for month in reckoning.months if not month.is_festival]
    readings = []
    if len(numbers) == 3:
        one, two, three = numbers
        readings = [(one, two, three), (three, two, one), (three, one, two)]
    elif len(numbers) == 2 and len(months) == 1:  # the day of the year, as in 100-1105
        readings = [(numbers[1], 1, numbers[0])]
    days = set()
    for year, month, number in readings:
        if 1 <= month <= len(months):
            with suppress(ValueError):
                days.add(_nearest(reckoning, Named("", months[month - 1]), number, [year], 0))
    if len(days) > 1:
        either = " or ".join(reckoning.name(day) for day in sorted(days))
        raise ValueError(f"Name the month: that could be {either}.")
    if not days:
        raise _no_month(reckoning)
    return days.pop()
