"""Comparing what was stored."""

from collections.abc import Iterator
from hashlib import sha256
from json import dumps

from django.apps import apps
from django.db.models import AutoField, DateTimeField, Model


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
            if not isinstance(field, AutoField | DateTimeField)
            and field.name not in ("revision", "undos")
        ]
        digest = sha256()
        for row in model._default_manager.order_by("pk").values_list(*columns).iterator():
            digest.update(dumps(row, sort_keys=True, default=str).encode())
        digests[model._meta.label] = digest.hexdigest()
    return digests
