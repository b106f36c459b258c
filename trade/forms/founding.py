"""Making a campaign, and its settings."""

from typing import Any

from django import forms
from django.utils.html import format_html

from campaign.calendars import CALENDARS, read_months, read_weekdays
from campaign.forms.base import OnceForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import LineField, WholeField, reading
from campaign.ledger import MOST_COINS
from campaign.models import Campaign, Port
from campaign.reckoning import Reckoning
from campaign.worlds import WORLDS
from trade.founding import options_of
from trade.rules.contract import AnySystem
from trade.rules.systems import SYSTEMS
from trade.worlds import system_of

OWN = "own"


def _preset_field(system: AnySystem) -> forms.ChoiceField:
    choices = [
        (key, format_html("<span><b>{}</b> <small>{}</small></span>", preset.name, preset.note))
        for key, preset in system.presets.items()
    ]
    return forms.ChoiceField(
        choices=choices, initial=choices[0][0], widget=forms.RadioSelect, label="Table"
    )


class FoundingForm(OnceForm):
    name = LineField(max_length=80, label="Name of the campaign")
    system = forms.ChoiceField(
        choices=[(key, system.name) for key, system in SYSTEMS.items()], label="Rule system"
    )
    world = forms.ChoiceField(choices=[(key, world.name) for key, world in WORLDS.items()])
    preset = _preset_field(SYSTEMS["dragon"])
    calendar = forms.ChoiceField(
        choices=[*((key, ready.name) for key, ready in CALENDARS.items()), (OWN, "My own")]
    )
    months = forms.CharField(
        required=False,
        max_length=6000,
        widget=forms.Textarea(attrs={"rows": 6}),
        help_text="One a line, with its days and its season: Thaw, 30, spring. Winter brings ice.",
    )
    weekdays = forms.CharField(
        required=False,
        max_length=1000,
        help_text="With commas between, beginning with the campaign's first day.",
    )
    start = LineField(
        required=False,
        max_length=100,
        label="First day",
        help_text="Day, month and year. Blank: the start of spring, or of your own year 1.",
    )
    starting_purse = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        initial=20_000,
        unit="gp",
        help_text="For each character. A small merchant and a full cargo cost 15,000.",
    )

    def clean_months(self) -> Any:
        return self._own("months", read_months)

    def clean_weekdays(self) -> Any:
        return self._own("weekdays", read_weekdays)

    def _own(self, field: str, read: Any) -> Any:
        is_own = self.cleaned_data.get("calendar") == OWN
        return reading(read, self.cleaned_data[field]) if is_own else None

    def clean_start(self) -> Reckoning | None:
        """The calendar, set so that the first day is day 0."""
        given = self.cleaned_data
        if ready := CALENDARS.get(given.get("calendar", "")):
            usual = ready.reckoning.read(ready.start)
            start = reading(ready.reckoning.read, given["start"] or ready.start, usual)
            return ready.reckoning.beginning_on(start)
        if not (given.get("months") and given.get("weekdays")):
            return None
        own = Reckoning(given["months"], given["weekdays"])
        start = reading(own.read, given["start"]) if given["start"] else 0
        turn = -start % len(own.weekdays)
        return Reckoning(own.months, [*own.weekdays[turn:], *own.weekdays[:turn]], epoch=start)

    @property
    def answers(self) -> dict[str, Any]:
        names = "name", "system", "preset", "world", "starting_purse"
        given = {name: self.cleaned_data[name] for name in names}
        return given | {"reckoning": self.cleaned_data["start"], "once": self.once}


class SettingsForm(CampaignForm):
    name = LineField(max_length=80)
    coin = LineField(max_length=20)
    starting_purse = WholeField(min_value=0, max_value=MOST_COINS, help_text="For new characters.")
    home_port = forms.ModelChoiceField(
        Port.objects.all(), empty_label=None, label="Usual home port"
    )
    meeting = forms.ChoiceField(
        choices=Campaign.Meeting.choices, widget=forms.RadioSelect, label="An owner learns a result"
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        self.fields["preset"] = _preset_field(system_of(campaign))
        self.initial = {name: getattr(campaign, name) for name in self.fields}
        for name, title in options_of(campaign).items():
            self.fields[name] = forms.BooleanField(required=False, label=title)
            self.initial[name] = campaign.terms[name]
