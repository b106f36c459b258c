from typing import Any

from django import forms

from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, LineField, RowField
from campaign.models import Campaign, PurseEntry
from campaign.models.characters import characters_in

LOOKUPS = {
    "who": "character",
    "kind": "kind",
    "words": "memo__icontains",
    "since": "day__gte",
    "until": "day__lte",
}


class LedgerFilter(CampaignForm):
    who = RowField(required=False, blank="Everyone")
    kind = forms.ChoiceField(choices=[("", "Any"), *PurseEntry.Kind.choices], required=False)
    words = LineField(max_length=100, required=False, label="With the words")
    since = DayField(before_the_start=True, required=False, label="From")
    until = DayField(before_the_start=True, required=False, label="Up to")

    def __init__(self, campaign: Campaign, query: Any, *, for_everyone: bool) -> None:
        super().__init__(campaign, query)
        if for_everyone:
            self.offer("who", characters_in(campaign).values())
        else:
            del self.fields["who"]

    @property
    def lookups(self) -> dict[str, Any]:
        """Of a valid form: the filter that it asks for."""
        given = self.cleaned_data.items()
        return {LOOKUPS[name]: value for name, value in given if value not in (None, "")}
