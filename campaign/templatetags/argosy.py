"""Filters for dates and money, and the few tags that every page may use."""

from collections.abc import Iterable
from fractions import Fraction

from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from campaign.models import Campaign, Invitation, Schedule, User
from campaign.timetable import zone_names

register = template.Library()


@register.filter
def dated(day: int, campaign: Campaign) -> str:
    return campaign.date(day)


@register.filter
def weekday(day: int, campaign: Campaign) -> str:
    return campaign.reckoning.date(day).weekday or "A festival"


@register.filter
def initials(weekday: str) -> str:
    return weekday if len(weekday) <= 4 else weekday[:3]


@register.filter
def season(day: int, campaign: Campaign) -> str:
    return campaign.reckoning.month_of(day).season


@register.filter
def coins(amount: float, campaign: Campaign) -> str:
    return campaign.coins(amount)


@register.filter
def figure(amount: float) -> str:
    return f"{round(amount):,}".replace("-", "−")


@register.filter
def signed(amount: float) -> str:
    return ("+" if round(amount) > 0 else "") + figure(amount)


@register.filter
def brief(amount: int) -> str:
    """Short enough for an axis: +2.5k."""
    return "+" * (amount > 0) + short(amount)


@register.filter
def short(amount: int) -> str:
    """For an axis: 250k."""
    size, mark = next(
        each
        for each in [(10**9, "bn"), (10**6, "m"), (1000, "k"), (0, "")]
        if abs(amount) >= each[0]
    )
    return f"{amount / (size or 1):g}{mark}".replace("-", "−")


@register.filter
def deadline(schedule: Schedule, user: User) -> str:
    return schedule.deadline_in(user.time_zone)


@register.filter
def tone(amount: float) -> str:
    return "debit" if round(amount) < 0 else "credit"


@register.filter
def percent(chance: float) -> str:
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


@register.filter
def exactly(value: Fraction) -> str:
    return f"{float(value):.4g}"


@register.filter
def spaced(key: str) -> str:
    return key.replace("_", " ")


@register.simple_tag
def mail_is_on() -> bool:
    return settings.MAIL_IS_ON


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, view: str, pk: int) -> str:
    address = reverse(view, args=[pk])
    current = ' aria-current="page"' if address == context.request.path else ""
    return format_html('<a href="{}"{}>{}</a>', address, mark_safe(current), label)


@register.simple_tag(takes_context=True)
def link_to(context: template.RequestContext, invitation: Invitation) -> str:
    """An address to pass on, under the name by which the GM reached this server."""
    return context.request.build_absolute_uri(invitation.get_absolute_url())


@register.simple_tag
def port_list(ports: Iterable[tuple[object, str]]) -> str:
    """Suggestions for the page's fields that take a port's name. There may be thousands."""
    options = format_html_join("", '<option data-port="{}" value="{}">', ports)
    return format_html('<datalist id="ports">{}</datalist>', options)


@register.simple_tag
def zone_list() -> str:
    options = format_html_join("", '<option value="{}">', ((name,) for name in zone_names()))
    return format_html('<datalist id="zones">{}</datalist>', options)


register.filter("as_attributes", flatatt)
