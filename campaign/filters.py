"""Dates, money and other figures, as templates show them."""

from collections.abc import Callable, Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from django.forms import BaseForm
from markupsafe import Markup, escape

from campaign.models import Campaign, Schedule, User

F = TypeVar("F", bound=Callable[..., object])
ALL: dict[str, Callable[..., object]] = {}


def _filter(function: F) -> F:
    ALL[function.__name__] = function
    return function


@_filter
def dated(day: int, campaign: Campaign) -> str:
    return campaign.date(day)


@_filter
def weekday(day: int, campaign: Campaign) -> str:
    return campaign.reckoning.date(day).weekday or "A festival"


@_filter
def initials(weekday: str) -> str:
    return weekday if len(weekday) <= 4 else weekday[:3]


@_filter
def season(day: int, campaign: Campaign) -> str:
    return campaign.reckoning.month_of(day).season


@_filter
def coins(amount: float, campaign: Campaign) -> str:
    return campaign.coins(amount)


@_filter
def figure(amount: float) -> str:
    return f"{round(amount):,}".replace("-", "−")


@_filter
def signed(amount: float) -> str:
    return ("+" if round(amount) > 0 else "") + figure(amount)


@_filter
def brief(amount: int) -> str:
    """Short enough for an axis: +2.5k."""
    return "+" * (amount > 0) + short(amount)


@_filter
def short(amount: int) -> str:
    """For an axis: 250k."""
    size, mark = next(
        each
        for each in [(10**9, "bn"), (10**6, "m"), (1000, "k"), (0, "")]
        if abs(amount) >= each[0]
    )
    return f"{amount / (size or 1):g}{mark}".replace("-", "−")


@_filter
def deadline(schedule: Schedule, user: User) -> str:
    return schedule.deadline_in(user.time_zone)


@_filter
def tone(amount: float) -> str:
    return "debit" if round(amount) < 0 else "credit"


@_filter
def percent(chance: float) -> str:
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


@_filter
def exactly(value: Fraction) -> str:
    return f"{float(value):.4g}"


@_filter
def spaced(key: str) -> str:
    return key.replace("_", " ")


@_filter
def cut_to(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


@_filter
def moment(at: datetime, format: str, zone: str = "") -> str:
    return at.astimezone(ZoneInfo(zone or "UTC")).strftime(format).removeprefix("0")


@_filter
def faults(form: BaseForm) -> list[str]:
    return [str(error) for errors in form.errors.values() for error in errors]


@_filter
def as_attributes(attrs: Mapping[str, Any]) -> Markup:
    return Markup(
        "".join(
            f" {name}" if value is True else f' {name}="{escape(value)}"'
            for name, value in attrs.items()
            if value is not False and value is not None
        )
    )
