"""One history of acts, orders and rolls, latest first. It is Truth, and for GMs alone."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from heapq import merge
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.addresses import url
from campaign.models import Act, Campaign
from campaign.models.acts import act_author
from campaign.prepared import Rows, prepared
from trade.models import LogPage, OrdersVersion
from trade.models.told import version_author
from trade.rules.dice import said
from trade.worlds import system_of

KINDS = {"orders": "Orders", "rolls": "Rolls", "set": "Dice that a GM set", "acts": "Acts of a GM"}


class Line(NamedTuple):
    at: datetime
    day: int
    title: str
    link: str
    text: str
    by: str


def _matching(words: Sequence[str], *fields: str) -> Iterator[Q]:
    for word in words:
        yield Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR)


@prepared
def _acts(campaign: Campaign, *words: str, set_dice: bool) -> QuerySet[Act]:
    of_kind = Q(kind=Act.Kind.ROLL) if set_dice else ~Q(kind=Act.Kind.ROLL)
    acts = Act.objects.filter(of_kind, *_matching(words, "text", "by__name"), campaign=campaign)
    return acts.select_related("by").order_by("-at")


@prepared
def _versions(campaign: Campaign, *words: str) -> Rows:
    said = "summary", "note", "by__name", "orders__title", "orders__character__name"
    versions = OrdersVersion.objects.filter(*_matching(words, *said), campaign=campaign)
    return versions.order_by("-at", "-id").values_list("at", "day", "orders", "status", *said)


@prepared
def _pages(campaign: Campaign, *words: str) -> Rows:
    names = "venture__orders__title", "venture__orders__character__name"
    pages = LogPage.objects.filter(act__campaign=campaign).exclude(rolls=[])
    pages = pages.filter(*_matching(words, *names, "venture__orders__summary"))
    of_act = "act__at", "act__day", "act__to_day", "act__by__name"
    return pages.order_by("-act__at", "id").values_list(*of_act, "venture", *names, "rolls")


def history(campaign: Campaign, words: str, kind: str, first: int, count: int) -> list[Line]:
    """Each of the words must be somewhere in a line: in its text, or in a name."""
    asked = dict.fromkeys(words.split())
    sources: dict[str, tuple[Callable[[int, int], list[Any]], Callable[[Any], Line]]] = {
        "acts": (_acts.sliced(campaign, *asked, set_dice=False), _of_act),
        "set": (_acts.sliced(campaign, *asked, set_dice=True), _of_act),
        "orders": (_versions.sliced(campaign, *asked), _of_version),
        "rolls": (_pages.sliced(campaign, *asked), partial(_of_page, campaign)),
    }
    found = [
        map(line, fetch(0, first + count))
        for name, (fetch, line) in sources.items()
        if kind in ("", name)
    ]
    return list(islice(merge(*found, key=lambda each: each.at, reverse=True), first, first + count))


def _of_act(act: Act) -> Line:
    return Line(act.at, act.day, str(act), act.get_absolute_url(), "", act.author)


def _of_version(row: tuple[Any, ...]) -> Line:
    at, day, orders, status, summary, note, by, name, owner = row
    title, link = f"Orders for {name}, of {owner}: {status}", url("orders", orders)
    return Line(at, day, title, link, f"{summary} {note}", version_author(by, note))


def _of_page(campaign: Campaign, row: tuple[Any, ...]) -> Line:
    at, day, to_day, by, venture, name, owner, rolls = row
    label_of, link = system_of(campaign).setting.die_label, url("venture", campaign.pk, venture)
    text = "; ".join(said(each, label_of) for each in rolls)
    return Line(at, day, f"Rolls for {name}, of {owner}", link, text, act_author(by, to_day))
