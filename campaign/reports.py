"""Giving a character a report, and putting one into words."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from msgspec import Raw

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.models import Character, Report, User


def tell(
    batch: Batch,
    character: Character,
    day: int,
    kind: str,
    headline: str,
    *,
    log: Sequence[Mapping[str, Any] | Raw] = (),
    accounts: Sequence[tuple[str, int]] = (),
    proceeds: int = 0,
    subject: int | None = None,
) -> int:
    assert character.own_day is None or day <= character.own_day, "told ahead of his own date"
    if not character.news_waits:
        character.news_waits = True
        batch.update(Character, character.id, {"news_waits": False}, {"news_waits": True})
    report_id = random_id()
    batch.insert(
        Report,
        id=report_id,
        character_id=character.id,
        day=day,
        kind=kind,
        headline=headline,
        log=log,
        accounts=accounts,
        proceeds=proceeds,
        subject=subject,
        seen=False,
        act_id=batch.act_id,
    )
    return report_id


def as_text(report: Report) -> str:
    context = {"report": report, "campaign": report.character.campaign}
    return render_to_string("campaign/report.txt", context).strip()


def mark_seen(character: Character, by: User, shown: Sequence[Report]) -> None:
    """A GM who looks over a player's shoulder has not read his letters for him."""
    unseen = [report.pk for report in shown if not report.seen]
    if unseen and character.player_id in (by.pk, None) and not by.seeing_as:
        Report.objects.filter(pk__in=unseen).update(seen=True)
