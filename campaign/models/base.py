import json
from typing import Any

from django.db import models

from campaign.encoding import to_json
from campaign.ids import random_id


class Public(models.Model):
    """A row whose id may appear in a page or an address."""

    id = models.BigIntegerField(primary_key=True, default=random_id, editable=False)

    class Meta:
        abstract = True


class RichEncoder(json.JSONEncoder):
    """Lets a JSONField take dataclasses and pydantic models as they are."""

    def encode(self, o: Any) -> str:
        return to_json(o).decode()
