"""The GM's hand on the clock, on characters and on voyages."""

from typing import Any

from django import forms

from campaign.forms.base import DeedForm, OnceForm, WaryForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, LineField, WholeField, offer
from campaign.ledger import MOST_COINS
from campaign.models import Campaign, Character
from ships.models import AFLOAT, Ship
from trade.clock import MOST_DAYS
from trade.moving import Place
from trade.rules.contract import WEEK, Ruling
from trade.worlds import system_of


class SeenForm(DeedForm):
    """Names the state of the clock that the GM was looking at. Templates fill it in afresh."""

    revision = forms.IntegerField(widget=forms.HiddenInput)


class TickForm(SeenForm):
    span = forms.ChoiceField(choices=[(span, span) for span in ("week", "month", "news", "chosen")])
    count = WholeField(min_value=1, required=False, label="How many")
    unit = forms.TypedChoiceField(
        choices=[(WEEK, "weeks"), (1, "days")], coerce=int, required=False, label="Of what"
    )

    house_rule = forms.BooleanField(required=False)

    def clean_count(self) -> int | None:
        count: int | None = self.cleaned_data["count"]
        if self.cleaned_data.get("span") == "chosen" and count is None:
            raise forms.ValidationError("Say how many days or weeks.")
        return count

    def days(self, campaign: Campaign) -> int | None:
        """None means until the next news."""
        given = self.cleaned_data
        if given["span"] == "chosen":
            return int(given["count"] * (given["unit"] or WEEK))
        month = campaign.reckoning.month_after(campaign.day) - campaign.day
        return {"week": WEEK, "month": month}.get(given["span"])


class PartyForm(CampaignForm):
    party = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        label="Who",
        error_messages={"required": "Choose at least one character."},
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        self.characters = {character.pk: character for character in campaign.characters.all()}
        offer(self.fields["party"], [(pk, each.name) for pk, each in self.characters.items()])

    def clean_party(self) -> list[Character]:
        return [self.characters[pk] for pk in self.cleaned_data["party"]]

    @property
    def ticked(self) -> list[Character]:
        ticked = self["party"].value() or []
        return [character for pk, character in self.characters.items() if str(pk) in ticked]


class MoveForm(WaryForm, PartyForm):
    place = forms.ChoiceField(label="Where")
    note = LineField(max_length=120, required=False, help_text="The player will read this.")
    first_day = DayField(required=False, label="From", help_text="Blank: today, by their own date.")
    home_on = DayField(
        required=False,
        label="Back in their home port on",
        help_text="Blank: they stay until you move them, and later plans are dropped.",
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        ports = {f"port-{port.pk}": port for port in campaign.ports.all()}
        afloat = Ship.objects.filter(owner__campaign=campaign, status__in=AFLOAT)
        ships = {f"ship-{ship.pk}": ship for ship in afloat.select_related("owner")}
        self.places: dict[str, Place] = {"away": None, **ports, **ships}
        choices = [
            ("away", "Away: in no port"),
            ("In port", [(key, port.name) for key, port in ports.items()]),
            ("Aboard", [(key, f"{ship} ({ship.owner})") for key, ship in ships.items()]),
        ]
        offer(self.fields["place"], choices)

    def clean_place(self) -> Place:
        return self.places[self.cleaned_data["place"]]


class PlanForm(forms.Form):
    day = forms.IntegerField()


class OwnDateForm(PartyForm):
    day = DayField(
        required=False,
        label="Their own date",
        help_text="They stay on it until you change it. Blank: they follow the clock again.",
    )


class RollForm(SeenForm):
    value = WholeField(label="Her next roll on the table")

    def clean_value(self) -> int:
        return 100 if self.data["value"].strip() == "00" else int(self.cleaned_data["value"])


class EffectsForm(CampaignForm):
    """What every ruling may do. A subclass adds `outcome`."""

    text = LineField(max_length=500, label="What happened", help_text="This goes into her log.")
    money = WholeField(
        min_value=-MOST_COINS,
        max_value=MOST_COINS,
        required=False,
        widget=forms.TextInput,
        label="Into her chest",
        help_text="A minus takes money out.",
    )
    delay = WholeField(
        min_value=0, max_value=MOST_DAYS, required=False, unit="days", label="Days lost"
    )

    cargo = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        required=False,
        label="Cargo now aboard",
        help_text="Blank: as it is.",
    )
    tons_lost = WholeField(
        min_value=0,
        max_value=10_000,
        required=False,
        unit="tons",
        label="Tons of cargo lost",
        help_text="Her own goods go first.",
    )
    damage = WholeField(min_value=0, max_value=100, required=False, label="Strength lost")

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        for name in {"cargo", "tons_lost", "damage"} - set(system_of(campaign).setting.effects):
            del self.fields[name]

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        return f"{text}." if text[-1].isalnum() else text

    def clean_outcome(self) -> str:
        outcome: str = self.cleaned_data["outcome"]
        if outcome != "sails on" and self.cleaned_data.get("delay"):
            raise forms.ValidationError("A voyage that ends today cannot also lose days.")
        return outcome

    @property
    def ruling(self) -> Ruling:
        given = {name: self.cleaned_data.get(name) for name in Ruling._fields}
        return Ruling(**{name: value for name, value in given.items() if value is not None})


def _outcome_field(**others: str) -> forms.ChoiceField:
    choices = [("sails on", "She sails on"), *others.items()]
    return forms.ChoiceField(
        choices=choices, initial="sails on", widget=forms.RadioSelect, label="And then"
    )


class RulingForm(OnceForm, SeenForm, EffectsForm):
    outcome = _outcome_field(
        returned="She is home today, with no more rolls", lost="She is lost today"
    )


class EncounterForm(EffectsForm):
    outcome = _outcome_field(captured="She is captured", lost="She is lost")
