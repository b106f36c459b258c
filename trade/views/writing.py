"""What the order pages of every rule system do. Only Told is read."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, is_gm
from campaign.filters import signed
from campaign.models import Campaign
from trade.backdating import enter_voyage
from trade.forms.orders import BackdatingForm, OrdersForm
from trade.models import Orders
from trade.orders import Proposal, Seen, appraise, submit_orders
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
    world: World[Any],
) -> HttpResponse:
    """Give the orders, or else show the form, or for htmx its changing parts, with their odds."""
    owner, appraisal, late = form.owner, None, None
    if is_gm(request.user, owner.campaign_id):
        late = BackdatingForm(owner.campaign, request.POST)
        if form.is_bound and not late.is_valid():
            form.add_error(None, late.errors["left_on"])
    if form.is_valid():
        proposal = form.proposal._replace(left_on=late.cleaned_data["left_on"] if late else None)
        if is_giving(request):
            with form.showing_refusals():
                if late and proposal.left_on is not None:
                    is_paid = late.cleaned_data["is_paid"]
                    return redirect(enter_voyage(proposal, request.user, form.seen, is_paid))
                return _give(request, proposal, form.seen)
        try:  # orders that were refused for their date or their cost still have odds
            appraisal = appraise(proposal, world)
        except ValidationError as refusal:
            if not form.errors:
                form.show(refusal)
    context |= {
        "campaign": owner.campaign,
        "character": owner,
        "form": form,
        "late": late,
        "standing": standing,
        "appraisal": appraisal,
        "spread": spread_chart(appraisal.quote) if appraisal else None,
    }
    page = "odds_update" if request.htmx else "give_orders"
    return render(request, f"trade/{owner.campaign.system}/{page}.html", context)


def _give(request: Request, proposal: Proposal, seen: Seen) -> HttpResponse:
    seeks_partners = "partners" in request.POST
    orders = submit_orders(proposal, request.user, seen, as_draft=seeks_partners)
    kept = "kept as a draft" if orders.status == Orders.Status.DRAFT else "given"
    quote = orders.versions.latest("id").quote
    odds = f" Mean profit: {signed(quote['mean_profit'])}." if quote and quote["spread"] else ""
    messages.success(request, f"The orders are {kept}: {orders}.{odds}")
    return redirect(orders if seeks_partners else proposal.owner)
