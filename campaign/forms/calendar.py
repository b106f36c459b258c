"""The calendar's editor, which is also the preview of an imported one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.calendars import checks
from campaign.calendars.dates import read_date
from campaign.calendars.leaps import years_of
from campaign.calendars.months import LeapDay, Month
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.seasons import SAILING, SEASONS
from campaign.calendars.typed import read_weekdays
from campaign.forms.base import DeedForm
from campaign.forms.fields import LineField, WholeField, reading
from campaign.forms.files import UploadField
from campaign.forms.rows import Typed, rows_of, typed, typed_rows
from campaign.readers.calendars import read_calendar
from campaign.readers.files import json_of


class YearsField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput(attrs={"placeholder": "every year", "class": "medium"})
        super().__init__(required=False, max_length=1000, widget=widget, **kwargs)

    def validate(self, value: str) -> None:
        reading(years_of, value)


def _name(label: str, width: str = "wide", required: bool = True) -> LineField:
    widget = forms.TextInput(attrs={"class": width})
    return LineField(max_length=checks.LONGEST_NAME, label=label, required=required, widget=widget)


def _days(label: str, least: int, most: int = checks.MOST_DAYS_IN_MONTH, **more: Any) -> WholeField:
    return WholeField(min_value=least, max_value=most, unit="days", label=label, **more)


class MonthForm(forms.Form):
    name = _name("Name")
    days = _days("Days", 1)
    season = forms.ChoiceField(
        choices=[(each, each.capitalize()) for each in SEASONS], initial=SEASONS[0], label="Season"
    )
    sailing = forms.ChoiceField(
        choices=[("", "By season"), *((each, each.capitalize()) for each in SAILING)],
        required=False,
        label="The sea",
    )
    is_festival = forms.BooleanField(required=False, label="Outside the week")
    years = YearsField(label="Only in years")
    first_number = _days("First number", 0, checks.MOST_FIRST_NUMBER, required=False)
    first_weekday = _name("Always begins on", "medium", required=False)


class LeapDayForm(forms.Form):
    name = _name("Name", required=False)
    month = _name("In the month")
    years = YearsField(label="In years")
    after = _days("After day", 0, required=False)
    days = _days("Days", 1, required=False)
    is_festival = forms.BooleanField(required=False, label="Outside the week")
    is_unnumbered = forms.BooleanField(required=False, label="Has no number")


def _place_of(name: str, names: Sequence[str], what: str) -> int:
    """By its name, or by first letters that are no other's."""
    folded = [each.casefold() for each in names]
    begun = [each for each in folded if each.startswith(name.casefold())]
    if name.casefold() not in folded and len(begun) != 1:
        raise ValueError(f"{name} is no {what}. They are: {', '.join(names)}.")
    return folded.index(name.casefold() if name.casefold() in folded else begun[0])


