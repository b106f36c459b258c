"""A character's own doings and news, by day. Only Told is read."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.closures import closures_known_on
from campaign.models import Character, Report
from campaign.prepared import prepared
from trade.models import Orders
from trade.stakes import unsettled_stakes

MOST_OF_A_KIND = 300
LEAVING = [Orders.Status.SAILED, Orders.Status.WAITING]


class Happening(NamedTuple):
    day: int
    kind: str
    text: str
    link: str = ""


def happenings(character: Character, days: range) -> list[Happening]:
    return sorted(each for each in _near(character, days) if each.day in days)


@prepared
def _given(character: Character, first: int, last: int) -> QuerySet[Orders]:
    own = Orders.objects.filter(character=character, day__range=(first, last), status__in=LEAVING)
    return own.defer("body").order_by("day", "id")[:MOST_OF_A_KIND]


@prepared
def _news(character: Character, first: int, last: int) -> QuerySet[Report]:
    reports = Report.objects.filter(character=character, day__range=(first, last))
    return reports.only("day", "headline")[:MOST_OF_A_KIND]


def _near(character: Character, days: range) -> Iterator[Happening]:
    expected = [
        each.orders for each in unsettled_stakes(character) if each.orders.status in LEAVING
    ]
    for orders in {*_given(character, days[0], days[-1]), *expected}:
        leaves = "left" if orders.status == Orders.Status.SAILED else "is ready to leave"
        yield Happening(orders.day, "departure", f"{orders} {leaves}", orders.get_absolute_url())
    for orders in expected:
        yield from _returns(orders)
    for report in _news(character, days[0], days[-1]):
        yield Happening(report.day, "news", report.headline, report.get_absolute_url())
    for closure in closures_known_on(character.campaign, character.today):
        yield Happening(closure.first_day, "closure", f"{closure.port} closes")
        yield Happening(closure.last_day + 1, "closure", f"{closure.port} opens")


def _returns(orders: Orders) -> Iterator[Happening]:
    link = orders.get_absolute_url()
    if orders.earliest == orders.latest:
        yield Happening(orders.latest, "return", f"{orders} is due home", link)
    elif orders.earliest > orders.day:  # or her owner decides as he goes
        yield Happening(orders.earliest, "return", f"{orders} could first be home", link)
        yield Happening(orders.latest, "return", f"{orders} is due home at the latest", link)
