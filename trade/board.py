"""Who has given orders this turn. Only Told is read, since reminders follow from it."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from campaign.models import Campaign, Character
from ships.models import AFLOAT, Ship
from trade.models import Call, Orders

OWING, GIVEN, PASSED = "Nothing yet", "Given", "Has none to give"
ALL_OUT, LAGGING = "All ships out", "On an earlier date"


class Row(NamedTuple):
    character: Character
    state: str
    orders: int


def board(campaign: Campaign) -> list[Row]:
    characters = list(campaign.characters.select_related("player"))
    waiting = campaign.orders.filter(status=Orders.Status.WAITING)
    given = Counter(waiting.values_list("character", flat=True))
    calls = campaign.calls.filter(last_day__gte=campaign.day)
    given.update(
        calls.filter(status=Call.Status.CHOSEN).values_list("orders__character", flat=True)
    )
    called = set(calls.filter(status=Call.Status.OPEN).values_list("orders__character", flat=True))
    ships = Ship.objects.filter(owner__in=characters, status__in=AFLOAT)
    places = {row[:2] for row in ships.values_list("owner", "status").annotate(Count("pk"))}

    def state(each: Character) -> str:
        if each.lags:
            return LAGGING
        if each.passed_at == campaign.revision and not given[each.pk]:
            return PASSED
        if each.pk in called:
            return OWING
        if given[each.pk]:
            return GIVEN
        is_idle = (each.pk, Ship.Status.IN_PORT) in places
        return ALL_OUT if (each.pk, Ship.Status.AT_SEA) in places and not is_idle else OWING

    return [Row(each, state(each), given[each.pk]) for each in characters]


def pass_turn(character: Character, has_passed: bool) -> None:
    revision = character.campaign.revision if has_passed else None
    Character.objects.filter(pk=character.pk).update(passed_at=revision)
