"""Putting letters in the outbox, in the transaction of the deed that wrote them."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from campaign import bulk
from campaign.ids import random_id
from campaign.models import Campaign, Character, Letter


def _envelope(campaign: Campaign | None, wait: timedelta) -> bulk.Row:
    now = timezone.now()
    return {
        "campaign_id": campaign and campaign.pk,
        "status": Letter.Status.WAITING if settings.MAIL_IS_ON else Letter.Status.UNSENT,
        "written_at": now,
        "due_at": now + wait,
        "attempts": 0,
        "error": "",
    }


class Postbag:
    """The letters of one act. They wait out a grace period, in which they can be recalled."""

    def __init__(self, campaign: Campaign, batch: bulk.Batch) -> None:
        self.campaign, self.batch = campaign, batch
        self.envelope = _envelope(campaign, timedelta(seconds=settings.MAIL_GRACE))
        readers = campaign.members.filter(wants_mail=True)
        self.addresses = dict(bulk.read(readers, "user", "user__email"))

    def post(self, character: Character, report_id: int) -> None:
        """The subject is the same whether the news is good or bad."""
        if to := self.addresses.get(character.player_id):
            self.batch.insert(
                Letter,
                id=random_id(),
                to=to,
                report_id=report_id,
                subject=f"{self.campaign.name}: news for {character.name}",
                text="",
                **self.envelope,
            )


def post_words(to: str, subject: str, text: str, campaign: Campaign | None = None) -> None:
    Letter.objects.create(to=to, subject=subject, text=text, **_envelope(campaign, timedelta()))


def recall(letters: QuerySet[Letter]) -> None:
    undelivered = letters.filter(status__in=[Letter.Status.WAITING, Letter.Status.REFUSED])
    undelivered.update(status=Letter.Status.UNSENT, error="")


def send_again(letters: QuerySet[Letter]) -> None:
    failing = letters.exclude(error="")
    failing.update(status=Letter.Status.WAITING, due_at=timezone.now(), error="")
