"""A letter, as the email that it becomes. Only Told rows are read."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.core.signing import Signer
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.models import Letter, Report
from campaign.prepared import prepared

MOST_REPORTS = 50  # in one letter; the rest are on his pages


def unsubscribing() -> Signer:
    return Signer(salt="argosy.unsubscribe")


@prepared
def _reports(ids: list[int]) -> QuerySet[Report]:
    carried = Report.objects.filter(pk__in=ids).select_related("character")
    return carried.order_by("day", "headline", "id")


def contents_of(letter: Letter, with_way_out: bool = False) -> dict[str, Any]:
    """The link that unsubscribes a player is for him alone, so a GM is not shown it."""
    way_out = ""
    if with_way_out and letter.member_id:
        token = unsubscribing().sign(str(letter.member_id))
        way_out = settings.PUBLIC_URL + reverse("unsubscribe", args=[token])
    return {
        "letter": letter,
        "campaign": letter.campaign,
        "reports": _reports(letter.report_ids[:MOST_REPORTS]),
        "more": max(len(letter.report_ids) - MOST_REPORTS, 0),
        "site": settings.PUBLIC_URL,
        "way_out": way_out,
    }


def text_of(contents: dict[str, Any]) -> str:
    page = "digest" if contents["letter"].is_digest else "words"
    return render_to_string(f"mail/{page}.txt", contents).strip()


def html_of(contents: dict[str, Any]) -> str:
    return render_to_string("mail/digest.html", contents)


def message_of(letter: Letter) -> EmailMultiAlternatives:
    """The Message-ID is the letter's own, so a reader can tell when one has come twice."""
    contents = contents_of(letter, with_way_out=True)
    headers = {
        "Message-ID": f"<{letter.pk}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    if contents["way_out"]:  # RFC 8058
        headers["List-Unsubscribe"] = f"<{contents['way_out']}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    subject = " ".join(letter.subject.split())
    message = EmailMultiAlternatives(subject, text_of(contents), to=[letter.to], headers=headers)
    if letter.is_digest:
        message.attach_alternative(html_of(contents), "text/html")
    return message
