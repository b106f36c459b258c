"""A Sea Trade player's ships and sailing orders. Only Told is read."""

from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.access import Request, played_by
from campaign.chart import Drawing
from campaign.models import Character
from ships.models import AFLOAT, Ship
from trade.forms.dragon import SailingForm, as_typed
from trade.models import Commission, Orders
from trade.orders import latest_orders
from trade.views.writing import only_under, write_orders


class Berth(NamedTuple):
    ship: Ship
    orders: Orders | None
    state: str
    again: QueryDict | None  # the answers that would give her last orders again


def holdings(character: Character) -> dict[str, Any]:
    ships = character.ships.filter(status__in=AFLOAT)
    commissions = Commission.objects.filter(ship__in=ships, is_latest=True).select_related("orders")
    latest = {commission.ship_id: commission.orders for commission in commissions}
    berths = []
    for ship in ships.select_related("type", "port"):
        orders, state, again = latest.get(ship.pk), "port", None
        if orders and (orders.is_open or ship.status == Ship.Status.AT_SEA):
            state = orders.state_on(character.today)
        if orders and state in ("port", "draft") and not character.lags:
            again = as_typed(orders, ship)
        berths.append(Berth(ship, orders, state, again))
    return {"berths": berths}


def change(request: Request, orders: Orders) -> HttpResponse:
    commission = orders.commissions.first()
    return redirect("give_orders", commission.ship_id) if commission else redirect(orders)


def give_orders(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship.objects.select_related("type", "port"), ship_id, "owner")
    campaign, last = ship.owner.campaign, latest_orders(ship)
    only_under(campaign, "dragon")
    if request.method == "POST":
        form = SailingForm(ship, request.POST)
    elif last and ship.status != Ship.Status.IN_PORT:
        return redirect(last)
    else:
        form = SailingForm(ship, as_typed(last, ship) if last else None)
    drawing = Drawing(campaign, home=ship.port_id, stops=form.stops_so_far)
    standing = last if last and last.is_open else None
    return write_orders(request, form, standing, {"ship": ship, "drawing": drawing})
