"""The forms with which a GM looks after people and ports."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model

from campaign.forms.base import DeedForm, OnceForm, WaryForm
from campaign.forms.fields import DayField, LineField, RowField, WholeField, class_fields
from campaign.ledger import MOST_COINS
from campaign.models import Act, Campaign, Character, Invitation
from campaign.models.campaigns import members_of
from campaign.models.characters import characters_in
from campaign.models.map import charted_ports, home_ports


class CampaignForm(DeedForm):
    """Fits its fields to a campaign: its calendar, its coin, and its own rows to choose from."""

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign
        for field in self.fields.values():
            if isinstance(field, DayField):
                field.campaign = campaign
            elif isinstance(field, WholeField):
                field.unit = field.unit or campaign.coin
            elif isinstance(field, RowField) and field.rows_in:
                field.offer(field.rows_in(campaign))

    def offer(self, name: str, rows: Iterable[Model], label: Callable[[Any], str] = str) -> None:
        """For a RowField whose rows depend on more than the campaign."""
        field = self.fields[name]
        assert isinstance(field, RowField)
        field.offer(rows, label)


class CharacterForm(CampaignForm):
    name = LineField(max_length=60)
    home = RowField(
        home_ports,
        label="Home port",
        help_text="Where ships are bought, and come home to.",
    )
    player = RowField(
        lambda campaign: [each.user for each in members_of(campaign)],
        required=False,
        blank="Nobody: the GM acts",
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(campaign, *args, **kwargs)
        self.fields |= class_fields(campaign)


class InvitationForm(CampaignForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text="Leave it blank to get a link to pass on."
    )
    role = forms.ChoiceField(
        choices=[(Invitation.Role.PLAYER, "A player"), (Invitation.Role.GM, "A co-GM")],
        label="As",
        help_text="A co-GM sees every secret.",
    )
    character = RowField(
        lambda campaign: [each for each in characters_in(campaign).values() if not each.player_id],
        required=False,
        blank="A new character",
        label="To play",
    )

    def clean_character(self) -> Character | None:
        character: Character | None = self.cleaned_data["character"]
        if character and self.cleaned_data.get("role") == Invitation.Role.GM:
            raise ValidationError("A co-GM can act for everyone already; choose no character.")
        return character


class GrantForm(OnceForm, WaryForm, CampaignForm):
    direction = forms.TypedChoiceField(
        choices=[(1, "Give"), (-1, "Take")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        label="Give or take",
    )
    amount = WholeField(min_value=1, max_value=MOST_COINS)
    reason = LineField(max_length=200, help_text="The player will read this.")

    @property
    def change(self) -> int:
        return int(self.cleaned_data["direction"] * self.cleaned_data["amount"])

    def is_meant(self, character: Character) -> bool:
        debt = -(character.purse + self.change)
        if self.change > 0 or debt <= 0 or Act.objects.filter(pk=self.once).exists():
            return True
        return self.confirms(f"That would leave {character} {self.campaign.coins(debt)} in debt.")


class ClosureForm(CampaignForm):
    port = RowField(charted_ports)
    first_day = DayField(label="Closed from")
    last_day = DayField(label="Up to and including")


class AddressesForm(DeedForm):
    addresses = forms.CharField(
        max_length=30_000,
        widget=forms.Textarea(attrs={"rows": 8}),
        help_text="Paste them from a mail's header or a spreadsheet. Names are passed over.",
    )

    def clean_addresses(self) -> list[str]:
        found: list[str] = []
        faults = []
        for number, line in enumerate(self.cleaned_data["addresses"].splitlines(), 1):
            words = [word.strip("'.") for word in re.split(r'[\s,;<>()"]+|mailto:', line) if word]
            if words and "@" not in line and found:  # those above the first may be headings
                faults.append(f"Line {number} has no address: {line.strip()[:60]}")
            for part in re.split("[,;\t]", line):
                if "@" not in part and re.search(r"\w\.[a-z]{2,}\W*$", part):
                    faults.append(f"Line {number}: {part.strip()[:60]} has no @.")
            for word in (word for word in words if "@" in word):
                try:
                    found.append(forms.EmailField(max_length=254).clean(word).lower())
                except ValidationError:
                    faults.append(f"Line {number}: {word[:60]} is not an email address.")
        if faults or not found:
            raise ValidationError(faults[:10] or "There is no address in that.")
        return list(dict.fromkeys(found))
