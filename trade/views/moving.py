"""The GM moves characters."""

from django.contrib import messages
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import characters
from campaign.access import Request, campaign_run_by, run_by
from campaign.forms.campaign import CharacterForm
from campaign.models import Act, Character
from trade import moving
from trade.forms.gm import MoveForm, OwnDateForm, PlanForm
from trade.places import latest_stays

STAYS_SHOWN = 12


def move(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = MoveForm(campaign, request.POST or None, initial={"party": request.GET.getlist("who")})
    if form.is_valid():
        asked = {name: value for name, value in form.cleaned_data.items() if name != "sure"}
        with form.showing_refusals(), transaction.atomic():
            act = moving.move(by=request.user, **asked)
            in_the_past = ", ".join(map(str, act.reports.filter(day__lt=campaign.day)))
            if not in_the_past or form.confirms(
                f"By that, they have already heard: {in_the_past}."
            ):
                return _done(request, act)
            transaction.set_rollback(True)
    histories = [(character, latest_stays(character, STAYS_SHOWN)) for character in form.ticked]
    context = {"campaign": campaign, "form": form, "histories": histories}
    return render(request, "trade/move.html", context)


def own_date(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    initial = {"party": request.GET.getlist("who"), "day": campaign.day}
    form = OwnDateForm(campaign, request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            return _done(request, moving.set_own_date(by=request.user, **form.cleaned_data))
    return render(request, "trade/own_date.html", {"campaign": campaign, "form": form})


@require_POST
def drop_plan(request: Request, character_id: int) -> HttpResponse:
    character = run_by(request.user, Character, character_id)
    form = PlanForm(request.POST)
    if form.is_valid():
        moving.drop_plan(character, request.user, form.cleaned_data["day"])
    return redirect(reverse("move", args=[character.campaign_id], query={"who": character.pk}))


def change_character(request: Request, character_id: int) -> HttpResponse:
    character = run_by(request.user, Character, character_id)
    campaign = character.campaign
    initial = model_to_dict(character, ["name", "home", "player", "social_class"])
    form = CharacterForm(campaign, request.POST or None, initial=initial)
    if form.is_valid():
        home = form.cleaned_data.pop("home")
        with form.showing_refusals(), transaction.atomic():
            characters.change_character(character, request.user, **form.cleaned_data)
            if home != character.home:
                moving.rehome(character, request.user, home)
            return redirect("people", campaign.pk)
    context = {"campaign": campaign, "form": form, "name": initial["name"]}
    return render(request, "trade/change_character.html", context)


def _done(request: Request, act: Act) -> HttpResponse:
    """If the move brought anyone news, show it."""
    if act.reports.exists():
        return redirect(act)
    messages.success(request, f"{act.text}.")
    return redirect(act.campaign)
