"""What characters are worth, day by day, as far as they know. Only Told is read."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F, Q, Sum

from campaign.models import Character, PurseEntry
from ships.models import AFLOAT, Ship
from trade.models import Stake

MOST_POINTS = 60
LAID_OUT = [PurseEntry.Kind.STAKE, PurseEntry.Kind.HULL]  # still his, at cost


class Point(NamedTuple):
    day: int
    purse: int
    fortune: int  # the purse, with hulls and ventures at cost


def fortune_of(characters: Sequence[Character], today: int) -> list[Point]:
    """Theirs together, at the end of each of a few even spans."""
    step = today // MOST_POINTS + 1
    entries = PurseEntry.objects.filter(character__in=characters).values(span=F("day") / step)
    purse, out = Counter[int](), Counter[int]()
    for span, whole, laid_out in entries.annotate(
        whole=Sum("amount"), laid_out=Sum("amount", filter=Q(kind__in=LAID_OUT), default=0)
    ).values_list("span", "whole", "laid_out"):
        purse[span], out[span] = int(whole), -int(laid_out)
    settled = Stake.objects.filter(character__in=characters, settled_on__gte=0)
    gone = Ship.objects.filter(owner__in=characters, gone_on__gte=0)
    for rows, day, amount in (settled, "settled_on", "amount"), (gone, "gone_on", "paid"):
        sums = rows.order_by().values(span=F(day) / step).annotate(cost=Sum(amount))
        out.subtract({row["span"]: int(row["cost"]) for row in sums})
    spans = range(today // step + 1)
    purses, outs = (accumulate([flow[span] for span in spans]) for flow in (purse, out))
    return [
        Point(min((span + 1) * step - 1, today), in_purse, in_purse + laid_out)
        for span, in_purse, laid_out in zip(spans, purses, outs, strict=True)
    ]


def fortunes_today(characters: Sequence[Character]) -> dict[int, int]:
    worth = Counter({each.pk: each.purse for each in characters})
    stakes = Stake.objects.filter(character__in=characters, settled_on=None).values_list(
        "character"
    )
    ships = Ship.objects.filter(owner__in=characters, status__in=AFLOAT).values_list("owner")
    for sums in stakes.order_by().annotate(Sum("amount")), ships.order_by().annotate(Sum("paid")):
        worth.update({character: int(cost) for character, cost in sums})
    return worth
