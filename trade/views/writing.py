"""What the order pages of every rule system do. Only Told is read."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request
from campaign.models import Campaign
from campaign.templatetags.argosy import signed
from trade.forms.orders import OrdersForm
from trade.models import Orders
from trade.orders import appraise, submit_orders
from trade.rules.contract import World
from trade.spread import spread_chart


def only_under(campaign: Campaign, system: str) -> None:
    if campaign.system != system:
        raise Http404


def is_giving(request: Request) -> bool:
    """A POST from htmx, or by a button named `preview`, only asks for the odds."""
    return request.method == "POST" and not (request.htmx or "preview" in request.POST)


def write_orders(
    request: Request,
    form: OrdersForm,
    standing: Orders | None,
    context: dict[str, Any],
    world: World[Any] | None = None,
) -> HttpResponse:
    """Give the orders, or else show the form, or for htmx its changing parts, with their odds."""
    owner, appraisal = form.owner, None
    if form.is_valid():
        proposal, seen = form.proposal, form.seen
        if is_giving(request):
            with form.showing_refusals():
                orders = submit_orders(
                    proposal, request.user, seen, as_draft="partners" in request.POST
                )
                kept = "kept as a draft" if orders.status == Orders.Status.DRAFT else "given"
                quote = orders.versions.latest("id").quote
                odds = (
                    f" Mean profit: {signed(quote['mean_profit'])}."
                    if quote and quote["spread"]
                    else ""
                )
                messages.success(request, f"The orders are {kept}: {orders}.{odds}")
                return redirect(orders if "partners" in request.POST else owner)
        try:  # orders that were refused for their date or their cost still have odds
            appraisal = appraise(proposal, world)
        except ValidationError as refusal:
            if not form.errors:
                form.show(refusal)
    context |= {
        "campaign": owner.campaign,
        "character": owner,
        "form": form,
        "standing": standing,
        "appraisal": appraisal,
        "spread": spread_chart(appraisal.quote) if appraisal else None,
    }
    page = "odds_update" if request.htmx else "give_orders"
    return render(request, f"trade/{owner.campaign.system}/{page}.html", context)
