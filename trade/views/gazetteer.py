"""The umpire's grid of areas."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, run_by
from campaign.models import Condition
from trade.forms.gazetteer import GridForm
from trade.imperium.gazette import items_of, latest_items
from trade.imperium.umpiring import change_world, drop_planned_change
from trade.views.writing import only_under

RECENT = 10


def gazetteer(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    only_under(campaign, "imperium")
    form = GridForm(campaign, campaign.day, request.POST or None)
    if form.is_valid() and (day := form.cleaned_data["day"]) > campaign.day:
        form = form.as_on(day) or form
    if form.is_valid():
        with form.showing_refusals():
            act = change_world(campaign, request.user, form.cleaned_data["day"], form.changes)
            messages.success(request, act.text if act else "Nothing was changed.")
            for report in (
                act.reports.filter(kind="held").select_related("character") if act else ()
            ):
                messages.error(
                    request, f"For {report.character}, {report}. {report.log[0]['text']}"
                )
            return redirect("gazetteer", campaign.pk)
    planned = campaign.conditions.filter(day__gt=campaign.day).select_related("port")
    context = {
        "campaign": campaign,
        "form": form,
        "planned": items_of(campaign, planned.order_by("day", "port__position")),
        "gazette": latest_items(campaign, campaign.day, RECENT),
    }
    return render(request, "trade/imperium/gazetteer.html", context)


@require_POST
def drop_change(request: Request, condition_id: int) -> HttpResponse:
    condition = run_by(request.user, Condition, condition_id)
    drop_planned_change(condition, request.user)
    messages.success(request, "That change will not be made.")
    return redirect("gazetteer", condition.campaign_id)
