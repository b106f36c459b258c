"""A game by email: its schedule, its board of orders, and players who pass or leave."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, character_played_by, run_by
from campaign.models import Member
from campaign.models.schedules import schedule_of
from campaign.refusals import flashing_refusals
from trade import turns as deeds
from trade.board import OWING, board, pass_turn
from trade.forms.turns import ExtensionForm, LeavingForm, ScheduleForm
from trade.leaving import see_off
from trade.worlds import system_of


def turns(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    schedule = schedule_of(campaign)
    usual = {"unit": system_of(campaign).setting.turn, "zone": request.user.time_zone}
    form = ScheduleForm(
        request.POST if "zone" in request.POST else None,
        initial=model_to_dict(schedule) if schedule else usual,
    )
    extension = ExtensionForm(request.POST if "more" in request.POST else None)
    if form.is_valid():
        schedule = deeds.set_schedule(campaign, request.user, **form.cleaned_data)
        messages.success(request, f"Saved. {schedule.deadline_in(request.user.time_zone)}")
        return redirect("turns", campaign.pk)
    if extension.is_valid():
        with extension.showing_refusals():
            deeds.extend(
                campaign, request.user, extension.extension, extension.cleaned_data["seen"]
            )
            return redirect("turns", campaign.pk)
    rows = board(campaign)
    context = {
        "campaign": campaign,
        "schedule": schedule,
        "form": form,
        "extension": extension,
        "board": sorted(rows, key=lambda row: row.state != OWING),
        "owing": sum(row.state == OWING for row in rows),
    }
    return render(request, "trade/turns.html", context)


@require_POST
def steer_turns(request: Request, campaign_id: int) -> HttpResponse:
    campaign, asked = campaign_run_by(request.user, campaign_id), request.POST.get("do")
    with flashing_refusals(request):
        if asked in ("pause", "resume"):
            deeds.pause(campaign, request.user, asked == "pause")
        elif asked == "stop":
            deeds.stop_schedule(campaign, request.user)
        elif asked == "remind":
            written = deeds.remind(campaign)
            messages.success(
                request,
                f"Reminders written: {written}. A player gets at most one an hour.",
            )
    return redirect("turns", campaign.pk)


@require_POST
def pass_(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    pass_turn(character, request.POST.get("passes") == "yes")
    return redirect(character)


def remove_member(request: Request, member_id: int) -> HttpResponse:
    member = run_by(request.user, Member, member_id, "user")
    form = LeavingForm(member, request.POST if "sure" in request.POST else None)
    if form.is_valid():
        with form.showing_refusals():
            see_off(member, request.user, form.handovers)
            messages.success(request, f"{member.user} is removed, and the table's link is revoked.")
            return (
                redirect("home")
                if member.user == request.user
                else redirect("people", member.campaign_id)
            )
    context = {"campaign": member.campaign, "member": member, "form": form}
    return render(request, "trade/remove_member.html", context)
