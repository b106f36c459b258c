"""A character's reports."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import reports
from campaign.access import Request, character_played_by, played_by
from campaign.models import Report
from campaign.paging import page_of


def report_list(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    page = page_of(request, character.reports.defer("log"))
    context = {"campaign": character.campaign, "character": character, "page": page}
    return render(request, "campaign/reports.html", context)


def report(request: Request, report_id: int) -> HttpResponse:
    report = played_by(request.user, Report.objects.all(), report_id)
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
