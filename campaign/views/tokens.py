"""A member's tokens for the API."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, membership
from campaign.forms.base import DeedForm
from campaign.forms.fields import LineField, offer
from campaign.models import Character, Member, Token
from campaign.models.characters import characters_in
from campaign.prepared import prepared
from campaign.tokens import make_token


class TokenForm(DeedForm):
    name = LineField(max_length=60, label="What it is for")
    role = forms.ChoiceField(label="It acts as")

    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data)
        characters = characters_in(member.campaign).values()
        mine = (each for each in characters if member.is_gm or each.player_id == member.user_id)
        self.roles: dict[str, Character | None] = {str(each.pk): each for each in mine}
        if member.is_gm:
            self.roles["gm"] = None
        gm = "The GM: it can act for anyone, and move the clock"
        offer(self.fields["role"], [(key, str(each or gm)) for key, each in self.roles.items()])


@prepared
def _tokens(member: Member) -> QuerySet[Token]:
    return Token.objects.filter(member=member).select_related("character").order_by("made_at", "pk")


def tokens(request: Request, campaign_id: int) -> HttpResponse:
    member = membership(request.user, campaign_id)
    form, secret = TokenForm(member, request.POST or None), ""
    if form.is_valid():
        with form.showing_refusals():
            given = form.cleaned_data
            secret, form = (
                make_token(member, given["name"], form.roles[given["role"]]),
                TokenForm(member, None),
            )
    context = {
        "campaign": member.campaign,
        "form": form,
        "secret": secret,
        "tokens": _tokens(member),
    }
    return render(request, "campaign/tokens.html", context)


@require_POST
def revoke_token(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.filter(member__user=request.user), pk=token_id)
    token.delete()
    return redirect("tokens", token.member.campaign_id)
