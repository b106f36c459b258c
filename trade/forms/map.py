"""The map's ports and routes, one at a time."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, get_args

from django import forms
from django.core.exceptions import ValidationError

from campaign.conditions import facts_on
from campaign.forms.base import DeedForm, WaryForm
from campaign.forms.fields import FractionField, LineField, PortField, WholeField, offer, reading
from campaign.forms.files import UploadField
from campaign.maps.plan import LONGEST_NAME, LONGEST_SIDE, Place
from campaign.maps.ways import LEAST_DAYS, MOST_DAYS, Kind
from campaign.models import Campaign, Port
from campaign.readers import pictures
from trade.rules.chart import Chart, Passage
from trade.rules.contract import WEEK
from trade.worlds import system_of, terms_of

KIND_CHOICES = [(kind, kind.capitalize()) for kind in get_args(Kind)]
SIDES = {
    "e": "Right",
    "w": "Left",
    "n": "Above",
    "s": "Below",
    "nw": "Above left",
    "ne": "Above right",
}


def name_field(label: str = "Name") -> LineField:
    return LineField(max_length=LONGEST_NAME, label=label)


class PlacingForm(DeedForm):
    x = FractionField(min_value=0, max_value=LONGEST_SIDE, label="Across")
    y = FractionField(min_value=0, max_value=LONGEST_SIDE, label="Down")

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign
        for name, most in zip("xy", campaign.drawing_size, strict=True):
            self.fields[name].help_text = f"From 0 to {most}."
            self.fields[name].initial = most // 2

    def clean(self) -> None:
        for name, most in zip("xy", self.campaign.drawing_size, strict=True):
            if name in self.cleaned_data:
                self.cleaned_data[name] = float(self.cleaned_data[name])
                if self.cleaned_data[name] > most:
                    self.add_error(name, f"The chart ends at {most}.")


class NewPortForm(PlacingForm):
    name = name_field()
    is_secret = forms.BooleanField(required=False, label="Keep it secret from the players")

    @property
    def place(self) -> Place:
        return Place(**self.cleaned_data)


class PortForm(PlacingForm):
    name = name_field()
    region = LineField(max_length=LONGEST_NAME, required=False)
    label = forms.ChoiceField(choices=SIDES.items(), label="Its name is written")
    ice_chance = WholeField(
        min_value=0, max_value=100, unit="%", label="Chance of ice in a winter month, %"
    )
    can_be_home = forms.BooleanField(required=False, label="Characters can make it their home")
    field_order = ["name", "region"]

    def __init__(self, port: Port, data: Any) -> None:
        super().__init__(port.campaign, data)
        campaign, system = port.campaign, system_of(port.campaign)
        if not system.setting.has_ice:
            del self.fields["ice_chance"]
        if system.setting.has_one_home:
            del self.fields["can_be_home"]
        self.initial = {name: getattr(port, name) for name in self.fields}
        self.initial |= {"x": f"{port.x:g}", "y": f"{port.y:g}"}
        self.choices = system.fact_choices(terms_of(campaign)) if system.fact_choices else {}
        for fact, choices in self.choices.items():
            self.fields[fact] = forms.ChoiceField(choices=[(each, each) for each in choices])
            self.initial[fact] = facts_on(campaign, campaign.day)[port.pk][fact]

    @property
    def changes(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """To the port, and to its facts."""
        given = dict(self.cleaned_data)
        facts = {fact: given.pop(fact) for fact in self.choices}
        return given, facts


class EndsForm(DeedForm):
    origin = PortField(label="From")
    destination = PortField(label="To")

    def __init__(self, names: Mapping[int, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field, PortField):
                field.names = names

    def clean_destination(self) -> int:
        destination: int = self.cleaned_data["destination"]
        if destination == self.cleaned_data.get("origin"):
            raise ValidationError("Name two different ports.")
        return destination


class DaysField(FractionField):
    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        text, is_weeks = re.subn(r"(?i)\s*weeks?\s*$", "", str(value or ""))
        number = super().to_python(text)
        return number * WEEK if number and is_weeks else number


def _days(label: str, **more: Any) -> FractionField:
    return DaysField(
        min_value=Decimal(str(LEAST_DAYS)),
        max_value=MOST_DAYS,
        decimals=3,
        unit="days",
        label=label,
        **more,
    )


class RouteForm(EndsForm):
    kind = forms.ChoiceField(choices=KIND_CHOICES, label="By")
    days = _days("Days out")
    back = _days("Days back", required=False, help_text="Blank: the same.")
    is_one_way = forms.BooleanField(required=False, label="There is no way back")

    @property
    def both_ways(self) -> tuple[float, float | None]:
        given = self.cleaned_data
        back = None if given["is_one_way"] else float(given["back"] or given["days"])
        return float(given["days"]), back


class WayForm(EndsForm):
    """Asks for the quickest way."""

    kinds = forms.MultipleChoiceField(
        choices=KIND_CHOICES,
        initial=["sea", "river"],
        widget=forms.CheckboxSelectMultiple,
        label="By",
        error_messages={"required": "Tick at least one."},
    )

    def __init__(self, chart: Chart, query: Any) -> None:
        super().__init__(chart.names, query if "way-origin" in query else None, prefix="way")
        self.chart = chart
        offer(self.fields["kinds"], [*KIND_CHOICES, *((each, each) for each in chart.varieties)])
        if chart.varieties:
            self.fields["kinds"].help_text = "Tick a kind, or only some of its varieties."

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors:
            chart, ends = (
                self.chart.by(frozenset(given["kinds"])),
                (given["origin"], given["destination"]),
            )
            if not chart.joins(*ends):
                raise ValidationError(f"No way leads there by {' or '.join(given['kinds'])}.")
            self.passage: Passage = chart.passage(*ends)
            self.ports = [chart.names[port] for port in self.passage.ports]


class PictureForm(DeedForm):
    picture = UploadField(
        accept="image/png,image/jpeg,image/webp,image/gif",
        most_bytes=pictures.MOST_BYTES,
        label="A picture of your map",
        help_text="Every player sees all of it, so leave secrets off it.",
    )

    def clean_picture(self) -> pictures.Encoded:
        return reading(pictures.read_picture, self.cleaned_data["picture"].data)


class BlankForm(WaryForm):
    home = name_field("The first port, which is everyone's home")
