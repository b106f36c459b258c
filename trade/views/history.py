"""The GM's history, and what came of one act."""

from functools import partial
from typing import Any

from django import forms
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, campaign_run_by, found
from campaign.forms.fields import LineField
from campaign.models import Act, Campaign, Character, Report, Stay
from campaign.paging import page_from
from campaign.prepared import prepared
from campaign.whereabouts import WRECKED
from trade.forms.gm import TickForm
from trade.history import KINDS, history
from trade.models import Encounter, LogPage
from trade.worlds import system_of


class HistoryForm(forms.Form):
    words = LineField(
        max_length=200,
        required=False,
        label="With the words",
        help_text="A ship, a character, a port or an author.",
    )
    kind = forms.ChoiceField(choices=[("", "Everything"), *KINDS.items()], required=False)


def acts(request: Request, campaign_id: int) -> HttpResponse:
    campaign, form = campaign_run_by(request.user, campaign_id), HistoryForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {"words": "", "kind": ""}
    page = page_from(request, partial(history, campaign, asked["words"], asked["kind"]))
    return render(request, "trade/acts.html", {"campaign": campaign, "form": form, "page": page})


@prepared
def _act(campaign: Campaign, pk: int) -> QuerySet[Act]:
    return Act.objects.filter(campaign=campaign, pk=pk).select_related("by")


@prepared
def _pages(act: Act) -> QuerySet[LogPage, tuple[Any, ...]]:
    about = "venture", "venture__orders__title", "venture__orders__character__name", "venture__due"
    return LogPage.objects.filter(act=act).values_list(*about, "entries")


@prepared
def _reports(act: Act) -> QuerySet[Report]:
    told = Report.objects.filter(act=act).annotate(to=F("character__name"))
    return told.defer("log").order_by("day", "headline", "id")


@prepared
def _held(act: Act) -> QuerySet[Encounter]:
    return Encounter.objects.filter(act=act, is_decided=False)


@prepared
def _wrecked(act: Act) -> QuerySet[Stay]:
    return Stay.objects.filter(act=act, note=WRECKED).select_related("character")


@prepared
def _debtors(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, purse__lt=0)


def act(request: Request, campaign_id: int, act_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    act = found(_act.first(campaign, act_id))
    pages, reports = (
        page_from(request, _pages.sliced(act)),
        page_from(request, _reports.sliced(act)),
    )
    context = {
        "campaign": campaign,
        "act": act,
        "form": TickForm(),
        "held": _held(act),
        "turn": system_of(campaign).setting.turn,
        "debtors": _debtors(campaign) if act.to_day == campaign.day else [],
        "pages": pages.rows,
        "reports": reports.rows,
        "page": pages if pages.has_more else reports,
        "wrecked": _wrecked(act),
    }
    return render(request, "trade/act.html", context)
