"""What every deed begins with: the campaign's lock, and for a GM's deed, a record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet

from campaign.bulk import Batch, in_lots
from campaign.ids import random_id
from campaign.mail.digests import post_digests
from campaign.models import Act, Campaign, Character, Overwritten, User
from campaign.prepared import prepared


@contextmanager
def locked(campaign: Campaign, *, outside_the_game: bool = False) -> Iterator[None]:
    """Hold the campaign against ticks and other deeds, and bring the instance up to date.

    After a deed, the last tick can no longer be undone, unless the deed is `outside_the_game`:
    one that neither reads nor writes anything that a tick writes.
    """
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(deeds=F("deeds") + int(not outside_the_game))
        read_again(campaign)
        yield


@prepared
def _as_stored(campaign: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign).select_related("calendar")


def read_again(campaign: Campaign) -> None:
    if (stored := _as_stored.first(campaign.pk)) is None:
        raise ValidationError("The campaign has been deleted.")
    vars(campaign).update(vars(stored))


@contextmanager
def locked_for(character: Character) -> Iterator[None]:
    with locked(character.campaign):
        if character.campaign.is_over:
            raise ValidationError("The campaign is over.")
        character.refresh_from_db(
            fields=["purse", "own_day", "stigma", "details", "request", "home", "news_waits"]
        )
        yield


def record(
    campaign: Campaign, by: User | None, text: str, batch: Batch | None = None, **more: Any
) -> Act:
    """Record a GM's act, write the batch of rows that it made, and post its news."""
    batch = batch or Batch(random_id())
    batch.write()
    act = Act(batch.act_id, campaign=campaign, by=by, **{"day": campaign.day, "text": text} | more)
    act.save(force_insert=True)
    post_digests(campaign, batch, is_tick=act.kind == Act.Kind.TICK)
    if act.kind == Act.Kind.TICK:
        _keep_for_undo(batch)
    return act


def _keep_for_undo(batch: Batch) -> None:
    for model, rows in batch.overwrote.items():
        for some in in_lots(list(rows.items())):
            batch.insert(Overwritten, act_id=batch.act_id, table=model._meta.label, rows=dict(some))
            batch.write()
