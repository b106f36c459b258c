"""Making a campaign, and its settings."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, campaign_run_by
from campaign.calendars import CALENDARS
from trade.forms.founding import FoundingForm, SettingsForm
from trade.founding import change_settings, found_campaign


def found(request: Request) -> HttpResponse:
    if not request.user.may_found:
        raise Http404
    form = FoundingForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return redirect(found_campaign(request.user, **form.answers))
    return render(request, "trade/found.html", {"form": form, "calendars": CALENDARS.values()})


def settings(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = SettingsForm(campaign, request.POST or None)
    if form.is_valid():
        change_settings(campaign, request.user, **form.cleaned_data)
        messages.success(request, "The settings are saved.")
        return redirect(campaign)
    return render(request, "trade/settings.html", {"campaign": campaign, "form": form})
