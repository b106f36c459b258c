"""What characters are worth, day by day, as far as they know. Only Told is read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum

from campaign.models import Character, PurseEntry
from campaign.prepared import Rows, prepared
from ships.models import AFLOAT, GONE, Ship
from trade.models import Stake

MOST_POINTS = 60
LAID_OUT = [PurseEntry.Kind.STAKE, PurseEntry.Kind.HULL]  # still his, at cost


class Point(NamedTuple):
    day: int
    purse: int
    fortune: int  # the purse, with hulls and ventures at cost


@prepared
def _results_back(characters: list[int], *, count: int) -> QuerySet[Character, Any]:
    told = Stake.objects.filter(character=OuterRef("pk"), settled_on__gte=0).order_by("-settled_on")
    day = Subquery(told.values("settled_on")[count : count + 1])
    return Character.objects.filter(pk__in=characters).values_list(day, flat=True)


def lately(characters: Sequence[Character], results: int) -> int:
    """The day since which the busiest of them has had that many results, or else the first day."""
    days = _results_back([each.pk for each in characters], count=results)
    return max(filter(None, days), default=0)


@prepared
def _booked(characters: list[int], since: int) -> Rows:
    entries = PurseEntry.objects.filter(character__in=characters, day__gt=since)
    laid_out = Sum("amount", filter=Q(kind__in=LAID_OUT), default=0)
    return entries.values_list("day").annotate(Sum("amount"), laid_out=laid_out)


@prepared
def _settled(characters: list[int], since: int) -> Rows:
    stakes = Stake.objects.filter(character__in=characters, settled_on__gt=since)
    return stakes.order_by().values_list("settled_on").annotate(Sum("amount"))


@prepared
def _gone(owners: list[int], since: int) -> Rows:
    gone = Ship.objects.filter(owner__in=owners, status__in=GONE, gone_on__gt=since)
    return gone.order_by().values_list("gone_on").annotate(Sum("paid"))


def fortune_of(worth: Mapping[Character, int], today: int, since: int = 0) -> list[Point]:
    """Theirs together, on a few evenly spaced days. It is reckoned back from today's."""
    ids, step = [each.pk for each in worth], (today - since) // MOST_POINTS + 1
    to_purse, to_fortune = Counter[int](), Counter[int]()  # by how many steps ago
    for day, amount, laid_out in _booked(ids, since):
        to_purse[(today - day) // step] += int(amount)
        to_fortune[(today - day) // step] += int(amount - laid_out)
    for day, cost in _settled(ids, since) + _gone(ids, since):
        to_fortune[(today - day) // step] -= int(cost)
    purse, fortune = sum(each.purse for each in worth), sum(worth.values())
    points = []
    for ago, day in enumerate([*range(today, since, -step), since]):
        points.append(Point(day, purse, fortune))
        purse, fortune = purse - to_purse[ago], fortune - to_fortune[ago]
    return points[::-1]


@prepared
def _staked(characters: list[int]) -> Rows:
    stakes = Stake.objects.filter(character__in=characters, settled_on=None)
    return stakes.order_by().values_list("character").annotate(Sum("amount"))


@prepared
def _afloat(owners: list[int]) -> Rows:
    ships = Ship.objects.filter(owner__in=owners, status__in=AFLOAT)
    return ships.order_by().values_list("owner").annotate(Sum("paid"))


def fortunes_today(characters: Sequence[Character]) -> dict[Character, int]:
    worth = {each.pk: each.purse for each in characters}
    for character, cost in _staked(list(worth)) + _afloat(list(worth)):
        worth[character] += int(cost)
    return {each: worth[each.pk] for each in characters}
