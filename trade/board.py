"""Who has given orders this turn. Only Told is read, since reminders follow from it."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Character
from campaign.models.characters import with_players
from campaign.prepared import prepared
from ships.models import AFLOAT, Ship
from trade.models import Call, Orders

OWING, GIVEN, PASSED = "Nothing yet", "Given", "Has none to give"
ALL_OUT, LAGGING = "All ships out", "On an earlier date"


class Row(NamedTuple):
    character: Character
    state: str
    orders: int


@prepared
def _waiting(campaign: Campaign) -> QuerySet[Orders, int]:
    waiting = Orders.objects.filter(campaign=campaign, status=Orders.Status.WAITING)
    return waiting.values_list("character", flat=True)


@prepared
def _calls(campaign: Campaign, day: int) -> QuerySet[Call, tuple[Any, ...]]:
    current = Call.objects.filter(campaign=campaign, last_day__gte=day)
    return current.values_list("orders__character", "status")


@prepared
def _places(campaign: Campaign) -> QuerySet[Ship, tuple[int, str]]:
    ships = Ship.objects.filter(owner__campaign=campaign, status__in=AFLOAT)
    return ships.order_by().values_list("owner", "status").distinct()


def board(campaign: Campaign) -> list[Row]:
    calls, places = _calls(campaign, campaign.day), set(_places(campaign))
    given = Counter(_waiting(campaign))
    given.update(owner for owner, status in calls if status == Call.Status.CHOSEN)
    called = {owner for owner, status in calls if status == Call.Status.OPEN}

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

    return [Row(each, state(each), given[each.pk]) for each in with_players(campaign)]


def pass_turn(character: Character, has_passed: bool) -> None:
    revision = character.campaign.revision if has_passed else None
    Character.objects.filter(pk=character.pk).update(passed_at=revision)
