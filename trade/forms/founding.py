"""Making a campaign, and its settings."""

from typing import Any

from django import forms
from django.forms import model_to_dict
from django.utils.html import format_html

from campaign.calendars.dates import read_date
from campaign.calendars.ready import CALENDARS
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.typed import read_months, read_weekdays
from campaign.forms.base import OnceForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import LineField, RowField, WholeField, reading
from campaign.forms.files import UploadField
from campaign.ledger import MOST_COINS
from campaign.models import Campaign
from campaign.models.map import home_ports
from campaign.readers.files import MOST_WORLD_BYTES, json_of
from campaign.readers.pictures import read_picture
from campaign.worlds import ready_world
from trade.rules import world_file
from trade.rules.contract import AnySystem
from trade.rules.systems import SYSTEMS
from trade.worlds import system_of

OWN = "own"


def _described(name: str, note: str) -> str:
    return format_html("<span><b>{}</b> <small>{}</small></span>", name, note)


def _preset_field(system: AnySystem, required: bool = False) -> forms.ChoiceField:
    choices = [(key, _described(each.name, each.note)) for key, each in system.presets.items()]
    return forms.ChoiceField(
        choices=choices,
        initial=choices[0][0],
        required=required,
        widget=forms.RadioSelect,
        label="Table",
    )


class FoundingForm(OnceForm):
    name = LineField(max_length=80, label="Name of the campaign")
    system = forms.ChoiceField(
        choices=[
            (
                key,
                _described(
                    f"{each.name}: {ready_world(each.setting.world).name}", each.setting.note
                ),
            )
            for key, each in SYSTEMS.items()
        ],
        initial=next(iter(SYSTEMS)),
        widget=forms.RadioSelect,
        label="Rule system and world",
    )
    calendar = forms.ChoiceField(
        required=False,
        choices=[
            ("", "The world's own"),
            *((key, ready.name) for key, ready in CALENDARS.items()),
            (OWN, "My own"),
        ],
    )
    months = forms.CharField(
        required=False,
        max_length=6000,
        widget=forms.Textarea(attrs={"rows": 6}),
        help_text="One a line, with its days and its season: Thaw, 30, spring. Winter brings ice. "
        "For Imperium, you may add open, half or closed, for the sea in that month.",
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
        required=False,
        help_text="For each character. Blank: "
        + ", ".join(f"{each.setting.starting_purse:,} in {each.name}" for each in SYSTEMS.values())
        + ".",
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for key, system in SYSTEMS.items():
            if len(system.presets) > 1:
                self.fields[f"preset_{key}"] = _preset_field(system)
            if key == self.data.get("system"):
                purse = self.fields["starting_purse"]
                assert isinstance(purse, WholeField)
                purse.unit = ready_world(system.setting.world).coin

    @property
    def presets(self) -> list[tuple[str, forms.BoundField]]:
        return [(key, self[f"preset_{key}"]) for key in SYSTEMS if f"preset_{key}" in self.fields]

    def clean_calendar(self) -> str:
        system = SYSTEMS.get(self.cleaned_data.get("system", ""))
        return self.cleaned_data["calendar"] or (system.setting.calendar if system else "")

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
            return reading(ready.beginning_on, given["start"])
        if not (given.get("months") and given.get("weekdays")):
            return None
        own = Reckoning(given["months"], given["weekdays"])
        start = reading(read_date, own, given["start"], 0) if given["start"] else 0
        return own.with_weekday(start, 0).beginning_on(start)

    @property
    def answers(self) -> dict[str, Any]:
        given = self.cleaned_data
        system, purse = SYSTEMS[given["system"]], given["starting_purse"]
        return {
            "name": given["name"],
            "system": given["system"],
            "preset": given.get(f"preset_{given['system']}") or next(iter(system.presets)),
            "starting_purse": system.setting.starting_purse if purse is None else purse,
            "reckoning": given["start"],
            "once": self.once,
        }


class WorldFileForm(OnceForm):
    name = LineField(max_length=80, label="Name of the campaign")
    world = UploadField(accept=".json", most_bytes=MOST_WORLD_BYTES, label="The world's file")

    def clean_world(self) -> world_file.WorldFile:
        world = reading(world_file.read_world, reading(json_of, self.cleaned_data["world"].data))
        if world.picture:
            world.picture = reading(read_picture, world.picture).data
        return world


class SettingsForm(CampaignForm):
    name = LineField(max_length=80)
    coin = LineField(max_length=20)
    starting_purse = WholeField(min_value=0, max_value=MOST_COINS, help_text="For new characters.")
    home_port = RowField(home_ports, label="Usual home port")
    meeting = forms.ChoiceField(
        choices=Campaign.Meeting.choices, widget=forms.RadioSelect, label="An owner learns a result"
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        if len(system_of(campaign).presets) > 1:
            self.fields["preset"] = _preset_field(system_of(campaign), required=True)
        self.initial = model_to_dict(campaign, list(self.fields))
