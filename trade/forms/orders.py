"""What every rule system's order form has."""

from typing import Any

from django import forms

from campaign.forms.campaign import CampaignForm
from campaign.models import Character
from trade.orders import Proposal, Seen


class OrdersForm(CampaignForm):
    """Templates fill in the hidden fields afresh, so that refused orders can be sent again."""

    written_on = forms.IntegerField(widget=forms.HiddenInput)
    replacing = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, owner: Character, *args: Any, **kwargs: Any) -> None:
        super().__init__(owner.campaign, *args, **kwargs)
        self.owner = owner

    @property
    def seen(self) -> Seen:
        return Seen(self.cleaned_data["written_on"], self.cleaned_data["replacing"])

    @property
    def proposal(self) -> Proposal:
        raise NotImplementedError
