"""A character's ledger, and for the GM, everyone's. Each can be downloaded as it is filtered."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, campaign_run_by, character_played_by
from campaign.forms.ledger import LedgerFilter
from campaign.models import Campaign, Character
from campaign.paging import page_from
from campaign.sheets import sheet_response
from campaign.statements import entries_where, ledger_rows, turn_rows


def ledger(request: Request, character_id: int, format: str = "") -> HttpResponse:
    character = character_played_by(request.user, character_id)
    return _ledger(request, character.campaign, character, format)


def ledgers(request: Request, campaign_id: int, format: str = "") -> HttpResponse:
    return _ledger(request, campaign_run_by(request.user, campaign_id), None, format)


def _ledger(
    request: Request, campaign: Campaign, character: Character | None, format: str
) -> HttpResponse:
    form = LedgerFilter(campaign, request.GET, for_everyone=character is None)
    context: dict[str, Any] = {"campaign": campaign, "character": character, "form": form}
    if form.is_valid():
        whose: dict[str, Any] = (
            {"character": character} if character else {"character__campaign": campaign}
        )
        where = whose | form.lookups
        if format:
            entries = entries_where(*where.values(), lookups=tuple(where), order="id")
            name = f"{character or campaign} ledger"
            return sheet_response(name, format, ledger_rows(campaign, entries))
        latest = entries_where.sliced(*where.values(), lookups=tuple(where), order="-id")
        context["page"] = page_from(request, latest)
    return render(request, "campaign/ledger.html", context)


def turn_changes(request: Request, campaign_id: int, format: str) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    return sheet_response(f"{campaign} turns", format, turn_rows(campaign))
