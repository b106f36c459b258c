"""What every deed begins with: the campaign's lock, and for a GM's deed, a record."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.models import Act, Campaign, Character, User


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign against ticks and other deeds, and bring the instance up to date."""
    with transaction.atomic():
        rows = Campaign.objects.select_for_update(no_key=True, of=["self"])
        campaign.refresh_from_db(from_queryset=rows.select_related("calendar"))
        yield


@contextmanager
def locked_for(character: Character) -> Iterator[None]:
    with locked(character.campaign):
        character.refresh_from_db(
            fields=["purse", "own_day", "stigma", "details", "request", "home"]
        )
        yield


def record(
    campaign: Campaign,
    by: User | None,
    text: str,
    batch: Batch | None = None,
    to_day: int | None = None,
) -> Act:
    """Record a GM's act, and write the batch of rows that it made."""
    batch = batch or Batch(random_id())
    batch.write()
    return Act.objects.create(
        pk=batch.act_id,
        campaign=campaign,
        by=by,
        day=campaign.day,
        to_day=to_day,
        text=text,
        overwrote=batch.overwrote,
    )
