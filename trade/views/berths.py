"""A character's ships, each with her present or last orders. Only Told is read."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import QueryDict

from campaign.models import Character
from ships.models import AFLOAT, Ship
from trade.models import Commission, Orders


class Berth(NamedTuple):
    ship: Ship
    orders: Orders | None
    state: str
    again: QueryDict | None  # the answers that would give her last orders again


def berths_of(character: Character, as_typed: Callable[[Orders, Ship], QueryDict]) -> list[Berth]:
    ships = character.ships.filter(status__in=AFLOAT)
    commissions = Commission.objects.filter(ship__in=ships, is_latest=True).select_related("orders")
    latest = {commission.ship_id: commission.orders for commission in commissions}
    berths = []
    for ship in ships.select_related("type", "port"):
        orders, state, again = latest.get(ship.pk), "port", None
        if orders and (orders.is_open or ship.status == Ship.Status.AT_SEA):
            state = orders.state_on(character.today)
        if orders and state in ("port", "draft", "held") and not character.lags:
            again = as_typed(orders, ship)
        berths.append(Berth(ship, orders, state, again))
    return berths
