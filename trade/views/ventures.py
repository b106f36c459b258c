"""The truth about one venture, and the GM's rulings on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import Request, campaign_run_by
from campaign.paging import page_of
from campaign.refusals import flashing_refusals
from trade.forms.gm import RollForm, RulingForm, RumourForm, TellingForm
from trade.rules.dice import purpose_of
from trade.rulings import rule_on, set_next_roll
from trade.rumours import plant_rumour, tell_owner_now
from trade.standing import is_pending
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
    sent = next((key for key in ("value", "rumour", "tell") if key in request.POST), "text")
    posted = {sent: request.POST or None}.get
    roll, ruling = RollForm(posted("value")), RulingForm(campaign, posted("text"))
    rumour, telling = RumourForm(posted("rumour")), TellingForm(posted("tell"))
    owner = venture.orders.character
    if rumour.is_valid():
        plant_rumour(venture, request.user, rumour.cleaned_data["rumour"], rumour.once)
        messages.success(request, f"{owner} has heard it.")
        return redirect(venture)
    if telling.is_valid():
        with flashing_refusals(request):
            tell_owner_now(venture, request.user, telling.once)
            messages.success(request, f"{owner} is told.")
        return redirect(venture)
    if roll.is_valid():
        with roll.showing_refusals():
            set_next_roll(venture, request.user, **roll.cleaned_data)
            messages.success(request, f"Her next roll will be {roll.cleaned_data['value']}.")
            return redirect(venture)
    if ruling.is_valid() and ruling.is_meant(venture.chest):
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
        "rumour_form": rumour,
        "telling_form": telling,
        "is_untold": is_pending(venture.orders),
    }
    return render(request, "trade/venture.html", context)
