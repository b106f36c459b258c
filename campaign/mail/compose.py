"""A letter, as the email that it becomes. Only Told rows are read."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from campaign import reports
from campaign.models import Letter, Report


def text_of(letter: Letter) -> str:
    if letter.report is None:
        return letter.text
    context = _context(letter.report) | {"body": reports.as_text(letter.report)}
    return render_to_string("mail/report.txt", context)


def html_of(report: Report) -> str:
    return render_to_string("mail/report.html", _context(report))


def message_of(letter: Letter) -> EmailMultiAlternatives:
    """The Message-ID is the letter's own, so a reader can tell when one has come twice."""
    message = EmailMultiAlternatives(
        " ".join(letter.subject.split()),
        text_of(letter),
        to=[letter.to],
        headers={
            "Message-ID": f"<{letter.pk}@{urlsplit(settings.PUBLIC_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    if letter.report:
        message.attach_alternative(html_of(letter.report), "text/html")
    return message


def _context(report: Report) -> dict[str, object]:
    return {
        "report": report,
        "campaign": report.character.campaign,
        "link": settings.PUBLIC_URL + report.get_absolute_url(),
        "account_link": settings.PUBLIC_URL + reverse("account"),
    }
