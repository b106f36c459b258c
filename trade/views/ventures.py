"""The truth about one venture, and the GM's rulings on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import Request, campaign_run_by
from campaign.paging import page_of
from trade.forms.gm import RollForm, RulingForm
from trade.rules.dice import purpose_of
from trade.rulings import rule_on, set_next_roll
from trade.worlds import system_of


def ventures(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    sailed = campaign.orders.filter(status="sailed").select_related("venture", "character")
    page = page_of(request, sailed.defer("body", "venture__state").order_by("-day", "-id"))
    return render(request, "trade/ventures.html", {"campaign": campaign, "page": page})


def venture(request: Request, campaign_id: int, venture_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    venture = get_object_or_404(
        campaign.ventures.select_related("orders__character"), pk=venture_id
    )
    is_roll = "value" in request.POST
    roll = RollForm(request.POST if is_roll else None)
    ruling = RulingForm(campaign, None if is_roll else request.POST or None)
    if roll.is_valid():
        with roll.showing_refusals():
            set_next_roll(venture, request.user, **roll.cleaned_data)
            messages.success(request, f"Her next roll will be {roll.cleaned_data['value']}.")
            return redirect(venture)
    if ruling.is_valid():
        with ruling.showing_refusals():
            revision = ruling.cleaned_data["revision"]
            rule_on(venture, request.user, ruling.ruling, revision, ruling.once)
            messages.success(request, "It is in her log.")
            return redirect(venture)
    pages = list(venture.pages.all())
    rolls = [each | {"purpose": purpose_of(each)} for page in pages for each in page.rolls]
    system = system_of(campaign)
    key, sides = system.next_roll(system.state.validate_python(venture.state))
    context = {
        "campaign": campaign,
        "venture": venture,
        "log": [entry for page in pages for entry in page.entries],
        "rolls": rolls,
        "set_rolls": venture.orders.overrides.exclude(key__in=[each["key"] for each in rolls]),
        "next_roll": f"d{sides} for {key.partition('/')[0].replace('_', ', ')}",
        "cargoes": venture.cargoes.all(),
        "roll_form": roll,
        "ruling_form": ruling,
    }
    return render(request, "trade/venture.html", context)
