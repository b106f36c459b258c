"""The gazette: what has changed in the Roman world, in words."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Condition
from campaign.models.map import FROM_THE_START
from campaign.prepared import prepared
from trade.rules.imperium.areas import news_of
from trade.worlds import terms_of


class Item(NamedTuple):
    condition: Condition
    news: str


@prepared
def gazette_up_to(campaign: Campaign, day: int) -> QuerySet[Condition]:
    changes = Condition.objects.filter(
        campaign=campaign, day__gt=FROM_THE_START, day__lte=day, port__revealed_on__lte=day
    )
    return changes.select_related("port").order_by("-day", "port__position")


def items_of(campaign: Campaign, conditions: Iterable[Condition]) -> list[Item]:
    terms = terms_of(campaign)
    items = (
        Item(each, " ".join(news_of(each.was, each.facts, campaign.reckoning, terms)))
        for each in conditions
    )
    return [item for item in items if item.news]


def latest_items(campaign: Campaign, day: int, most: int) -> list[Item]:
    return items_of(campaign, gazette_up_to.sliced(campaign, day)(0, most))
