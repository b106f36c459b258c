"""What every rule system's order form has."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, RowField, WholeField, read_port
from campaign.ledger import MOST_COINS
from campaign.models import Character
from campaign.models.characters import characters_in
from trade.orders import Proposal, Seen
from trade.rules.chart import Chart
from trade.rules.dragon.orders import MOST_STOPS
from trade.standing import MOST_REPEATS

LONGEST_LIST = 60  # past this many ports, a stop is typed, with suggestions


class StopsWidget(forms.Widget):
    """A list of ports in order: one control a stop, all under one name."""

    template_name = "forms/stops.html"
    use_fieldset = True
    names: Mapping[int, str] = {}
    offered: Sequence[int] = ()
    via: list[str] | None = None  # if she has a choice of ways: for each stop, and then for home

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [stop.strip() for stop in data.getlist(name)]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        is_typed, by_id = (
            len(self.offered) > LONGEST_LIST,
            {str(k): v for k, v in self.names.items()},
        )
        stops, via = (list(given or [])[: MOST_STOPS + 1] for given in (value, self.via))
        stops += [""] * MOST_STOPS
        via = [by_id.get(each, each) for each in via] + [""] * (MOST_STOPS + 1)
        listed = [*self.offered, *(pk for pk in self.names if str(pk) in stops)]
        ports = [(str(pk), self.names[pk]) for pk in dict.fromkeys(listed)]
        shown = [by_id.get(stop, stop) for stop in stops] if is_typed else stops
        return {
            "name": name,
            "ports": ports,
            "is_typed": is_typed,
            "has_via": self.via is not None,
            "stops": list(zip(shown[:MOST_STOPS], via, strict=False)),
            "home_via": via[MOST_STOPS],
        }


class StopsField(forms.Field):
    widget: StopsWidget

    def __init__(self, help_text: str, required: bool = True) -> None:
        super().__init__(
            required=required,
            widget=StopsWidget,
            help_text=help_text,
            validators=[MaxLengthValidator(MOST_STOPS, f"Name at most {MOST_STOPS} stops.")],
            error_messages={"required": "Name at least one stop."},
        )

    def chart(self, chart: Chart, start: int, is_start_offered: bool) -> None:
        """Offer the ports that she can reach."""
        reached = chart.days_from(start).keys() - ([] if is_start_offered else [start])
        offered = [port for port in chart.names if port in reached]
        if len(offered) > LONGEST_LIST:
            offered.sort(key=chart.names.__getitem__)
        self.widget.names, self.widget.offered = chart.names, offered

    def to_python(self, value: Any) -> list[int]:
        return [read_port(stop, self.widget.names) for stop in (value or [])[:100] if stop]


class WithAnotherForm(CampaignForm):
    partner = RowField(
        blank="Choose", label="To", help_text="You must be in one port, on one date."
    )

    def __init__(self, owner: Character, data: Any, **more: Any) -> None:
        super().__init__(owner.campaign, data, **more)
        everyone = characters_in(owner.campaign).values()
        self.offer("partner", (each for each in everyone if each != owner))


class PartnerForm(WithAnotherForm):
    amount = WholeField(min_value=1, max_value=MOST_COINS, label="Stake")

    def __init__(self, owner: Character, data: Any) -> None:
        super().__init__(owner, data)
        self.fields["partner"].label = "Partner"


class OrdersForm(CampaignForm):
    """Templates fill in the hidden fields afresh, so that refused orders can be sent again."""

    written_on = forms.IntegerField(widget=forms.HiddenInput)
    undos = forms.IntegerField(widget=forms.HiddenInput, required=False)
    replacing = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, owner: Character, *args: Any, **kwargs: Any) -> None:
        super().__init__(owner.campaign, *args, **kwargs)
        self.owner = owner

    @property
    def seen(self) -> Seen:
        given = self.cleaned_data
        return Seen(given["written_on"], given["replacing"], undos=given["undos"])

    @property
    def proposal(self) -> Proposal:
        raise NotImplementedError


class BackdatingForm(CampaignForm):
    """Stands inside the order form, for a GM."""

    left_on = DayField(
        before_the_start=True,
        required=False,
        label="She left on",
        help_text="The voyage is played up to today. Blank: she sails when the clock moves.",
    )
    is_paid = forms.BooleanField(
        required=False, label="It was paid for then, so take nothing from the purse"
    )


class StandingForm(CampaignForm):
    repeats = WholeField(
        min_value=0,
        max_value=MOST_REPEATS,
        unit="times",
        label="Repeat at most",
        help_text="Times. 0: not at all.",
    )
    keep = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        required=False,
        label="But keep in the purse",
        help_text="They end if they would leave less.",
    )
