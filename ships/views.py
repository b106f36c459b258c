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
            buy_ships(character, request.user, form.cleaned_data["type"], form.names, form.once)
            lie = "lies" if len(form.names) == 1 else "lie"
            messages.success(request, f"{', '.join(form.names)} {lie} ready at {character.home}.")
            return redirect(character)
    context = {"campaign": character.campaign, "character": character, "form": form}
    return render(request, "ships/shipyard.html", context)
