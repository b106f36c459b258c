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
from trade.worlds import world_known_on


def holdings(character: Character) -> dict[str, Any]:
    return {"berths": berths_of(character, as_typed)}


def change(request: Request, orders: Orders) -> HttpResponse:
    commission = orders.commissions.first()
    return redirect("give_orders", commission.ship_id) if commission else redirect(orders)


def give_orders(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship, ship_id, "type", "port", via="owner")
    campaign, last = ship.owner.campaign, latest_orders(ship)
    only_under(campaign, "dragon")
    if request.method != "POST" and last and ship.status != Ship.Status.IN_PORT:
        return redirect(last)
    world = world_known_on(campaign, ship.owner.today)
    typed = request.POST if request.method == "POST" else as_typed(last, ship) if last else None
    form = SailingForm(ship, world, typed)
    drawing = Drawing(
        campaign,
        ship.owner.today,
        home=ship.port_id,
        legs=form.legs_so_far,
        is_overland=ship.type.travels == "road",
    )
    standing = last if last and last.is_open else None
    return write_orders(
        request,
        form,
        standing,
        {"ship": ship, "drawing": drawing, "is_caravan": drawing.is_overland},
        world,
    )
