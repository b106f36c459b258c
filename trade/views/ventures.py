"""The truth about one venture, and the GM's rulings on it."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, campaign_run_by, found
from campaign.models import Campaign
from campaign.paging import page_from
from campaign.prepared import prepared
from campaign.refusals import flashing_refusals
from trade.forms.gm import RollForm, RulingForm, RumourForm, TellingForm
from trade.models import Cargo, LogPage, Orders, Override, Venture
from trade.rules.dice import die_of
from trade.rulings import effects_of, rule_on, set_next_roll
from trade.rumours import plant_rumour, tell_owner_now
from trade.standing import is_pending
from trade.survey import Survey
from trade.worlds import system_of


@prepared
def sailed(campaign: Campaign) -> QuerySet[Orders, tuple[Any, ...]]:
    orders = Orders.objects.filter(campaign=campaign, status=Orders.Status.SAILED)
    shown = "pk", "title", "character__name", "day", "summary", "venture__ending", "venture__due"
    return orders.order_by("-day", "-id").values_list(*shown)


def ventures(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    page = page_from(request, sailed.sliced(campaign))
    return render(request, "trade/ventures.html", {"campaign": campaign, "page": page})


@prepared
def venture_in(campaign: Campaign, pk: int) -> QuerySet[Venture]:
    return Venture.objects.filter(campaign=campaign, pk=pk).select_related("orders__character")


@prepared
def pages_of(venture: Venture) -> QuerySet[LogPage]:
    return LogPage.objects.filter(venture=venture)


@prepared
def _cargoes(venture: Venture) -> QuerySet[Cargo]:
    return Cargo.objects.filter(venture=venture)


@prepared
def _overrides(orders: Orders) -> QuerySet[Override]:
    return Override.objects.filter(orders=orders)


def venture(request: Request, campaign_id: int, venture_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    venture = found(venture_in.first(campaign, venture_id))
    sent = next((key for key in ("value", "rumour", "tell") if key in request.POST), "text")
    posted = {sent: request.POST or None}.get
    roll, ruling = RollForm(posted("value")), RulingForm(campaign, posted("text"))
    rumour, telling = RumourForm(posted("rumour")), TellingForm(posted("tell"))
    owner = venture.orders.character
    if rumour.is_valid():
        plant_rumour(venture, request.user, rumour.cleaned_data["rumour"], rumour.once)
        messages.success(request, f"{owner} has heard it.")
        return redirect(venture)
    if telling.is_valid():
        with flashing_refusals(request):
            tell_owner_now(venture, request.user, telling.once)
            messages.success(request, f"{owner} is told.")
        return redirect(venture)
    if roll.is_valid():
        with roll.showing_refusals():
            set_next_roll(venture, request.user, **roll.cleaned_data)
            messages.success(request, f"Her next roll will be {roll.cleaned_data['value']}.")
            return redirect(venture)
    if ruling.is_valid() and ruling.is_meant(venture.chest):
        with ruling.showing_refusals():
            revision = ruling.cleaned_data["revision"]
            rule_on(venture, request.user, ruling.ruling, revision, ruling.once)
            messages.success(request, f"It is in her log{effects_of(campaign, ruling.ruling)}.")
            return redirect(venture)
    system, pages = system_of(campaign), pages_of(venture)
    rolls = {each["key"]: each for page in pages for each in page.rolls}
    key, sides = system.next_roll(system.state.validate_python(venture.state))
    context = {
        "campaign": campaign,
        "venture": venture,
        "doing": "" if venture.ending else Survey(campaign).doing(venture.pk),
        "log": [entry for page in pages for entry in page.entries],
        "rolls": [(system.setting.die_label(key), die_of(it), it) for key, it in rolls.items()],
        "set_rolls": [each for each in _overrides(venture.orders) if each.key not in rolls],
        "next_roll": f"d{sides} for {system.setting.die_label(key)}",
        "cargoes": _cargoes(venture),
        "roll_form": roll,
        "ruling_form": ruling,
        "rumour_form": rumour,
        "telling_form": telling,
        "is_untold": is_pending(venture.orders),
    }
    return render(request, "trade/venture.html", context)
