"""The schedule of turns, and a player's leaving."""

import re
from calendar import day_name
from datetime import time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.forms.base import DeedForm
from campaign.forms.fields import LineField, RowField, WholeField, ZoneField
from campaign.models import Character, Member, Schedule
from campaign.models.campaigns import members_of
from trade.leaving import Handover

LONGEST_TURN = {"day": 400, "week": 56, "month": 12}


class ClockField(LineField):
    def clean(self, value: Any) -> time:
        text = super().clean(value).casefold().replace("noon", "12pm").replace("midnight", "12am")
        found = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d)(?::00)?|h)? ?(?:([ap])\.?m\.?)?", text)
        if not found or int(found[1]) > (12 if found[3] else 23) or int(found[2] or 0) > 59:
            raise ValidationError("Give a time of day, such as 18:00 or 6 pm.")
        hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
        return time(hour, int(found[2] or 0))

    def prepare_value(self, value: Any) -> Any:
        return f"{value:%H:%M}" if isinstance(value, time) else value


class ScheduleForm(DeedForm):
    count = WholeField(min_value=1, initial=1, label="A turn is")
    unit = forms.ChoiceField(
        choices=[(unit, f"{unit}(s)") for unit in Schedule.Unit.values], label="Of game time"
    )
    weekdays = forms.TypedMultipleChoiceField(
        coerce=int,
        choices=list(enumerate(day_name)),
        initial=[6],
        widget=forms.CheckboxSelectMultiple,
        label="It is run on",
        error_messages={"required": "Tick at least one day."},
    )
    at = ClockField(initial="18:00", label="At")
    zone = ZoneField(label="Time zone")
    every_weeks = forms.TypedChoiceField(
        coerce=int,
        choices=[(1, "Every week"), *((n, f"Every {n} weeks") for n in range(2, 9))],
        label="How often",
    )
    remind_hours = WholeField(
        min_value=0,
        max_value=168,
        initial=24,
        unit="hours",
        label="Remind players, hours before",
        help_text="Only those with no orders. 0: never.",
    )
    is_reviewed = forms.BooleanField(
        required=False, label="Hold each turn for me to review, before anyone is told"
    )

    def clean(self) -> None:
        unit = self.cleaned_data.get("unit", "day")
        if self.cleaned_data.get("count", 0) > LONGEST_TURN[unit]:
            self.add_error("count", f"A turn is at most {LONGEST_TURN[unit]} {unit}s.")


class ExtensionForm(DeedForm):
    seen = forms.DateTimeField(widget=forms.HiddenInput)
    more = WholeField(min_value=1, max_value=10_000, label="Extend it by")
    hours = forms.TypedChoiceField(
        coerce=int, choices=[(24, "days"), (1, "hours")], label="Days or hours"
    )

    @property
    def extension(self) -> timedelta:
        return timedelta(hours=self.cleaned_data["more"] * self.cleaned_data["hours"])


class LeavingForm(DeedForm):
    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data)
        campaign = member.campaign
        self.characters = list(campaign.characters.filter(player=member.user))
        others = [each.user for each in members_of(campaign) if each != member]
        for each in self.characters:
            self.fields[f"stand_{each.pk}"] = forms.BooleanField(
                required=False, initial=True, label=f"{each}'s waiting and standing orders stand"
            )
            self.fields[f"to_{each.pk}"] = RowField(
                required=False, blank="The GM", label=f"Who takes over {each}"
            ).offer(others)
            self.fields[f"email_{each.pk}"] = forms.EmailField(
                required=False, max_length=254, label=f"Or invite someone new to play {each}"
            )

    def clean(self) -> None:
        for each in self.characters:
            if self.cleaned_data.get(f"to_{each.pk}") and self.cleaned_data.get(f"email_{each.pk}"):
                self.add_error(f"email_{each.pk}", "Choose a member or give an address, not both.")

    @property
    def handovers(self) -> dict[Character, Handover]:
        return {
            each: Handover(
                *(self.cleaned_data[f"{part}_{each.pk}"] for part in ("stand", "to", "email"))
            )
            for each in self.characters
        }
