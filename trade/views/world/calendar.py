"""The calendar's editor."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, campaign_run_by
from campaign.calendars.grid import weeks_of
from campaign.calendars.ready import CALENDARS
from campaign.forms.calendar import CalendarFileForm, CalendarForm, as_typed
from campaign.forms.rows import after_row_button
from trade.redating import change_calendar
from trade.views.writing import is_giving

LONG_MONTH = 60


def calendar(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    is_upload = "which" in request.POST
    upload = CalendarFileForm(*((request.POST, request.FILES) if is_upload else ()))
    found = upload.found if upload.is_valid() else None
    if found:
        answers = as_typed(found.reckoning, 0, campaign.day)
    elif request.POST and not is_upload:
        answers = after_row_button(request.POST.dict())
    elif ready := CALENDARS.get(request.GET.get("ready", "")):
        answers = as_typed(ready.beginning_on(), 0, campaign.day)
    else:
        answers = as_typed(campaign.reckoning, campaign.day, campaign.day)
    form = CalendarForm(answers)
    if form.is_valid() and form.reckoning and is_giving(request) and not is_upload:
        with form.showing_refusals():
            change_calendar(campaign, request.user, form.reckoning, form.cleaned_data["written_on"])
            messages.success(request, f"Saved. Today is {campaign.date(campaign.day)}.")
            return redirect("calendar", campaign.pk)
    context = {
        "campaign": campaign,
        "form": form,
        "upload": upload,
        "found": found,
        "ready": CALENDARS,
        **_year_view(form),
    }
    page = "year_update" if request.htmx else "calendar"
    return render(request, f"trade/world/{page}.html", context)


def _year_view(form: CalendarForm) -> dict[str, Any]:
    if (reckoning := form.reckoning) is None:
        return {}
    day, asked = form.cleaned_data["written_on"], form.cleaned_data.get("year")
    today = reckoning.date(day)
    year = today.year if asked is None else asked
    return {
        "today": day,
        "today_is": f"{today.weekday or 'a festival'}, {reckoning.name(day)}",
        "year_name": reckoning.year_name(year),
        "year_length": len(reckoning.days_of(year)),
        "long_months": [month for month in reckoning.months if month.days > LONG_MONTH],
        "weekdays": reckoning.weekdays,
        "leaves": [
            (leaf.month, reckoning.sailing[leaf.month.name], weeks_of(reckoning, leaf))
            for leaf in reckoning.year(year)
        ],
    }
