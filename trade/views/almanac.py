"""A player's month. Only Told is read."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, character_played_by
from campaign.calendars.grid import weeks_of
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import DayField
from trade.almanac import happenings


class MonthForm(CampaignForm):
    date = DayField(before_the_start=True, label="Go to a date")


def almanac(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, reckoning = character.campaign, character.campaign.reckoning
    form = MonthForm(campaign, request.GET or None)
    days = reckoning.month_of(
        form.cleaned_data["date"] if form.is_valid() else character.today
    ).days
    leaves = [reckoning.leaf_of(days.start)]
    while leaves[-1].days.stop < days.stop:  # the festivals that follow the month
        leaves.append(reckoning.leaf_of(leaves[-1].days.stop))
    listed, kinds = happenings(character, days), defaultdict(set)
    for each in listed:
        kinds[each.day].add(each.kind)
    context = {
        "campaign": campaign,
        "character": character,
        "form": form,
        "title": f"{leaves[0].month.name} {reckoning.year_name(leaves[0].year)}",
        "weekdays": reckoning.weekdays,
        "weeks": [
            ([each and (*each, sorted(kinds[each.day])) for each in week.squares], week.is_festival)
            for leaf in leaves
            for week in weeks_of(reckoning, leaf)
        ],
        "happenings": listed,
        "before": days.start - 1,
        "after": days.stop,
    }
    return render(request, "trade/almanac.html", context)
