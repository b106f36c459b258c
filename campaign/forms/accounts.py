from typing import Any

from allauth.account.forms import SignupForm
from django import forms

from campaign.forms.base import DeedForm
from campaign.forms.fields import LineField, RowField, ZoneField, class_fields
from campaign.models import Invitation, User
from campaign.models.map import home_ports


class JoinForm(DeedForm):
    """Asks for a new character, if the invitation makes one."""

    def __init__(self, *args: Any, invitation: Invitation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if invitation.campaign and invitation.makes_character:
            self.fields["name"] = LineField(max_length=60, label="Your character's name")
            self.fields["home"] = RowField(
                initial=invitation.campaign.home_port_id, label="Home port"
            ).offer(home_ports(invitation.campaign))
            self.fields |= class_fields(invitation.campaign)

    @property
    def character(self) -> dict[str, Any]:
        return {
            key: self.cleaned_data[key]
            for key in ("name", "home", "social_class")
            if key in self.fields
        }


class JoinWithAccountForm(JoinForm, SignupForm):  # type: ignore[misc]
    own_name = LineField(max_length=60, label="Your name")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["own_name", "email", "password1"])
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."

    def custom_signup(self, request: Any, user: Any) -> None:
        user.name = self.cleaned_data["own_name"]
        user.save(update_fields=["name"])


class AccountForm(forms.Form):
    name = LineField(max_length=60, label="Your name")
    time_zone = ZoneField(
        required=False,
        label="Your time zone",
        help_text="Once it is saved, deadlines are shown in it. Blank: the GM's.",
    )


class EmailForm(DeedForm):
    email = forms.EmailField(max_length=254, label="New address")
    password = forms.CharField(
        strip=False,
        label="Your password",
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():  # as in the demo
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
