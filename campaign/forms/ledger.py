from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, LineField
from campaign.models import Campaign, Character, PurseEntry


class LedgerFilter(CampaignForm):
    who = forms.ModelChoiceField(Character.objects.all(), required=False, empty_label="Everyone")
    kind = forms.ChoiceField(choices=[("", "Any"), *PurseEntry.Kind.choices], required=False)
    words = LineField(max_length=100, required=False, label="With the words")
    since = DayField(before_the_start=True, required=False, label="From")
    until = DayField(before_the_start=True, required=False, label="Up to")

    def __init__(self, campaign: Campaign, query: Any, *, for_everyone: bool) -> None:
        super().__init__(campaign, query)
        if not for_everyone:
            del self.fields["who"]

    def applied_to(self, entries: QuerySet[PurseEntry]) -> QuerySet[PurseEntry]:
        if not self.is_valid():
            return entries.none()
        lookups = {
            "who": "character",
            "kind": "kind",
            "words": "memo__icontains",
            "since": "day__gte",
            "until": "day__lte",
        }
        given = self.cleaned_data.items()
        return entries.filter(**{lookups[name]: it for name, it in given if it not in (None, "")})
