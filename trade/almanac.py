"""A character's own doings and news, by day. Only Told is read."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.closures import closures_known_on
from campaign.models import Character
from trade.models import Orders

MOST_OF_A_KIND = 300


class Happening(NamedTuple):
    day: int
    kind: str
    text: str
    link: str = ""


def happenings(character: Character, days: range) -> list[Happening]:
    return sorted(each for each in _near(character, days) if each.day in days)


def _near(character: Character, days: range) -> Iterator[Happening]:
    within, leaving = (days.start, days.stop - 1), [Orders.Status.SAILED, Orders.Status.WAITING]
    own = character.orders.filter(day__range=within, status__in=leaving).defer("body")
    unsettled = character.stakes.filter(settled_on=None, orders__status__in=leaving)
    expected = [stake.orders for stake in unsettled.select_related("orders")]
    for orders in {*own.order_by("day", "id")[:MOST_OF_A_KIND], *expected}:
        leaves = "left" if orders.status == Orders.Status.SAILED else "is ready to leave"
        yield Happening(orders.day, "departure", f"{orders} {leaves}", orders.get_absolute_url())
    for orders in expected:
        yield from _returns(orders)
    reports = character.reports.filter(day__range=within).only("day", "headline", "character")
    for report in reports[:MOST_OF_A_KIND]:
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
