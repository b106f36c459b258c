"""Fields that read what people type."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError

from campaign.models import Campaign
from campaign.numbers import read_fraction, read_whole

T = TypeVar("T")

FURTHEST_DAYS = 36_500


def reading(read: Callable[..., T], *args: Any) -> T:
    """Call one of the readers, whose ValueErrors are written for the user."""
    try:
        return read(*args)
    except ValueError as error:
        raise ValidationError(str(error)) from error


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
        return " ".join((super().to_python(value) or "").split())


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

    def __init__(self, *, unit: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit = unit

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        text = "" if value is None else str(value).strip()
        return reading(read_fraction, text, self.unit) if text else None


class DayField(forms.Field):
    """A date in the campaign's calendar. A year left out is the nearest one."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "maxlength": 100})
    campaign: Campaign

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()[:100]
        if not text:
            return None
        campaign = self.campaign
        day = reading(campaign.reckoning.read, text, campaign.day)
        if day < 0:
            raise ValidationError(f"The campaign began on {campaign.date(0)}.")
        if day > campaign.day + FURTHEST_DAYS:
            raise ValidationError(f"That is more than {FURTHEST_DAYS:,} days from today.")
        return day

    def prepare_value(self, value: Any) -> Any:
        return self.campaign.date(value) if isinstance(value, int) else value
