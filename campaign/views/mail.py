"""The GM's view of the outbox, and a reader's way out of it."""

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.ids import is_id
from campaign.mail import compose
from campaign.mail.outbox import count_failing, post_test, send_again
from campaign.members import set_mail
from campaign.models import Campaign, Letter, Member
from campaign.paging import page_from
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals


@prepared
def _letters(campaign: Campaign) -> QuerySet[Letter]:
    return Letter.objects.filter(campaign=campaign).defer("text").order_by("-written_at")


def outbox(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    context = {
        "campaign": campaign,
        "page": page_from(request, _letters.sliced(campaign)),
        "failing": count_failing(campaign),
    }
    return render(request, "campaign/outbox.html", context)


@require_POST
def retry(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    one = request.POST.get("letter", "")
    send_again(campaign.letters.filter(pk=one) if is_id(one) else campaign.letters.all())
    messages.success(request, "It will be tried again in a moment.")
    return redirect("outbox", campaign.pk)


def letter(request: Request, letter_id: int) -> HttpResponse:
    letter = run_by(request.user, Letter, letter_id)
    context = {
        "campaign": letter.campaign,
        "letter": letter,
        "text": compose.text_of(compose.contents_of(letter)),
    }
    return render(request, "campaign/letter.html", context)


@xframe_options_sameorigin
@csp({"default-src": [NONE], "style-src": [UNSAFE_INLINE], "frame-ancestors": [SELF]})  # type: ignore[arg-type]
def letter_html(request: Request, letter_id: int) -> HttpResponse:
    """Mail is styled inline, so it is shown in a frame with a policy of its own."""
    letter = run_by(request.user, Letter, letter_id)
    if not letter.is_digest:
        raise Http404
    return HttpResponse(compose.html_of(compose.contents_of(letter)))


@require_POST
def test_letter(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    with flashing_refusals(request):
        post_test(campaign, request.user)
        messages.success(
            request, f"It is written to {request.user.email}. Reload to see how it went."
        )
    return redirect("outbox", campaign.pk)


@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program POSTs here at one click. A scanner's GET changes nothing."""
    try:
        member = get_object_or_404(Member, pk=compose.unsubscribing().unsign(token))
    except BadSignature as error:
        raise Http404 from error
    if request.method == "POST":
        set_mail(member, wanted=False)
        member.wants_mail = False
    return render(request, "campaign/unsubscribe.html", {"member": member})
