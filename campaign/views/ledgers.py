"""A character's ledger, and for the GM, everyone's. Each can be downloaded as it is filtered."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, campaign_run_by, character_played_by
from campaign.forms.ledger import LedgerFilter
from campaign.models import Campaign, Character, PurseEntry
from campaign.paging import page_of
from campaign.sheets import sheet_response
from campaign.statements import ledger_rows, turn_rows


def ledger(request: Request, character_id: int, format: str = "") -> HttpResponse:
    character = character_played_by(request.user, character_id)
    return _ledger(request, character.campaign, character, character.entries.all(), format)


def ledgers(request: Request, campaign_id: int, format: str = "") -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    entries = PurseEntry.objects.filter(character__campaign=campaign).select_related("character")
    return _ledger(request, campaign, None, entries, format)


def _ledger(
    request: Request,
    campaign: Campaign,
    character: Character | None,
    entries: QuerySet[PurseEntry],
    format: str,
) -> HttpResponse:
    form = LedgerFilter(campaign, request.GET, for_everyone=character is None)
    entries = form.applied_to(entries)
    if format and form.is_valid():
        name = f"{character or campaign} ledger"
        return sheet_response(name, format, ledger_rows(campaign, entries))
    context: dict[str, Any] = {
        "campaign": campaign,
        "character": character,
        "form": form,
        "page": page_of(request, entries.order_by("-id")),
    }
    return render(request, "campaign/ledger.html", context)


def turn_changes(request: Request, campaign_id: int, format: str) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    return sheet_response(f"{campaign} turns", format, turn_rows(campaign))
