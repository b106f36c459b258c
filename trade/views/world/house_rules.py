"""The GM's pages of house rules."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.access import Request, campaign_run_by
from campaign.models import Campaign
from ships.models import ship_types_of
from trade.comparing import NEW_TYPE, Compared, compare_terms, compare_types
from trade.forms.clauses import ClausesForm, answers_to
from trade.house_rules import change_terms, save_ship_type
from trade.rulebook import hull_from, sections_of, sheet_of, ship_clauses, ship_sheet
from trade.views.writing import is_giving
from trade.worlds import terms_of


def house_rules(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    context = {
        "campaign": campaign,
        "sections": [
            (title, [each.info.title for each in clauses], sum(each.is_changed for each in clauses))
            for title, clauses in sections_of(campaign)
        ],
        "types": [
            (kind, any(each.is_changed for each in ship_clauses(campaign, kind)))
            for kind in ship_types_of(campaign)
        ],
    }
    return render(request, "trade/world/house_rules.html", context)


def section(request: Request, campaign_id: int, number: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    sections = sections_of(campaign)
    if not 1 <= number <= len(sections):
        raise Http404
    title, clauses = sections[number - 1]
    answers = answers_to(clauses, request.POST.dict())
    form = ClausesForm(terms_of(campaign), clauses, answers, campaign.coin)
    if form.is_valid() and is_giving(request):
        with form.showing_refusals():
            change_terms(campaign, request.user, **form.changes)
            return _saved(request, campaign, title)
    return _page(request, campaign, form, title, compare_terms(campaign, form.edited))


def ship_type(request: Request, campaign_id: int, type_id: int | None = None) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    kind = None if type_id is None else get_object_or_404(campaign.ship_types, pk=type_id)
    clauses, system = ship_clauses(campaign, kind), campaign.system
    sheet = sheet_of(system, kind) if kind else ship_sheet(system)()
    form = ClausesForm(sheet, clauses, answers_to(clauses, request.POST.dict()), campaign.coin)
    hull = hull_from(system, form.edited) if form.is_valid() else None
    if hull and is_giving(request):
        with form.showing_refusals():
            save_ship_type(campaign, request.user, kind, hull)
            return _saved(request, campaign, hull.name)
    title = kind.name if kind else "A new type of ship"
    return _page(request, campaign, form, title, compare_types(campaign, type_id or NEW_TYPE, hull))


def _saved(request: Request, campaign: Campaign, title: str) -> HttpResponse:
    messages.success(request, f"Saved: {title}. Voyages under way keep their terms.")
    return redirect("house_rules", campaign.pk)


def _page(
    request: Request, campaign: Campaign, form: ClausesForm, title: str, compared: list[Compared]
) -> HttpResponse:
    context: dict[str, Any] = {
        "campaign": campaign,
        "form": form,
        "title": title,
        "compared": compared,
    }
    return render(request, f"trade/world/clauses{'_update' if request.htmx else ''}.html", context)
