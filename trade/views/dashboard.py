"""The GM's dashboard, and the record of his acts."""

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import Request, campaign_run_by
from campaign.chart import WITH_SECRETS, Drawing
from campaign.models import Campaign, Invitation
from campaign.paging import page_of
from campaign.whereabouts import WRECKED
from trade.clock import ClockMovedError, advance_clock, advance_to_news
from trade.forms.gm import TickForm
from trade.models import OrdersVersion
from trade.models.told import OPEN
from trade.survey import Survey
from trade.worlds import system_of


def dashboard(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = TickForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return _tick(request, campaign, form)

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
        "failing": campaign.letters.exclude(error="").count(),
    }
    return render(request, "trade/dashboard.html", context)


def _tick(request: Request, campaign: Campaign, form: TickForm) -> HttpResponse:
    seen = form.cleaned_data["revision"], form.cleaned_data["house_rule"]
    try:
        if (days := form.days(campaign)) is None:
            return redirect(advance_to_news(campaign, request.user, *seen))
        return redirect(advance_clock(campaign, request.user, days, *seen))
    except ClockMovedError as refusal:
        # Most often a double click, whose first answer the browser threw away.
        messages.info(request, refusal.messages[0])
        return redirect(campaign.acts.exclude(to_day=None).order_by("-at").first() or campaign)


def acts(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    record = campaign.acts.select_related("by").defer("overwrote").order_by("-at")
    return render(
        request, "trade/acts.html", {"campaign": campaign, "page": page_of(request, record)}
    )


def act(request: Request, campaign_id: int, act_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    act = get_object_or_404(campaign.acts.select_related("by").defer("overwrote"), pk=act_id)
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
