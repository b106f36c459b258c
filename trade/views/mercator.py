"""A Mercator player's ships and voyages. Only Told and public facts are read."""

from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.access import Request, character_played_by, played_by
from campaign.chart import Drawing
from campaign.models import Character
from campaign.prepared import prepared
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.forms.mercator import VoyageForm, as_typed
from trade.mercator.calls import open_calls
from trade.models import Call, Orders, Stake
from trade.orders import latest_orders
from trade.rules.mercator.orders import Vessel, vessel_of
from trade.stakes import still_staked
from trade.underway import hull_of
from trade.views.berths import berths_of
from trade.views.writing import is_giving, only_under, write_orders
from trade.worlds import terms_of, world_known_on


class Berth(NamedTuple):
    ship: Ship
    orders: Orders | None
    state: str
    again: QueryDict | None
    vessel: Vessel
    wages: int
    call: Call | None


@prepared
def _without_ships(owner: Character) -> QuerySet[Stake]:
    return still_staked(owner).filter(orders__character=owner, orders__commissions=None)


def holdings(character: Character) -> dict[str, Any]:
    calls = {} if character.lags else {call.orders_id: call for call in open_calls(character)}
    terms = terms_of(character.campaign)
    berths = [
        Berth(
            *berth,
            vessel := vessel_of(hull_of(berth.ship)),
            vessel.crew.monthly(terms),
            calls.get(berth.orders.pk) if berth.orders else None,
        )
        for berth in berths_of(character, lambda orders, ship: as_typed(character, orders))
    ]
    sent = [stake.orders for stake in _without_ships(character)]
    return {
        "berths": berths,
        "awaiting": [each for each in berths if each.call and not each.call.choice],
        "sent": [(orders, orders.state_on(character.today)) for orders in sent],
    }


def change(request: Request, orders: Orders) -> HttpResponse:
    if commission := orders.commissions.first():
        return redirect("plan_voyage", commission.ship_id)
    return _write(request, orders.character, None, orders)


def plan_voyage(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship, ship_id, "type", "port", via="owner")
    only_under(ship.owner.campaign, "mercator")
    last = latest_orders(ship)
    if request.method != "POST" and last and ship.status != Ship.Status.IN_PORT:
        return redirect(last)
    return _write(request, ship.owner, ship, last)


def send_goods(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    only_under(character.campaign, "mercator")
    return _write(request, character, None, None)


def _write(
    request: Request, owner: Character, ship: Ship | None, last: Orders | None
) -> HttpResponse:
    world = world_known_on(owner.campaign, owner.today)
    is_aboard = ship is not None and spot_of(owner).aboard == ship.pk
    typed = request.POST if request.method == "POST" else as_typed(owner, last, is_aboard)
    form = VoyageForm(owner, ship, world, typed)
    context = {
        "ship": ship,
        "is_aboard": is_aboard,
        "is_giving": is_giving(request),
        "drawing": Drawing(
            owner.campaign,
            owner.today,
            home=form.start,
            legs=list(pairwise([form.start, *form.route])),
            returns=False,
        ),
        "terms": world.terms,
    }
    return write_orders(request, form, last if last and last.is_open else None, context, world)
