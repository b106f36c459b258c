"""Making a campaign, and its settings."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.access import Request, campaign_run_by
from campaign.calendars.ready import CALENDARS
from trade.exporting import world_of
from trade.forms.founding import FoundingForm, SettingsForm, WorldFileForm
from trade.founding import change_settings, found_campaign, found_in


def found(request: Request) -> HttpResponse:
    if not request.user.may_found:
        raise Http404
    form = FoundingForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return redirect(found_campaign(request.user, **form.answers))
    return render(request, "trade/found.html", {"form": form, "calendars": CALENDARS.values()})


def found_from_file(request: Request) -> HttpResponse:
    if not request.user.may_found:
        raise Http404
    form = WorldFileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with form.showing_refusals():
            given = form.cleaned_data
            return redirect(found_in(given["world"], request.user, given["name"], form.once))
    return render(request, "trade/found_from_file.html", {"form": form})


def export_world(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    name = f"{slugify(campaign.name) or 'world'}.argosy.json"
    return HttpResponse(
        world_of(campaign).model_dump_json(indent=1),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def settings(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = SettingsForm(campaign, request.POST or None)
    if form.is_valid():
        change_settings(campaign, request.user, **form.cleaned_data)
        messages.success(request, "The settings are saved.")
        return redirect(campaign)
    return render(request, "trade/settings.html", {"campaign": campaign, "form": form})
