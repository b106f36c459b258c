"""Pages for the whole table: what is safe to show, and once the campaign is over, the truth."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by, found, membership
from campaign.calendars.grid import weeks_of
from campaign.chart import WITH_SECRETS, Drawing
from campaign.closures import closures_known_on
from campaign.models import Campaign
from campaign.models.characters import characters_in
from campaign.models.schedules import schedule_of
from campaign.paging import page_from
from trade.imperium.gazette import latest_items
from trade.leaving import set_over
from trade.views.ventures import pages_of, sailed, venture_in

GAZETTE_ITEMS = 6


def table(request: Request, campaign_id: int) -> HttpResponse:
    """Only public facts, and only those that the character who lags furthest has heard."""
    campaign = membership(request.user, campaign_id).campaign
    day = min((each.today for each in characters_in(campaign).values()), default=campaign.day)
    leaf, has_gazette = campaign.reckoning.leaf_of(campaign.day), campaign.system == "imperium"
    context = {
        "campaign": campaign,
        "day": day,
        "schedule": schedule_of(campaign),
        "month": leaf.month,
        "weeks": weeks_of(campaign.reckoning, leaf),
        "closures": closures_known_on(campaign, day),
        "gazette": latest_items(campaign, day, GAZETTE_ITEMS) if has_gazette else [],
        "drawing": Drawing(campaign, day),
    }
    return render(request, "trade/table.html", context)


@require_POST
def end_campaign(request: Request, campaign_id: int) -> HttpResponse:
    campaign, asked = campaign_run_by(request.user, campaign_id), request.POST.get("over")
    if asked == "no" or (asked == "yes" and "sure" in request.POST):
        set_over(campaign, request.user, asked == "yes")
        messages.success(
            request, "The truth is open to all." if asked == "yes" else "The campaign goes on."
        )
    return redirect("settings", campaign.pk)


def _opened(request: Request, campaign_id: int) -> Campaign:
    campaign = membership(request.user, campaign_id).campaign
    if not campaign.is_over:
        raise Http404
    return campaign


def truth(request: Request, campaign_id: int) -> HttpResponse:
    campaign = _opened(request, campaign_id)

    context = {
        "campaign": campaign,
        "characters": campaign.characters.order_by("-purse", "name"),
        "drawing": Drawing(campaign, WITH_SECRETS),
        "page": page_from(request, sailed.sliced(campaign)),
    }
    return render(request, "trade/truth.html", context)


def true_log(request: Request, campaign_id: int, venture_id: int) -> HttpResponse:
    """Which dice a GM set stays his own secret."""
    campaign = _opened(request, campaign_id)
    venture = found(venture_in.first(campaign, venture_id))
    log = [entry for page in pages_of(venture) for entry in page.entries]
    return render(
        request, "trade/true_log.html", {"campaign": campaign, "venture": venture, "log": log}
    )
