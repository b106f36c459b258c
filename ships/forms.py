from typing import Any

from django import forms
from django.template.loader import render_to_string

from campaign.forms.base import OnceForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import LineField
from ships.models import ShipType


class HullField(forms.ModelChoiceField):  # type: ignore[type-arg]
    widget = forms.RadioSelect

    def label_from_instance(self, obj: ShipType) -> str:
        return render_to_string("ships/hull.html", {"type": obj, "campaign": obj.campaign})


class ShipyardForm(OnceForm, CampaignForm):
    type = HullField(ShipType.objects.select_related("campaign"), label="Hull")
    name = LineField(max_length=60, label="Her name")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["type"] = self.campaign.ship_types.first()
