from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, character_played_by, run_by
from campaign.models import Character
from ships.forms import ShipyardForm
from ships.models import ship_types_of
from ships.shipyard import buy_ships, enter_ships, types_for


def shipyard(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    form = ShipyardForm(types_for(character), character.campaign, request.POST or None)
    if form.is_valid() and form.is_meant(character):
        with form.showing_refusals():
            kind, names = form.cleaned_data["type"], form.names_for(character)
            first, *others = buy_ships(character, request.user, kind, names, form.once)
            ready = f"{first} and {len(others)} more lie" if others else f"{first} lies"
            messages.success(request, f"{ready} ready at {character.home}.")
            return redirect(character)
    context = {"campaign": character.campaign, "character": character, "form": form}
    return render(request, "ships/shipyard.html", context)


def enter(request: Request, character_id: int) -> HttpResponse:
    character = run_by(request.user, Character, character_id)
    campaign = character.campaign
    form = ShipyardForm(ship_types_of(campaign), campaign, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            kind, names = form.cleaned_data["type"], form.names_for(character)
            enter_ships(character, request.user, kind, names, form.once)
            messages.success(request, f"Entered in {character}'s register, at no cost.")
            return redirect(character)
    context = {"campaign": campaign, "character": character, "form": form}
    return render(request, "ships/enter.html", context)
