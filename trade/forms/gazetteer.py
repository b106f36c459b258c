"""The umpire's grid of areas."""

import re
from collections import Counter
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.http import QueryDict

from campaign.conditions import Facts, facts_on
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, FractionField, WholeField
from campaign.models import Campaign, Port
from campaign.models.map import ports_of
from trade.rules.imperium import areas
from trade.rules.imperium.areas import STANDINGS, Area, corn_key, is_area
from trade.worlds import terms_of


class CitiesField(forms.CharField):
    def to_python(self, value: Any) -> list[str]:  # type: ignore[override]
        if isinstance(value, list):
            return value
        return [" ".join(name.split()) for name in re.split("[,;\n]", value or "") if name.strip()]

    def validate(self, value: list[str]) -> None:
        if len(value) > areas.MOST_CITIES or any(len(name) > 60 or "\0" in name for name in value):
            raise forms.ValidationError(f"Give at most {areas.MOST_CITIES} names, of 60 letters.")

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value


def _rating(label: str) -> FractionField:
    return FractionField(min_value=Decimal("0.01"), max_value=areas.MOST_RATING, label=label)


def _choice(label: str, *names: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(name, name.capitalize()) for name in names], label=label)


class AreaForm(forms.Form):
    """One row. It remembers what it showed, so only the cells that he changed are changed."""

    state = _choice("State", "peace", "war", "rebellion")
    posture = _choice("Posture", "friendly", "neutral", "strained")
    war_on_route = forms.BooleanField(required=False, label="Route passes a war")
    legions = WholeField(min_value=0, max_value=areas.MOST_LEGIONS, label="Legions")
    patrol_ships = WholeField(min_value=0, max_value=areas.MOST_WARSHIPS, label="Patrols")
    roman = CitiesField(required=False, label="Roman cities")
    allied = CitiesField(required=False, label="Allied cities")
    other = CitiesField(required=False, label="Other cities")
    distance = _rating("Distance")
    trade_modifier = _rating("Modifier")

    def __init__(self, port: Port, data: Any, facts: Facts) -> None:
        super().__init__(
            data, prefix=str(port.pk), initial={**facts, **Area.model_validate(facts).by_standing}
        )
        self.port = port
        for field in self.fields.values():
            field.show_hidden_initial = True
            field.widget.attrs["aria-label"] = f"{port}: {field.label}"

    def clean(self) -> None:
        cities = [city for field in STANDINGS for city in self.cleaned_data.get(field, [])]
        times = Counter(city.casefold() for city in cities)
        if twice := [city for city in cities if times[city.casefold()] > 1]:
            raise forms.ValidationError(f"{twice[0]} is listed twice.")
        if not cities and not self.errors:
            raise forms.ValidationError("An area needs at least one city.")

    @property
    def changes(self) -> Facts:
        changed = {
            name: _stored(self.cleaned_data[name])
            for name in self.changed_data
            if name not in STANDINGS
        }
        # City by city, so that a change to one undoes no other tab's, or other date's, change.
        shown = {
            city: standing
            for standing in STANDINGS
            for city in CitiesField().to_python(self.data.get(self[standing].html_initial_name))
        }
        typed = {city: standing for standing in STANDINGS for city in self.cleaned_data[standing]}
        cities = {
            city: typed.get(city) for city in shown | typed if shown.get(city) != typed.get(city)
        }
        return changed | ({"cities": cities} if cities else {})


class GridForm(CampaignForm):
    day = DayField(label="Changes take effect on", help_text="Players learn of them on that day.")
    corn = forms.BooleanField(
        required=False, show_hidden_initial=True, label="A corn rebellion in that month"
    )
    corn_factor = FractionField(
        min_value=Decimal("0.01"),
        max_value=areas.MOST_RATING,
        show_hidden_initial=True,
        label="It multiplies next month's bulk profits by",
    )

    def __init__(self, campaign: Campaign, day: int, data: Any) -> None:
        facts, self.rome = facts_on(campaign, day), campaign.home_port_id or 0
        self.rebellions = facts[self.rome].get("corn", {})
        factor = self.rebellions.get(corn_key(campaign.reckoning, day, self.rebellions))
        initial = {
            "day": day,
            "corn": bool(factor),
            "corn_factor": factor or terms_of(campaign).corn_factor,
        }
        super().__init__(campaign, data, initial=initial)
        self.rows = [
            AreaForm(port, data, facts[port.pk])
            for port in ports_of(campaign)
            if not port.is_retired and is_area(facts[port.pk])
        ]

    def clean(self) -> None:
        if bad := [row.port.name for row in self.rows if not row.is_valid()]:
            raise forms.ValidationError(f"Nothing is saved yet. Look at {', '.join(bad)}.")
        if "corn_factor" in self.changed_data and not self.cleaned_data.get("corn"):
            self.add_error("corn", "Tick this, or the factor applies to nothing.")

    def as_on(self, day: int) -> "GridForm | None":
        """That day's grid with his edits, if cells that he left alone show otherwise on it."""
        then, typed = GridForm(self.campaign, day, None), cast("QueryDict", self.data).copy()
        for now, later in zip([self, *self.rows], [then, *then.rows], strict=True):
            for field in now:
                if field.field.show_hidden_initial and field.name not in now.changed_data:
                    value = later[field.name].value()
                    if field.field.has_changed(field.field.to_python(value), field.data):
                        typed[field.html_name] = typed[field.html_initial_name] = str(value)
        if typed == self.data:
            return None
        again = GridForm(self.campaign, day, typed)
        again.is_valid()
        date = self.campaign.date(day)
        again.add_error(
            None,
            f"Things stand otherwise on {date}. Here is that day's grid, "
            "with your edits. Check it, and save again.",
        )
        return again

    @property
    def changes(self) -> dict[int, Facts]:
        given, changes = self.cleaned_data, {row.port.pk: row.changes for row in self.rows}
        if {"corn", "corn_factor"} & set(self.changed_data):
            factor = _stored(given["corn_factor"]) if given["corn"] else None
            changes[self.rome] = {
                "corn": {corn_key(self.campaign.reckoning, given["day"], self.rebellions): factor}
            }
        return changes


def _stored(value: Any) -> Any:
    return f"{value.normalize():f}" if isinstance(value, Decimal) else value
