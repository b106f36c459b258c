"""One history of acts, orders and rolls, latest first. It is Truth, and for GMs alone."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from heapq import merge
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.models import Act, Campaign
from trade.models import LogPage, OrdersVersion
from trade.rules.dice import Label, said
from trade.worlds import system_of

KINDS = {"orders": "Orders", "rolls": "Rolls", "set": "Dice that a GM set", "acts": "Acts of a GM"}


class Line(NamedTuple):
    at: datetime
    day: int
    title: str
    link: str
    text: str
    by: str


def history(campaign: Campaign, words: str, kind: str, first: int, count: int) -> list[Line]:
    """Each of the words must be somewhere in a line: in its text, or in a name."""
    acts = campaign.acts.select_related("by").order_by("-at")
    versions = campaign.versions.select_related("by", "orders__character").order_by("-at", "-id")
    pages = (
        LogPage.objects.filter(act__campaign=campaign).exclude(rolls=[]).order_by("-act__at", "id")
    )
    pages = pages.select_related("act__by", "venture__orders__character")
    of_act, of_orders = ["text", "by__name"], ["title", "character__name"]
    sources: dict[str, tuple[QuerySet[Any], list[str], Callable[[Any], Line]]] = {
        "acts": (acts.exclude(kind=Act.Kind.ROLL), of_act, _of_act),
        "set": (acts.filter(kind=Act.Kind.ROLL), of_act, _of_act),
        "orders": (
            versions.defer("body", "quote", "orders__body"),
            ["summary", "note", "by__name", *(f"orders__{name}" for name in of_orders)],
            _of_version,
        ),
        "rolls": (
            pages.defer(
                "entries",
                "venture__state",
                "venture__ending",
                "venture__orders__body",
            ),
            [f"venture__orders__{name}" for name in [*of_orders, "summary"]],
            partial(_of_page, system_of(campaign).setting.die_label),
        ),
    }
    found: list[Iterable[Line]] = [
        map(line, rows.filter(*_matching(words, fields))[: first + count])
        for name, (rows, fields, line) in sources.items()
        if kind in ("", name)
    ]
    return list(islice(merge(*found, key=lambda each: each.at, reverse=True), first, first + count))


def _matching(words: str, fields: list[str]) -> Iterator[Q]:
    for word in words.split():
        yield Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR)


def _of_act(act: Act) -> Line:
    return Line(act.at, act.day, str(act), act.get_absolute_url(), "", act.author)


def _of_version(version: OrdersVersion) -> Line:
    orders = version.orders
    title = f"Orders for {orders}, of {orders.character}: {version.get_status_display().lower()}"
    text = f"{version.summary} {version.note}"
    return Line(version.at, version.day, title, orders.get_absolute_url(), text, version.author)


def _of_page(label_of: Label, page: LogPage) -> Line:
    orders, act = page.venture.orders, page.act
    title, text = (
        f"Rolls for {orders}, of {orders.character}",
        "; ".join(said(each, label_of) for each in page.rolls),
    )
    return Line(act.at, act.day, title, page.venture.get_absolute_url(), text, act.author)
