"""Comparing what was stored, and putting a campaign back as it was."""

from collections.abc import Iterator
from hashlib import sha256
from json import dumps
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import AutoField, DateTimeField, F, Model

from campaign.bulk import Batch
from campaign.models import Act, Campaign


def game_models() -> Iterator[type[Model]]:
    for app in "campaign", "ships", "trade":
        yield from apps.get_app_config(app).get_models()


def fingerprints() -> dict[str, str]:
    """A digest of each table, in order. The wall clock and the ids that count rows are left out."""
    digests = {}
    for model in game_models():
        columns = [
            field.attname
            for field in model._meta.fields
            if not isinstance(field, AutoField | DateTimeField) and field.name != "revision"
        ]
        digest = sha256()
        for row in model._default_manager.order_by("pk").values_list(*columns).iterator():
            digest.update(dumps(row, sort_keys=True).encode())
        digests[model._meta.label] = digest.hexdigest()
    return digests


@transaction.atomic
def take_back(tick: Act) -> None:
    """Restore what a tick overwrote, and delete the rows that name it."""
    batch = Batch()
    overwrote: dict[str, dict[str, Any]] = Act.objects.get(pk=tick.pk).overwrote
    for label, rows in overwrote.items():
        for pk, row in rows.items():
            batch.update(apps.get_model(label), int(pk), {}, row)
    batch.write()
    Campaign.objects.filter(pk=tick.campaign_id).update(day=tick.day, revision=F("revision") + 1)
    tick.delete()
