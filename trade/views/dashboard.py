"""The GM's dashboard."""

from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, campaign_run_by
from campaign.chart import WITH_SECRETS, Drawing
from campaign.invitations import open_invitations
from campaign.mail.outbox import count_failing
from campaign.models import Campaign
from campaign.models.schedules import schedule_of
from campaign.prepared import prepared
from trade.forms.gm import TickForm
from trade.mercator.calls import locked_choices
from trade.models import Orders, OrdersVersion
from trade.models.told import OPEN
from trade.survey import Survey
from trade.views.clock import tick
from trade.worlds import system_of


@prepared
def _waiting(campaign: Campaign) -> QuerySet[Orders]:
    written = OrdersVersion.objects.filter(orders=OuterRef("pk"), note="").order_by("-id")
    waiting = Orders.objects.filter(campaign=campaign, status__in=OPEN).order_by("title")
    return waiting.annotate(by=Subquery(written.values("by__name")[:1]))


def dashboard(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    form = TickForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return tick(request, campaign, form)

    survey, system = Survey(campaign), system_of(campaign)
    context = {
        "campaign": campaign,
        "form": form,
        "survey": survey,
        "is_blocked": form.has_error(NON_FIELD_ERRORS, "undecided"),
        "turn": system.setting.turn,
        "drawing": Drawing(campaign, WITH_SECRETS, survey.markers, survey.shut),
        "waiting": _waiting(campaign),
        "locked_choices": locked_choices(campaign, campaign.day) if system.choose else [],
        "table_link": next(
            (each for each in open_invitations(campaign) if each.is_for_the_table), None
        ),
        "schedule": schedule_of(campaign),
        "failing": count_failing(campaign),
    }
    return render(request, "trade/dashboard.html", context)
