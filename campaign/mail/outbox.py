"""Putting letters in the outbox, in the transaction of the deed that wrote them."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Count, QuerySet
from django.utils import timezone

from campaign import bulk
from campaign.models import Campaign, Character, Letter, Report, User
from campaign.prepared import prepared

UNDELIVERED = Letter.Status.WAITING, Letter.Status.REFUSED
TEST_SUBJECT = "Argosy: a test letter"
MOST_TESTS_AN_HOUR = 10


def envelope(campaign: Campaign | None, wait: timedelta = timedelta()) -> bulk.Row:
    now, will_go = timezone.now(), settings.MAIL_IS_ON and not (campaign and campaign.is_practice)
    return {
        "campaign_id": campaign and campaign.pk,
        "status": Letter.Status.WAITING if will_go else Letter.Status.UNSENT,
        "written_at": now,
        "due_at": now + wait,
        "attempts": 0,
        "error": "",
    }


def post_words(
    to: str, subject: str, text: str, campaign: Campaign | None = None, **more: Any
) -> None:
    Letter.objects.create(to=to, subject=subject, text=text, **envelope(campaign), **more)


def tell_gms(campaign: Campaign, subject: str, text: str, path: str) -> None:
    for member in campaign.members.filter(is_gm=True, wants_mail=True).select_related("user"):
        words = f"{text}\n{settings.PUBLIC_URL}{path}"
        post_words(member.user.email, f"{campaign}: {subject}", words, campaign, member=member)


def post_test(campaign: Campaign, to: User) -> None:
    lately = campaign.letters.filter(written_at__gt=timezone.now() - timedelta(hours=1))
    if lately.filter(subject=TEST_SUBJECT).count() >= MOST_TESTS_AN_HOUR:
        raise ValidationError(f"You can send {MOST_TESTS_AN_HOUR} test letters an hour.")
    post_words(to.email, TEST_SUBJECT, f"Mail from {campaign} reaches you.", campaign)


def recall(letters: QuerySet[Letter]) -> None:
    letters.filter(status__in=UNDELIVERED).update(status=Letter.Status.UNSENT, error="")


def recall_news_of(character: Character) -> None:
    """His player keeps the news of any others that he plays."""
    letters = character.campaign.letters.filter(member__user=character.player_id)
    for letter in letters.filter(status__in=UNDELIVERED).exclude(report_ids=[]):
        others = Report.objects.filter(pk__in=letter.report_ids).exclude(character=character)
        if kept := list(others.values_list("pk", flat=True)):
            letters.filter(pk=letter.pk).update(report_ids=kept)
        else:
            recall(letters.filter(pk=letter.pk))


def send_again(letters: QuerySet[Letter]) -> None:
    failing = letters.exclude(error="")
    failing.update(status=Letter.Status.WAITING, due_at=timezone.now(), error="", attempts=0)


@prepared
def _failing(campaign: Campaign) -> QuerySet[Letter, int]:
    failing = Letter.objects.filter(campaign=campaign).exclude(error="").order_by()
    return failing.values("campaign").annotate(count=Count("pk")).values_list("count", flat=True)


def count_failing(campaign: Campaign) -> int:
    return sum(_failing(campaign))
