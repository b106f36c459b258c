from collections.abc import Sequence
from itertools import count as counting
from itertools import islice
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaign.forms.base import OnceForm, WaryForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import LineField, RowField, WholeField
from campaign.models import Campaign, Character
from ships.models import ShipType
from ships.shipyard import stigma_of

MOST_AT_ONCE = 50


def _described(kind: ShipType) -> str:
    return mark_safe(render_to_string("ships/hull.html", {"type": kind, "campaign": kind.campaign}))


class ShipyardForm(OnceForm, WaryForm, CampaignForm):
    type = RowField(widget=forms.RadioSelect, label="Hull")
    name = LineField(max_length=56, label="Her name")
    count = WholeField(
        min_value=1,
        max_value=MOST_AT_ONCE,
        required=False,
        unit="ships",
        label="How many",
        help_text="Blank: one. Several are numbered after that name.",
    )

    def __init__(self, types: Sequence[ShipType], campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data)
        self.offer("type", types, _described)
        self.initial["type"] = next((each.pk for each in types if each.travels != "road"), None)

    def names_for(self, owner: Character) -> list[str]:
        """Several are numbered, from where his ships of that name leave off."""
        name, count = self.cleaned_data["name"], self.cleaned_data["count"] or 1
        taken = {each.casefold() for each in owner.ships.values_list("name", flat=True)}
        numbered = (f"{name} {number:02}" for number in counting(1))
        return (
            [name]
            if count == 1
            else list(islice((each for each in numbered if each.casefold() not in taken), count))
        )

    def is_meant(self, owner: Character) -> bool:
        stigma = stigma_of(owner, self.cleaned_data["type"])
        return not stigma or self.confirms(
            f"As a {owner.social_class}, {owner} will lose {stigma}."
        )
