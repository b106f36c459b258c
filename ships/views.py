from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, character_played_by
from ships.forms import ShipyardForm
from ships.shipyard import buy_ship


def shipyard(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    form = ShipyardForm(character.campaign, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            wanted = form.cleaned_data
            ship = buy_ship(character, request.user, wanted["type"], wanted["name"], form.once)
            messages.success(request, f"{ship} lies ready at {ship.port}.")
            return redirect(character)
    context = {"campaign": character.campaign, "character": character, "form": form}
    return render(request, "ships/shipyard.html", context)
