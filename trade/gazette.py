"""The gazette: what has changed in the Roman world, in words."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Condition
from campaign.models.map import FROM_THE_START
from trade.rules.imperium.areas import news_of


class Item(NamedTuple):
    condition: Condition
    news: str


def gazette_up_to(campaign: Campaign, day: int) -> QuerySet[Condition]:
    changes = campaign.conditions.filter(day__gt=FROM_THE_START, day__lte=day)
    return changes.select_related("port").order_by("-day", "port__position")


def items_of(conditions: list[Condition]) -> list[Item]:
    items = (
        Item(each, " ".join(news_of(each.was, each.facts, each.campaign.reckoning)))
        for each in conditions
    )
    return [item for item in items if item.news]
