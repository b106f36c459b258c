"""The GM's dashboard, and his history."""

from functools import partial

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import Request, campaign_run_by
from campaign.chart import WITH_SECRETS, Drawing
from campaign.forms.fields import LineField
from campaign.models import Invitation
from campaign.models.schedules import schedule_of
from campaign.paging import page_from, page_of
from campaign.whereabouts import WRECKED
from trade.forms.gm import TickForm
from trade.history import KINDS, history
from trade.models import OrdersVersion
from trade.models.told import OPEN
from trade.survey import Survey
from trade.views.clock import tick
from trade.worlds import system_of


def dashboard(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = TickForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return tick(request, campaign, form)

    survey = Survey(campaign)
    last_version = OrdersVersion.objects.filter(orders=OuterRef("pk")).order_by("-id")
    waiting = campaign.orders.filter(status__in=OPEN).select_related("character")
    open_links = campaign.invitations.filter(is_open=True, role=Invitation.Role.PLAYER)
    context = {
        "campaign": campaign,
        "form": form,
        "survey": survey,
        "is_blocked": form.has_error(NON_FIELD_ERRORS, "undecided"),
        "turn": system_of(campaign).setting.turn,
        "drawing": Drawing(campaign, WITH_SECRETS, survey.markers, survey.shut),
        "waiting": waiting.annotate(
            by=Subquery(last_version.filter(note="").values("by__name")[:1])
        ).order_by("title"),
        "table_link": open_links.filter(email="", character=None).first(),
        "schedule": schedule_of(campaign),
        "failing": campaign.letters.exclude(error="").count(),
    }
    return render(request, "trade/dashboard.html", context)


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


def act(request: Request, campaign_id: int, act_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    act = get_object_or_404(campaign.acts.select_related("by"), pk=act_id)
    pages = act.pages.select_related("venture__orders__character").defer("rolls", "venture__state")
    told = act.reports.select_related("character").defer("log").order_by("day", "headline", "id")
    page, reports = page_of(request, pages), page_of(request, told)
    context = {
        "campaign": campaign,
        "act": act,
        "form": TickForm(),
        "held": act.encounters.filter(is_decided=False),
        "turn": system_of(campaign).setting.turn,
        "debtors": campaign.characters.filter(purse__lt=0) if act.to_day == campaign.day else [],
        "pages": page.rows,
        "reports": reports.rows,
        "page": page if page.has_more else reports,
        "wrecked": act.stays.filter(note=WRECKED).select_related("character"),
    }
    return render(request, "trade/act.html", context)
