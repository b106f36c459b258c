"""Paying another character, and selling him a ship. Only Told is read."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, character_played_by, played_by
from campaign.forms.base import OnceForm
from campaign.forms.fields import LineField, RowField, WholeField
from campaign.ledger import MOST_COINS
from campaign.models import Character
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals
from ships.models import in_port
from ships.shipyard import stigma_of
from trade.dealing import buy_offered_ship, offer_ship, pay
from trade.forms.orders import WithAnotherForm
from trade.models import ShipOffer


class DealForm(WithAnotherForm):
    """The template fills in `seen` afresh, so that what was refused can be sent again."""

    def __init__(self, owner: Character, data: Any, **more: Any) -> None:
        super().__init__(owner, data, **more)
        self.seen = f"{owner.today}.{owner.campaign.undos}"

    def clean(self) -> None:
        if self.data.get("seen") != self.seen:
            raise forms.ValidationError(
                "The clock moved while you were writing. Look at your ledger, and send it again "
                "if you still mean to."
            )


class PaymentForm(OnceForm, DealForm):
    amount = WholeField(min_value=1, max_value=MOST_COINS)
    why = LineField(max_length=120, required=False, label="What for")


class ShipSaleForm(DealForm):
    price = WholeField(min_value=0, max_value=MOST_COINS)

    def __init__(self, owner: Character, data: Any) -> None:
        super().__init__(owner, data, prefix="sale")
        self.ships = in_port(owner)
        self.fields["ship"] = RowField().offer(self.ships)
        self.order_fields(["ship"])


@prepared
def _offers_of(ships: list[int], day: int) -> QuerySet[ShipOffer]:
    made = ShipOffer.objects.filter(ship__in=ships, day=day)
    return made.select_related("ship", "character").order_by("ship__name")


@prepared
def _offers_to(character: Character, day: int) -> QuerySet[ShipOffer]:
    offers = ShipOffer.objects.filter(character=character, day=day)
    return offers.select_related("ship__type", "ship__owner").order_by("ship__name")


def deals(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign = character.campaign
    payment = PaymentForm(character, request.POST if "amount" in request.POST else None)
    sale = ShipSaleForm(character, request.POST if "sale-price" in request.POST else None)
    if payment.is_valid():
        with payment.showing_refusals():
            payee, amount, why = (
                payment.cleaned_data[name] for name in ("partner", "amount", "why")
            )
            pay(character, request.user, payee, amount, why, payment.once)
            messages.success(request, f"{payee} is paid {campaign.coins(amount)}.")
            return redirect("ledger", character.pk)
    if sale.is_valid():
        with sale.showing_refusals():
            given = sale.cleaned_data
            offer_ship(given["ship"], request.user, given["partner"], given["price"])
            return redirect("deals", character.pk)
    context = {
        "campaign": campaign,
        "character": character,
        "payment": payment,
        "sale": sale,
        "offers": _offers_of([ship.pk for ship in sale.ships], character.today),
    }
    return render(request, "trade/deals.html", context)


def ships_offered_to(character: Character) -> list[tuple[ShipOffer, str]]:
    """For his home page, each with what owning her would cost him besides."""
    offers = [] if character.lags else _offers_to(character, character.today)
    return [(offer, stigma_of(character, offer.ship.type)) for offer in offers]


@require_POST
def answer(request: Request, sale_id: int) -> HttpResponse:
    offer = played_by(request.user, ShipOffer, sale_id)
    if "accept" not in request.POST:
        offer.delete()
        return redirect(offer.character)
    with flashing_refusals(request):
        ship = buy_offered_ship(offer, request.user)
        messages.success(request, f"{ship} is yours, and lies at {ship.port}.")
    return redirect(offer.character)


@require_POST
def withdraw(request: Request, sale_id: int) -> HttpResponse:
    offer = played_by(request.user, ShipOffer, sale_id, via="ship__owner")
    offer.delete()
    return redirect("deals", offer.ship.owner_id)
