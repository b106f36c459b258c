"""A character's reports."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import reports
from campaign.access import Request, character_played_by, played_by
from campaign.models import Character, Report
from campaign.paging import page_from
from campaign.prepared import prepared


@prepared
def _reports(character: Character) -> QuerySet[Report]:
    return Report.objects.filter(character=character).defer("log")


def report_list(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    page = page_from(request, _reports.sliced(character))
    context = {"campaign": character.campaign, "character": character, "page": page}
    return render(request, "campaign/reports.html", context)


def report(request: Request, report_id: int) -> HttpResponse:
    report = played_by(request.user, Report, report_id)
    character = report.character
    reports.mark_seen(character, request.user, [report])
    context = {
        "campaign": character.campaign,
        "character": character,
        "report": report,
        "text": reports.as_text(report),
    }
    return render(request, "campaign/report.html", context)


@require_POST
def mark_read(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    reports.mark_seen(
        character,
        request.user,
        list(character.reports.filter(seen=False).only("seen", "character")),
    )
    return redirect(character)
