"""Fortunes, and profit against the odds. Only Told is read."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, campaign_run_by, character_played_by
from campaign.models import Campaign, Character
from campaign.models.characters import characters_in
from trade.curves import curves_of
from trade.fortunes import fortune_of, fortunes_today, lately
from trade.profits import profits_of

LATEST, LATEST_OF_EACH = 30, 6  # results that are shown before the whole past is asked for
MOST = 20_000  # even then


def fortune(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    worth = fortunes_today([character])
    context = _figures(request, character.campaign, worth, character.today, LATEST)
    return render(request, "trade/fortune.html", context | {"character": character})


def fortunes(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    worth = fortunes_today(list(characters_in(campaign).values()))
    context = _figures(request, campaign, worth, campaign.day, LATEST_OF_EACH)
    context["everyone"] = sorted(worth.items(), key=lambda row: -row[1])
    return render(request, "trade/fortune.html", context)


def _figures(
    request: Request, campaign: Campaign, worth: dict[Character, int], today: int, latest: int
) -> dict[str, Any]:
    characters, is_whole = list(worth), "all" in request.GET
    since = lately(characters, MOST // (len(characters) or 1) if is_whole else latest)
    return {
        "campaign": campaign,
        "since": since,
        "is_whole": is_whole,
        "curves": curves_of(fortune_of(worth, today, since)),
        "profits": profits_of(campaign, characters, today, since),
    }
