"""The GM's hand on the clock, on characters and on voyages."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign.forms.base import DeedForm, OnceForm, WaryForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField, LineField, PortField, WholeField, offer
from campaign.ledger import MOST_COINS
from campaign.models import Campaign, Character
from campaign.models.characters import characters_in
from campaign.models.map import FOR_GOOD, port_names
from campaign.prepared import prepared
from ships.models import AFLOAT, Ship
from trade.clock import MOST_DAYS
from trade.moving import Place
from trade.rules.contract import WEEK, Ruling
from trade.rules.dice import Label, Roll, die_of, faces_of
from trade.worlds import system_of

LONG_DELAY = 90  # days


class SeenForm(DeedForm):
    """Names the state of the clock that the GM was looking at. Templates fill it in afresh."""

    revision = forms.IntegerField(widget=forms.HiddenInput)


class SpanForm(DeedForm):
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


class TickForm(SeenForm, SpanForm):
    previewed = forms.CharField(required=False, max_length=64)


class PartyForm(CampaignForm):
    party = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        label="Who",
        error_messages={"required": "Choose at least one character."},
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        self.characters = characters_in(campaign)
        offer(self.fields["party"], [(pk, each.name) for pk, each in self.characters.items()])

    def clean_party(self) -> list[Character]:
        return [self.characters[pk] for pk in self.cleaned_data["party"]]

    @property
    def ticked(self) -> list[Character]:
        ticked = self["party"].value() or []
        return [character for pk, character in self.characters.items() if str(pk) in ticked]


@prepared
def _afloat(campaign: Campaign) -> QuerySet[Ship, tuple[int, str, str]]:
    ships = Ship.objects.filter(owner__campaign=campaign, status__in=AFLOAT)
    return ships.values_list("pk", "name", "owner__name")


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
        ports = [(f"port-{pk}", name) for pk, name in port_names(campaign, FOR_GOOD).items()]
        ships = [(f"ship-{pk}", f"{name} ({owner})") for pk, name, owner in _afloat(campaign)]
        choices = [("away", "Away: in no port"), ("In port", ports), ("Aboard", ships)]
        offer(self.fields["place"], choices)

    def clean_place(self) -> Place:
        kind, _, pk = self.cleaned_data["place"].partition("-")
        if kind == "away":
            return None
        return self.campaign.ports.get(pk=pk) if kind == "port" else Ship.objects.get(pk=pk)


class PlanForm(forms.Form):
    day = forms.IntegerField()


class OwnDateForm(PartyForm):
    day = DayField(
        required=False,
        label="Their own date",
        help_text="They stay on it until you change it. Blank: they follow the clock again.",
    )


class DieField(WholeField):
    def to_python(self, value: Any) -> int | None:
        return 100 if str(value).strip() == "00" else super().to_python(value)


class RollForm(SeenForm):
    value = DieField(label="Her next roll on the table")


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
    ransom = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        required=False,
        label="Ransom paid",
        help_text="From her chest. Her owners settle any debt.",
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


class RulingForm(WaryForm, OnceForm, SeenForm, EffectsForm):
    divert = PortField(
        required=False,
        label="Divert her to",
        help_text="In place of her next stop. Blank: she holds her course.",
    )
    outcome = _outcome_field(
        returned="She is home today, with no more rolls", lost="She is lost today"
    )

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data)
        self.ports = port_names(campaign, campaign.day)
        divert = self.fields["divert"]
        assert isinstance(divert, PortField)
        divert.names = self.ports
        self.order_fields(["text", "divert"])

    def is_meant(self, chest: int) -> bool:
        """A ruling cannot be taken back, so one that looks like a slip is asked again."""
        ruling, coins = self.ruling, self.campaign.coins
        if ruling.delay > LONG_DELAY:
            return self.confirms(f"That delays her by {ruling.delay:,} days, for good.")
        paid = ruling.ransom - ruling.money
        if paid > max(chest, 0) + self.campaign.starting_purse // 10:
            return self.confirms(f"That takes {coins(paid)} from a chest of {coins(chest)}.")
        return True


class RumourForm(OnceForm):
    rumour = LineField(max_length=500, label="What he hears", help_text="It need not be true.")


class TellingForm(OnceForm):
    tell = forms.CharField()


class DiceForm(SeenForm):
    """A venture's rolls in a preview. Only those that the GM changes are set."""

    def __init__(self, rolls: Sequence[Roll], label_of: Label, data: Any) -> None:
        super().__init__(data)
        self.rolls = {roll["key"]: roll for roll in rolls}
        for key, roll in self.rolls.items():
            faces, die = faces_of(roll), die_of(roll)
            impossible = f"{die} shows from {faces[0]} to {faces[-1]:,}."
            self.fields[key] = DieField(
                min_value=faces[0],
                max_value=faces[-1],
                required=False,
                initial=roll["value"],
                show_hidden_initial=True,
                label=f"{label_of(key).capitalize()}, {die}",
                help_text=f"Set by a GM; it fell {roll['natural']}." if "natural" in roll else "",
                error_messages={"min_value": impossible, "max_value": impossible},
            )

    @property
    def dice(self) -> list[forms.BoundField]:
        return [self[key] for key in self.rolls]

    @property
    def values(self) -> dict[str, int | None]:
        """A blank gives a die back its own value."""
        values = {key: self.cleaned_data[key] for key in self.changed_data if key in self.rolls}
        if roll := self.rolls.get(self.data.get("reroll", "")):
            throws = range(roll.get("count", 1))
            values[roll["key"]] = sum(randbelow(roll["sides"]) + 1 for _ in throws)
        return values


class EncounterForm(EffectsForm):
    outcome = _outcome_field(captured="She is captured", lost="She is lost")
