"""The GM moves characters."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.models import Act, Character
from trade import moving
from trade.forms.gm import MoveForm, OwnDateForm


def move(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = MoveForm(campaign, request.POST or None, initial={"party": request.GET.getlist("who")})
    if form.is_valid():
        with form.showing_refusals():
            return _done(request, moving.move(by=request.user, **form.cleaned_data))
    return render(request, "trade/move.html", {"campaign": campaign, "form": form})


def own_date(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    initial = {"party": request.GET.getlist("who"), "day": campaign.day}
    form = OwnDateForm(campaign, request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            return _done(request, moving.set_own_date(by=request.user, **form.cleaned_data))
    return render(request, "trade/own_date.html", {"campaign": campaign, "form": form})


@require_POST
def drop_plans(request: Request, character_id: int) -> HttpResponse:
    character = run_by(request.user, Character.objects.all(), character_id)
    return _done(request, moving.drop_plans(character, request.user))


def _done(request: Request, act: Act) -> HttpResponse:
    """If the move brought anyone news, show it."""
    if act.reports.exists():
        return redirect(act)
    messages.success(request, f"{act.text}.")
    return redirect(act.campaign)
