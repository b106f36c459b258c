"""Reading, changing and cancelling orders. Only Told is read."""

from contextlib import suppress

from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from campaign.access import Request, looked_at, own_characters, played_by
from campaign.models import Character, Report, User
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals
from trade.forms.orders import PartnerForm, StandingForm
from trade.models import Commission, Orders, OrdersVersion, Stake, StakeOffer
from trade.models.told import OPEN
from trade.orders import cancel_orders
from trade.partners import propose
from trade.rules.quote import Quote
from trade.spread import spread_chart
from trade.standing import is_pending, set_standing
from trade.views.desks import DESKS

STORED_QUOTE = TypeAdapter(Quote)


@prepared
def _versions(orders: Orders) -> QuerySet[OrdersVersion]:
    return OrdersVersion.objects.filter(orders=orders).select_related("by")


@prepared
def _stakes(orders: Orders) -> QuerySet[Stake]:
    return Stake.objects.filter(orders=orders, amount__gt=0).select_related("character")


@prepared
def _offers(orders: Orders) -> QuerySet[StakeOffer]:
    offers = StakeOffer.objects.filter(orders=orders)
    return offers.select_related("character").order_by("character__name")


@prepared
def _caravans(orders: Orders) -> QuerySet[Commission]:
    return Commission.objects.filter(orders=orders, ship__type__travels="road")


@prepared
def _result(character: Character, orders: int, day: int) -> QuerySet[Report]:
    return Report.objects.filter(character=character, subject=orders, day__gte=day).defer("log")


def orders(request: Request, orders_id: int) -> HttpResponse:
    """For their owner, who may propose stakes here, and for his partners to read."""
    orders, character = _as_read_by(request.user, orders_id)
    is_owner = character.pk == orders.character_id
    is_standing = "repeats" in request.POST
    form = PartnerForm(character, None if is_standing else request.POST or None)
    initial = {"repeats": orders.repeats, "keep": orders.keep or None}
    standing = StandingForm(
        character.campaign, request.POST if is_standing else None, initial=initial
    )
    if is_owner and standing.is_valid():
        with standing.showing_refusals():
            given = standing.cleaned_data
            set_standing(orders, request.user, given["repeats"], given["keep"] or 0)
            messages.success(request, "The standing orders are saved.")
            return redirect(orders)
    if is_owner and form.is_valid():
        with form.showing_refusals():
            propose(orders, request.user, **form.cleaned_data)
            return redirect(orders)
    versions = _versions(orders)
    quote = STORED_QUOTE.validate_python([each.quote for each in versions if each.quote][-1])
    if not is_owner:  # a change made while she is at sea shows that her owner has had no news
        known = (each for each in versions if each.day <= character.today)
        versions = [each for each in known if each.status != Orders.Status.SAILED]
    context = {
        "campaign": character.campaign,
        "character": character,
        "orders": orders,
        "is_owner": is_owner,
        "is_caravan": bool(_caravans.first(orders)),
        "form": form,
        "standing": standing if is_owner and (is_standing or is_pending(orders)) else None,
        "stakes": _stakes(orders),
        "offers": _offers(orders) if orders.is_open else [],
        "versions": versions[::-1],
        "quote": quote,
        "spread": spread_chart(quote),
        "report": _result.first(character, orders.pk, orders.day),
    }
    return render(request, "trade/orders.html", context)


def _as_read_by(user: User, orders_id: int) -> tuple[Orders, Character]:
    with suppress(Http404):
        orders = played_by(user, Orders, orders_id)
        return orders, orders.character
    offered = Q(stake_offers__orders=orders_id, stake_offers__orders__status__in=OPEN)
    offered &= Q(own_day=None) | Q(own_day=F("campaign__day"))
    partners = (
        own_characters(user)
        .filter(Q(stakes__orders=orders_id) | offered)
        .select_related("campaign__calendar")
    )
    if partner := partners.first():
        return Orders.objects.get(pk=orders_id), looked_at(partner, user)
    raise Http404


def change(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders, orders_id)
    if request.method != "POST" and not orders.is_open:
        return redirect(orders)
    return DESKS[orders.character.campaign.system].change(request, orders)


@require_POST
def cancel(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders, orders_id)
    with flashing_refusals(request):
        cancel_orders(orders, request.user)
        messages.success(request, f"The orders are cancelled: {orders}.")
    return redirect(orders.character)
