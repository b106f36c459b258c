"""Following an invitation. Only a POST uses it up, so a mail scanner cannot."""

from typing import Any

from allauth.account.utils import complete_signup
from allauth.core import ratelimit
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaign.forms.accounts import JoinForm, JoinWithAccountForm
from campaign.invitations import accept, character_of
from campaign.models import Invitation, User


@login_not_required
@sensitive_post_parameters("password1")
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token, is_open=True).first()
    if invitation is None:
        return render(request, "campaign/link_spent.html", status=404)
    if isinstance(request.user, User):
        return _join(request, request.user, invitation)
    return _sign_up_and_join(request, invitation)


def _join(request: HttpRequest, user: User, invitation: Invitation) -> HttpResponse:
    campaign = invitation.campaign
    if campaign and invitation.is_for_the_table and (his := character_of(user, campaign)):
        return redirect(his)
    form = JoinForm(_posted(request), invitation=invitation)
    if form.is_valid():
        with form.showing_refusals():
            return redirect(accept(invitation, user, **form.character))
    return render(request, "campaign/join.html", {"invitation": invitation, "form": form})


def _sign_up_and_join(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    too_many: HttpResponse | None = ratelimit.consume_or_429(request, action="signup")
    if too_many:
        return too_many
    initial = {"email": invitation.email}
    form = JoinWithAccountForm(_posted(request), invitation=invitation, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            try:
                with transaction.atomic():
                    user = form.save(request)
                    first_page = accept(invitation, user, **form.character)
            except IntegrityError as error:
                raise ValidationError("That address has just been registered. Sign in.") from error
            response: HttpResponse = complete_signup(request, user, None, first_page)
            return response
    return render(request, "campaign/join.html", {"invitation": invitation, "form": form})


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
