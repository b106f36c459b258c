"""Pages that delete, each after its name has been typed."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign import deleting
from campaign.access import Request, campaign_run_by
from campaign.forms.base import DeedForm
from campaign.forms.fields import LineField


class NamingForm(DeedForm):
    name = LineField(max_length=254)

    def __init__(self, name: str, data: Any) -> None:
        super().__init__(data)
        self.wanted = name
        self.fields["name"].label = f"Type “{name}”"

    def clean_name(self) -> str:
        if self.cleaned_data["name"].casefold() != self.wanted.casefold():
            raise ValidationError("That is not the same, so nothing was deleted.")
        return self.wanted


def delete_campaign(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = NamingForm(campaign.name, request.POST or None)
    if form.is_valid():
        deleting.delete_campaign(campaign)
        messages.success(request, f"{campaign} is deleted.")
        return redirect("home")
    return render(request, "campaign/delete_campaign.html", {"campaign": campaign, "form": form})


def delete_account(request: Request) -> HttpResponse:
    form = NamingForm(request.user.email, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            deleting.delete_account(request.user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    return render(request, "campaign/delete_account.html", {"form": form})
