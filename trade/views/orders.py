"""Reading, changing and cancelling orders. Only Told is read."""

from contextlib import suppress

from django.contrib import messages
from django.db.models import F, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from campaign.access import Request, played_by
from campaign.models import Character, User
from campaign.refusals import flashing_refusals
from trade.forms.orders import PartnerForm
from trade.models import Orders
from trade.models.told import OPEN
from trade.orders import cancel_orders
from trade.partners import propose
from trade.rules.quote import Quote
from trade.spread import spread_chart
from trade.views.desks import DESKS

STORED_QUOTE = TypeAdapter(Quote)


def orders(request: Request, orders_id: int) -> HttpResponse:
    """For their owner, who may propose stakes here, and for his partners to read."""
    orders, character = _as_read_by(request.user, orders_id)
    is_owner = character.pk == orders.character_id
    form = PartnerForm(character, request.POST or None)
    if is_owner and form.is_valid():
        with form.showing_refusals():
            propose(orders, request.user, **form.cleaned_data)
            return redirect(orders)
    versions = list(orders.versions.select_related("by"))
    quote = STORED_QUOTE.validate_python([each.quote for each in versions if each.quote][-1])
    context = {
        "campaign": character.campaign,
        "character": character,
        "orders": orders,
        "is_owner": is_owner,
        "is_caravan": orders.ships.filter(type__travels="road").exists(),
        "form": form,
        "stakes": orders.stakes.filter(amount__gt=0).select_related("character"),
        "offers": orders.offers.select_related("character").order_by("character__name")
        if orders.is_open
        else [],
        "versions": versions[::-1],
        "quote": quote,
        "spread": spread_chart(quote),
        "report": character.reports.filter(subject=orders.pk, day__gte=orders.day).first(),
    }
    return render(request, "trade/orders.html", context)


def _as_read_by(user: User, orders_id: int) -> tuple[Orders, Character]:
    with suppress(Http404):
        orders = played_by(user, Orders.objects.all(), orders_id)
        return orders, orders.character
    offered = Q(stake_offers__orders=orders_id, stake_offers__orders__status__in=OPEN)
    offered &= Q(own_day=None) | Q(own_day=F("campaign__day"))
    partners = user.characters.filter(Q(stakes__orders=orders_id) | offered).select_related(
        "campaign__calendar"
    )
    if partner := partners.first():
        return Orders.objects.get(pk=orders_id), partner
    raise Http404


def change(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    if request.method != "POST" and not orders.is_open:
        return redirect(orders)
    return DESKS[orders.character.campaign.system].change(request, orders)


@require_POST
def cancel(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    with flashing_refusals(request):
        cancel_orders(orders, request.user)
        messages.success(request, f"The orders are cancelled: {orders}.")
    return redirect(orders.character)
