"""Selling ships. Only Told is read."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, character_played_by, played_by
from campaign.refusals import flashing_refusals
from ships.models import Ship
from trade.selling import offers_for, sell_ship
from trade.worlds import system_of


def fleet(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    if system_of(character.campaign).sale_price is None:
        raise Http404
    context = {
        "campaign": character.campaign,
        "character": character,
        "offers": offers_for(character),
    }
    return render(request, "trade/fleet.html", context)


@require_POST
def sell(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship, ship_id, via="owner")
    campaign = ship.owner.campaign
    if system_of(campaign).sale_price is None:
        raise Http404
    with flashing_refusals(request):
        price = forms.IntegerField().clean(request.POST.get("price", 0))
        sell_ship(ship, request.user, price)
        messages.success(request, f"{ship} is sold for {campaign.coins(price)}.")
    return redirect("fleet", ship.owner_id)
