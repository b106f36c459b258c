"""A player's chart. Only public facts are read."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, character_played_by
from campaign.chart import Drawing
from trade.forms.map import WayForm
from trade.worlds import chart_known_on


def chart(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, today = character.campaign, character.today
    known = chart_known_on(campaign, today)
    way = WayForm(known, request.GET)
    way.initial["origin"] = character.home.name
    legs = [way.passage.ports] if way.is_valid() else []
    context = {
        "campaign": campaign,
        "character": character,
        "way": way,
        "names": known.names.items(),
        "drawing": Drawing(campaign, today, home=character.home_id, legs=legs, returns=False),
    }
    return render(request, "trade/chart.html", context)
