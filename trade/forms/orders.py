"""What every rule system's order form has."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import WholeField
from campaign.ledger import MOST_COINS
from campaign.models import Character
from trade.orders import Proposal, Seen
from trade.rules.dragon.orders import MOST_STOPS


class StopsWidget(forms.SelectMultiple):
    """A list of ports in order: one select a stop, all under one name."""

    template_name = "forms/stops.html"
    use_fieldset = True
    home: int | None = None  # which is not offered

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [stop for stop in data.getlist(name) if stop]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen = [str(stop) for stop in value or []][:MOST_STOPS]
        offered = [
            (str(pk), port) for pk, port in self.choices if pk != self.home or str(pk) in chosen
        ]
        return {"name": name, "ports": offered, "stops": chosen + [""] * (MOST_STOPS - len(chosen))}


def stops_field(help_text: str, required: bool = True) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        coerce=int,
        required=required,
        widget=StopsWidget,
        help_text=help_text,
        validators=[MaxLengthValidator(MOST_STOPS, f"Orders can name at most {MOST_STOPS} stops.")],
        error_messages={
            "required": "Name at least one stop.",
            "invalid_choice": "That port is not on the chart.",
        },
    )


class PartnerForm(CampaignForm):
    partner = forms.ModelChoiceField(
        Character.objects.all(), help_text="You must be in one port, on one date."
    )
    amount = WholeField(min_value=1, max_value=MOST_COINS, label="Stake")

    def __init__(self, owner: Character, data: Any) -> None:
        super().__init__(owner.campaign, data)
        partner = self.fields["partner"]
        assert isinstance(partner, forms.ModelChoiceField)
        partner.queryset = owner.campaign.characters.exclude(pk=owner.pk)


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
