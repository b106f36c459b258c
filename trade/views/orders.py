"""Reading, changing and cancelling orders. Only Told is read."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from campaign.access import Request, played_by
from trade.models import Orders
from trade.orders import cancel_orders
from trade.rules.quote import Quote
from trade.spread import spread_chart
from trade.views.desks import DESKS

STORED_QUOTE = TypeAdapter(Quote)


def orders(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    character = orders.character
    versions = list(orders.versions.select_related("by"))
    quote = STORED_QUOTE.validate_python([each.quote for each in versions if each.quote][-1])
    context = {
        "campaign": character.campaign,
        "character": character,
        "orders": orders,
        "versions": versions[::-1],
        "quote": quote,
        "spread": spread_chart(quote),
        "report": character.reports.filter(subject=orders.pk, day__gte=orders.day).first(),
    }
    return render(request, "trade/orders.html", context)


def change(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    if request.method != "POST" and not orders.is_open:
        return redirect(orders)
    return DESKS[orders.character.campaign.system].change(request, orders)


@require_POST
def cancel(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    try:
        cancel_orders(orders, request.user)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        messages.success(request, f"The orders are cancelled: {orders}.")
    return redirect(orders.character)
