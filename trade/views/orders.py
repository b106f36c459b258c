"""Writing, reading and cancelling orders. Only Told is read."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from campaign.access import Request, played_by
from campaign.chart import Drawing
from ships.models import Ship
from trade.forms.orders import OrdersForm, as_typed
from trade.models import Orders
from trade.orders import Appraisal, appraise, cancel_orders, latest_orders, submit_orders
from trade.rules.quote import Quote
from trade.spread import spread_chart

STORED_QUOTE = TypeAdapter(Quote)


def give_orders(request: Request, ship_id: int) -> HttpResponse:
    """A POST from htmx, or with `preview`, only asks for the odds."""
    ship = played_by(request.user, Ship.objects.select_related("type", "port"), ship_id, "owner")
    owner, last = ship.owner, latest_orders(ship)
    if request.method == "POST":
        form = OrdersForm(ship, request.POST)
    elif last and ship.status != Ship.Status.IN_PORT:
        return redirect(last)
    else:
        form = OrdersForm(ship, as_typed(last, ship) if last else None)

    is_given = request.method == "POST" and not (request.htmx or "preview" in request.POST)
    if is_given and form.is_valid():
        with form.showing_refusals():
            seen = form.cleaned_data["written_on"], form.cleaned_data["replacing"]
            orders = submit_orders(ship, request.user, form.body, *seen)
            kept = "kept as a draft" if orders.status == Orders.Status.DRAFT else "given"
            messages.success(request, f"The orders for {ship} are {kept}.")
            return redirect(owner)

    # Orders that were refused for their date or their cost still have odds to show.
    appraisal = _appraisal(ship, OrdersForm(ship, request.POST) if is_given else form)
    stops = getattr(form, "cleaned_data", {}).get("stops", [])
    context = {
        "campaign": owner.campaign,
        "character": owner,
        "ship": ship,
        "form": form,
        "standing": last if last and last.is_open else None,
        "appraisal": appraisal,
        "spread": spread_chart(appraisal.quote) if appraisal else None,
        "drawing": Drawing(owner.campaign, home=ship.port_id, stops=stops),
    }
    return render(
        request, f"trade/{'odds_update' if request.htmx else 'give_orders'}.html", context
    )


def _appraisal(ship: Ship, form: OrdersForm) -> Appraisal | None:
    if form.is_valid():
        with form.showing_refusals():
            return appraise(ship, form.body)
    return None


def orders(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    character = orders.character
    versions = list(orders.versions.select_related("by"))
    quote = STORED_QUOTE.validate_python([each.quote for each in versions if each.quote][-1])
    context = {
        "campaign": character.campaign,
        "character": character,
        "orders": orders,
        "ships": orders.ships.all(),
        "versions": versions[::-1],
        "quote": quote,
        "spread": spread_chart(quote),
        "report": character.reports.filter(subject=orders.pk, day__gte=orders.day).first(),
    }
    return render(request, "trade/orders.html", context)


@require_POST
def cancel(request: Request, orders_id: int) -> HttpResponse:
    orders = played_by(request.user, Orders.objects.all(), orders_id)
    try:
        cancel_orders(orders, request.user)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        messages.success(request, f"The orders for {orders} are cancelled.")
    return redirect(orders.character)
