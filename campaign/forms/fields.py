"""Fields that read what people type."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Self, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model

from campaign.calendars.dates import read_date
from campaign.models import Campaign
from campaign.numbers import read_fraction, read_whole
from campaign.readers.files import tidied
from campaign.timetable import read_zone

T = TypeVar("T")

FURTHEST_DAYS = 36_500


def reading(read: Callable[..., T], *args: Any) -> T:
    """Call one of the readers, whose ValueErrors are written for the user."""
    try:
        return read(*args)
    except ValueError as error:
        raise ValidationError(str(error).splitlines()) from error


def offer(field: forms.Field, choices: Iterable[Any]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def class_fields(campaign: Campaign) -> dict[str, forms.Field]:
    """A character's social class, if the campaign's rules know of any."""
    choices = [(name, name.capitalize()) for name in campaign.classes]
    return {"social_class": forms.ChoiceField(choices=choices, label="Class")} if choices else {}


class LineField(forms.CharField):
    """A name, or another single line, with its spacing tidied."""

    def to_python(self, value: Any) -> str:
        return tidied(super().to_python(value) or "")


class RowField(forms.ChoiceField):
    """One of some rows that are already read. A CampaignForm offers it those of `rows_in`."""

    default_error_messages = {"invalid_choice": "That is not one of the choices any more."}

    def __init__(
        self,
        rows_in: Callable[[Campaign], Iterable[Model]] | None = None,
        blank: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.rows_in, self.blank = rows_in, blank
        self.rows: dict[str, Model] = {}

    def offer(self, rows: Iterable[Model], label: Callable[[Any], str] = str) -> Self:
        self.rows = {str(row.pk): row for row in rows}
        listed = [(key, label(row)) for key, row in self.rows.items()]
        self.choices = listed if self.blank is None else [("", self.blank), *listed]
        return self

    def clean(self, value: Any) -> Model | None:
        return self.rows.get(super().clean(value))


class WholeField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {
        "min_value": "The least is %(limit_value)s.",
        "max_value": "The most is %(limit_value)s.",
    }

    def __init__(self, *, unit: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit = unit

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        return reading(read_whole, text, self.unit) if text else None

    def prepare_value(self, value: Any) -> Any:
        return f"{value:,}" if isinstance(value, int) else value


class FractionField(forms.DecimalField):
    widget = forms.TextInput(attrs={"autocomplete": "off"})
    default_error_messages = WholeField.default_error_messages

    def __init__(self, *, unit: str = "", decimals: int = 2, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit, self.decimals = unit, decimals

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        text = "" if value is None else str(value).strip()
        return reading(read_fraction, text, self.unit, self.decimals) if text else None


class DayField(forms.Field):
    """A date in the campaign's calendar. A year left out is the nearest one."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "maxlength": 100})
    campaign: Campaign

    def __init__(self, *, before_the_start: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.before_the_start = before_the_start

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()[:100]
        if not text:
            return None
        campaign = self.campaign
        day = reading(read_date, campaign.reckoning, text, campaign.day)
        if day < 0 and not self.before_the_start:
            raise ValidationError(f"The campaign began on {campaign.date(0)}.")
        if abs(day - campaign.day) > FURTHEST_DAYS:
            raise ValidationError(f"That is more than {FURTHEST_DAYS:,} days from today.")
        return day

    def prepare_value(self, value: Any) -> Any:
        return self.campaign.date(value) if isinstance(value, int) else value


def read_port(text: str, names: Mapping[int, str]) -> int:
    """By its id, its name in any case and with or without accents, or a start of no other's."""
    if text.isdecimal() and len(text) < 20 and int(text) in names:
        return int(text)
    name, wanted = " ".join(text.split()), _plain(text)
    found = [pk for pk, each in names.items() if each == name]
    if not found:
        plain = {pk: _plain(each) for pk, each in names.items()}
        found = [pk for pk, each in plain.items() if each == wanted] or [
            pk for pk, each in plain.items() if each.startswith(wanted)
        ]
    if len(found) > 1:
        raise ValidationError(f"{name[:60]} could be {' or '.join(names[pk] for pk in found[:4])}.")
    if not found:
        what = "That port" if name.isdecimal() else name[:60]
        raise ValidationError(f"{what} is not on the chart.")
    return found[0]


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(name.replace("’", "'").casefold().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class PortField(LineField):
    """A port's name, typed with the help of the page's list of them."""

    widget = forms.TextInput(attrs={"list": "ports", "autocomplete": "off"})
    names: Mapping[int, str] = {}

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        return read_port(text, self.names) if text else None


class ZoneField(LineField):
    widget = forms.TextInput(attrs={"list": "zones", "autocomplete": "off", "data-zone": True})

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)[:100]
        return text and reading(read_zone, text)
