"""The GM's view of the outbox."""

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.mail import compose
from campaign.mail.outbox import send_again
from campaign.models import Letter
from campaign.paging import page_of


def outbox(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    letters = campaign.letters.select_related("report").defer("report__log")
    context = {
        "campaign": campaign,
        "page": page_of(request, letters.order_by("-written_at")),
        "failing": campaign.letters.exclude(error="").count(),
    }
    return render(request, "campaign/outbox.html", context)


@require_POST
def retry(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    send_again(campaign.letters.all())
    messages.success(request, "They will be tried again in a moment.")
    return redirect("outbox", campaign.pk)


def letter(request: Request, letter_id: int) -> HttpResponse:
    letter = run_by(request.user, Letter.objects.all(), letter_id)
    context = {"campaign": letter.campaign, "letter": letter, "text": compose.text_of(letter)}
    return render(request, "campaign/letter.html", context)


@xframe_options_sameorigin
@csp({"default-src": [NONE], "style-src": [UNSAFE_INLINE], "frame-ancestors": [SELF]})  # type: ignore[arg-type]
def letter_html(request: Request, letter_id: int) -> HttpResponse:
    """Mail is styled inline, so it is shown in a frame with a policy of its own."""
    letter = run_by(request.user, Letter.objects.all(), letter_id)
    if letter.report is None:
        raise Http404
    return HttpResponse(compose.html_of(letter.report))
