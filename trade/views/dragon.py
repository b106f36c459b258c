"""A Sea Trade player's ships and sailing orders. Only Told is read."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.access import Request, played_by
from campaign.chart import Drawing
from campaign.models import Character
from ships.models import Ship
from trade.forms.dragon import SailingForm, as_typed
from trade.models import Orders
from trade.orders import latest_orders
from trade.views.berths import berths_of
from trade.views.writing import only_under, write_orders


def holdings(character: Character) -> dict[str, Any]:
    return {"berths": berths_of(character, as_typed)}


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
