"""A character's ships, each with her present or last orders. Only Told is read."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict

from campaign.models import Character
from campaign.prepared import prepared
from ships.models import Ship, afloat
from trade.models import Commission, Orders


class Berth(NamedTuple):
    ship: Ship
    orders: Orders | None
    state: str
    again: QueryDict | None  # the answers that would give her last orders again


@prepared
def _latest(ships: list[int]) -> QuerySet[Commission]:
    return Commission.objects.filter(ship__in=ships, is_latest=True).select_related("orders")


def berths_of(character: Character, as_typed: Callable[[Orders, Ship], QueryDict]) -> list[Berth]:
    ships = afloat(character)
    latest = {each.ship_id: each.orders for each in _latest([ship.pk for ship in ships])}
    berths = []
    for ship in ships:
        orders, state, again = latest.get(ship.pk), "port", None
        if orders and (orders.is_open or ship.status == Ship.Status.AT_SEA):
            state = orders.state_on(character.today)
        if orders and state in ("port", "draft", "held") and not character.lags:
            again = as_typed(orders, ship)
        berths.append(Berth(ship, orders, state, again))
    return berths
