"""Sending what is in the outbox. No transaction is open while a mail server is being spoken to."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.mail.compose import message_of
from campaign.models import Letter

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=15)


def send_due() -> None:
    """Send every letter that is due, on one connection for as long as that holds."""
    server = get_connection()
    try:
        while letter := _lease():
            _send(letter, server)
    finally:
        _hang_up(server)


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(status=Letter.Status.WAITING, due_at__lte=timezone.now())


def _lease() -> Letter | None:
    """Take a letter for a while. If this worker dies, the lease runs out and another sends it."""
    letters = Letter.objects.select_related("campaign__calendar")
    while pk := _due().order_by("due_at", "pk").values_list("pk", flat=True).first():
        in_hand = {"due_at": timezone.now() + LEASE, "attempts": F("attempts") + 1, "error": ""}
        if _due().filter(pk=pk).update(**in_hand):
            return letters.filter(pk=pk).first()
    return None


def _send(letter: Letter, server: BaseEmailBackend) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    try:
        server.open()
        server.send_messages([message_of(letter)])
    except Exception as error:  # whatever it is, the GM should see it and others should go on
        _hang_up(server)
        wait = min(FIRST_RETRY * 2 ** min(letter.attempts - 1, 20), LONGEST_RETRY)
        row.filter(status=Letter.Status.WAITING).update(
            status=Letter.Status.REFUSED if _is_final(error) else Letter.Status.WAITING,
            due_at=timezone.now() + wait,
            error=(str(error) or type(error).__name__)[:300],
        )
        logger.warning("A letter could not be sent (%s)", type(error).__name__)
    else:
        logger.info("Sent letter %s", letter.pk)
        if letter.campaign_id:
            row.update(status=Letter.Status.SENT, error="")
        else:  # account mail holds a way into an account, or an address that it has left
            row.delete()


def _is_final(error: Exception) -> bool:
    """A refusal of this one letter. A fault of the server's, or of its password, can be mended."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code >= 500


def _hang_up(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()
