"""Offering, taking and reading stakes in another's venture."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import Request, character_played_by, played_by
from campaign.models import Character
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals
from trade.models import Stake, StakeOffer
from trade.models.told import OPEN
from trade.partners import accept_stake, withdraw_stake
from trade.stakes import still_staked


@prepared
def _offers(character: Character) -> QuerySet[StakeOffer]:
    offers = StakeOffer.objects.filter(character=character, orders__status__in=OPEN)
    return offers.select_related("orders__character")


@prepared
def _in_others(character: Character) -> QuerySet[Stake]:
    stakes = still_staked(character).exclude(orders__character=character)
    return stakes.select_related("orders__character")


def stakes_of(character: Character) -> dict[str, Any]:
    """For his home page."""
    return {
        "stake_offers": [] if character.lags else _offers(character),
        "stakes": [(each, each.orders.state_on(character.today)) for each in _in_others(character)],
    }


@require_POST
def answer(request: Request, offer_id: int) -> HttpResponse:
    offer = played_by(request.user, StakeOffer, offer_id)
    partner = offer.character
    if "accept" not in request.POST:
        offer.delete()
        return redirect(partner)
    with flashing_refusals(request):
        version, _, amount = request.POST["accept"].partition("/")
        offer.amount = forms.IntegerField().clean(amount)
        accept_stake(offer, forms.IntegerField().clean(version))
        messages.success(request, f"You have a stake of {partner.campaign.coins(offer.amount)}.")
    return redirect(partner)


@require_POST
def withdraw(request: Request, offer_id: int) -> HttpResponse:
    offer = played_by(request.user, StakeOffer, offer_id, via="orders__character")
    offer.delete()
    return redirect(offer.orders)


@require_POST
def leave(request: Request, character_id: int, orders_id: int) -> HttpResponse:
    partner = character_played_by(request.user, character_id)
    if stake := partner.stakes.filter(orders=orders_id).exclude(orders__character=partner).first():
        with flashing_refusals(request):
            withdraw_stake(stake, request.user)
    return redirect(partner)
