"""The GM's pages for members, invitations and characters."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import characters, invitations, ledger, members
from campaign.access import Request, campaign_run_by, run_by
from campaign.forms.campaign import AddressesForm, CharacterForm, GrantForm, InvitationForm
from campaign.models import Character, Invitation, Member
from campaign.models.campaigns import members_of
from campaign.models.characters import with_players
from campaign.models.map import FOR_GOOD, port_names
from campaign.refusals import flashing_refusals


def people(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = InvitationForm(campaign, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            invitations.invite(campaign, request.user, **form.cleaned_data)
            messages.success(request, "The invitation is open. Its link is below.")
            return redirect("people", campaign.pk)
    context = {
        "campaign": campaign,
        "form": form,
        "invitations": invitations.open_invitations(campaign),
        "members": members_of(campaign),
        "characters": with_players(campaign),
        "ports": port_names(campaign, FOR_GOOD),
    }
    return render(request, "campaign/people.html", context)


def invite_many(request: Request, campaign_id: int) -> HttpResponse:
    campaign, form = campaign_run_by(request.user, campaign_id), AddressesForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            addresses = form.cleaned_data["addresses"]
            invited = invitations.invite_all(campaign, request.user, addresses)
            others = len(addresses) - invited
            messages.success(request, f"Invited: {invited}. Members already: {others}.")
            return redirect("people", campaign.pk)
    return render(request, "campaign/invite_many.html", {"campaign": campaign, "form": form})


@require_POST
def revoke_invitation(request: Request, invitation_id: int) -> HttpResponse:
    invitation = run_by(request.user, Invitation, invitation_id)
    invitations.revoke(invitation, request.user)
    messages.success(request, "That link no longer works.")
    return redirect("people", invitation.campaign_id)


@require_POST
def change_member(request: Request, member_id: int) -> HttpResponse:
    member = run_by(request.user, Member, member_id)
    role = request.POST.get("role")
    with flashing_refusals(request):
        if role in ("gm", "player"):
            members.set_gm(member, request.user, role == "gm")
        if member.user == request.user:
            return redirect("home")
    return redirect("people", member.campaign_id)


def add_character(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = CharacterForm(campaign, request.POST or None, initial={"home": campaign.home_port_id})
    if form.is_valid():
        with form.showing_refusals():
            character = characters.add_character(campaign, by=request.user, **form.cleaned_data)
            messages.success(request, f"{character} has joined the campaign.")
            return redirect(campaign)
    return render(request, "campaign/add_character.html", {"campaign": campaign, "form": form})


def grant(request: Request, character_id: int) -> HttpResponse:
    character = run_by(request.user, Character, character_id)
    campaign = character.campaign
    form = GrantForm(campaign, request.POST or None)
    if form.is_valid() and form.is_meant(character):
        ledger.grant(character, request.user, form.change, form.cleaned_data["reason"], form.once)
        messages.success(request, f"{character} now has {campaign.coins(character.purse)}.")
        return redirect(campaign)
    context = {"campaign": campaign, "character": character, "form": form}
    return render(request, "campaign/grant.html", context)
