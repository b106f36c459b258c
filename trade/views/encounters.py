"""The GM decides an encounter."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import Request, campaign_run_by
from trade.forms.gm import EncounterForm
from trade.rulings import decide


def encounter(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    encounter = get_object_or_404(
        campaign.encounters.select_related("orders__character"), pk=encounter_id
    )
    by_house_rule = "house_rule" in request.POST
    form = EncounterForm(campaign, None if by_house_rule else request.POST or None)
    if by_house_rule or form.is_valid():
        if decide(encounter, request.user, None if by_house_rule else form.ruling):
            messages.success(request, f"Decided: {encounter.hold['title']}.")
            return redirect(campaign)
        messages.info(request, "This was decided already, and is not changed.")
    return render(
        request,
        "trade/encounter.html",
        {"campaign": campaign, "encounter": encounter, "form": form},
    )