class CalendarForm(DeedForm):
    written_on = forms.IntegerField(widget=forms.HiddenInput)
    first_weekday = forms.IntegerField(widget=forms.HiddenInput)
    shown_as = forms.CharField(widget=forms.HiddenInput, required=False, max_length=200)
    today = LineField(max_length=100, label="Today's date", help_text="In this calendar.")
    weekday = LineField(
        max_length=checks.LONGEST_NAME,
        required=False,
        label="Today's weekday, if it is shown wrong",
        help_text="On a festival, give the next one.",
    )
    weekdays = forms.CharField(max_length=2000, help_text="With commas between.")
    week_restarts = forms.BooleanField(required=False, label="Every month begins a new week")
    era = LineField(
        max_length=checks.LONGEST_ERA, required=False, label="Era", help_text="Such as DR or AUC."
    )
    era_comes_first = forms.BooleanField(required=False, label="The era comes before the year")
    has_year_zero = forms.BooleanField(required=False, label="There is a year 0")
    year = WholeField(
        min_value=-checks.LAST_YEAR,
        max_value=checks.LAST_YEAR,
        required=False,
        label="Show the year",
    )

    def __init__(self, data: Typed) -> None:
        super().__init__(data)
        self.months = rows_of(MonthForm, "months", data, checks.MOST_MONTHS, "Months")
        self.leap_days = rows_of(LeapDayForm, "leaps", data, checks.MOST_LEAP_DAYS, "Leap days")
        self.reckoning: Reckoning | None = None

    def clean_weekdays(self) -> list[str]:
        return reading(read_weekdays, self.cleaned_data["weekdays"])

    def clean(self) -> None:
        if faults := [*self.months.faults(), *self.leap_days.faults()]:
            raise ValidationError(faults)
        if self.errors:
            return
        given, reckoning = self.cleaned_data, reading(lambda: checks.checked(self._shape))
        today = self._today(reckoning)
        reckoning = self._with_weekday(reckoning, today)
        self.reckoning = reckoning.beginning_on(today - given["written_on"])
        if given["year"] == 0 and not reckoning.has_year_zero:
            self.add_error("year", "This calendar has no year 0.")

    def _today(self, reckoning: Reckoning) -> int:
        """If he has left it alone, it follows a month or an era that he has renamed."""
        text = self.cleaned_data["today"]
        try:
            return read_date(reckoning, text)
        except ValueError as error:
            shown = re.fullmatch(r"(-?\d+) (\d+) (\d+) (.*)", self.cleaned_data["shown_as"])
            if shown and shown[4] == text:
                year, month, day = map(int, shown.groups()[:3])
                if (found := reckoning.day_at(year, month, day)) is not None:
                    return found
            raise ValidationError({"today": str(error)}) from error

    def _with_weekday(self, reckoning: Reckoning, today: int) -> Reckoning:
        if not self.cleaned_data["weekday"]:
            return reckoning
        try:
            place = _place_of(self.cleaned_data["weekday"], reckoning.weekdays, "weekday")
        except ValueError as error:
            raise ValidationError({"weekday": str(error)}) from error
        ahead = range(today, today + checks.MOST_DAYS_IN_MONTH)
        in_week = next((day for day in ahead if reckoning.date(day).weekday), today)
        return reckoning.with_weekday(in_week, place)

    @cached_property
    def _shape(self) -> Reckoning:
        given = self.cleaned_data
        months = list(self._months(given["weekdays"]))
        return Reckoning(
            months,
            given["weekdays"],
            list(self._leap_days([month.name for month in months])),
            first_weekday=given["first_weekday"] % len(given["weekdays"]),
            **{
                name: given[name]
                for name in ("week_restarts", "has_year_zero", "era", "era_comes_first")
            },
        )

    def _months(self, weekdays: list[str]) -> Iterator[Month]:
        for row in self.months.filled:
            pinned, first = row["first_weekday"], row["first_number"]
            read = {
                "first_weekday": _place_of(pinned, weekdays, "weekday") if pinned else None,
                "first_number": 1 if first is None else first,
            }
            yield Month(**row | read)

    def _leap_days(self, months: list[str]) -> Iterator[LeapDay]:
        for row in self.leap_days.filled:
            yield LeapDay(
                months[_place_of(row["month"], months, "month")],
                **{name: row[name] for name in ("years", "name", "after", "is_festival")},
                is_numbered=not row["is_unnumbered"],
                days=row["days"] or 1,
            )


def as_typed(reckoning: Reckoning, today: int, written_on: int) -> Typed:
    """The answers that would give this calendar, in which `today` is the campaign's day."""
    week, leaf = reckoning.weekdays, reckoning.leaf_of(today)
    place = f"{leaf.year} {reckoning.months.index(leaf.month)} {today - leaf.days.start}"
    months = [
        asdict(month)
        | {
            "first_number": None if month.first_number == 1 else month.first_number,
            "first_weekday": None
            if month.first_weekday is None
            else week[month.first_weekday % len(week)],
        }
        for month in reckoning.months
    ]
    leaps = [asdict(each) | {"is_unnumbered": not each.is_numbered} for each in reckoning.leap_days]
    kept = ("first_weekday", "week_restarts", "has_year_zero", "era", "era_comes_first")
    whole = {name: getattr(reckoning, name) for name in kept} | {
        "weekdays": ", ".join(week) + "," * (len(week) == 1),
        "today": reckoning.name(today),
        "shown_as": f"{place} {reckoning.name(today)}",
        "written_on": written_on,
    }
    return typed(whole) | typed_rows("months", months) | typed_rows("leaps", leaps)


class CalendarFileForm(DeedForm):
    file = UploadField(
        accept=".json",
        label="A calendar's file",
        help_text="From Fantasy-Calendar, Simple Calendar or Calendarium.",
    )
    which = LineField(
        max_length=60,
        required=False,
        label="Which calendar, if it holds several",
        help_text="Its name or number. Blank: the first.",
    )

    def clean(self) -> None:
        if not self.errors:
            document = reading(json_of, self.cleaned_data["file"].data)
            self.found = reading(read_calendar, document, self.cleaned_data["which"])
