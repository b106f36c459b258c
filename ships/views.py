from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, character_played_by
from ships.forms import ShipyardForm
from ships.shipyard import buy_ships


def shipyard(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    form = ShipyardForm(character.campaign, request.POST or None)
    if form.is_valid() and form.is_meant(character):
        with form.showing_refusals():
            kind, names = form.cleaned_data["type"], form.names_for(character)
            first, *others = buy_ships(character, request.user, kind, names, form.once)
            ready = f"{first} and {len(others)} more lie" if others else f"{first} lies"
            messages.success(request, f"{ready} ready at {character.home}.")
            return redirect(character)
    context = {"campaign": character.campaign, "character": character, "form": form}
    return render(request, "ships/shipyard.html", context)
