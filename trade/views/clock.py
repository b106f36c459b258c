"""Moving the clock: at once, after a preview, with a bar for a long way, and back again."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from campaign.access import Request, campaign_run_by
from campaign.collector import collector_paused
from campaign.models import Campaign
from campaign.models.schedules import schedule_of
from campaign.paging import page_of
from campaign.refusals import flashing_refusals
from trade.clock import MOST_DAYS, ClockMovedError, NotAsPreviewedError, advance_clock, advancing
from trade.forms.gm import DiceForm, SeenForm, SpanForm, TickForm
from trade.history import history
from trade.previews import Foreseen, Preview, seal_fate, set_dice
from trade.previews import preview as preview_tick
from trade.undoing import barring_repeat, can_undo, free_orders, known_of, last_tick
from trade.undoing import undo as undo_tick
from trade.worlds import system_of

LONG_TICK = 400  # days
SHOWN_SINCE = 8

PROGRESS = '<progress aria-label="Days played" max="{}" value="{}"></progress>'


def tick(request: Request, campaign: Campaign, form: TickForm) -> HttpResponse:
    given, days = form.cleaned_data, form.days(campaign)
    if days and LONG_TICK < days <= MOST_DAYS and not given["previewed"]:
        context = {"campaign": campaign, "form": form, "days": days, "to_day": campaign.day + days}
        return render(request, "trade/long_tick.html", context)
    seen = given["revision"], given["house_rule"], given["previewed"]
    try:
        return redirect(advance_clock(campaign, request.user, days, *seen))
    except NotAsPreviewedError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect(_preview_of(campaign, days, given["house_rule"]))
    except ClockMovedError as refusal:
        # Most often a double click, whose first answer the browser threw away.
        last = last_tick(campaign)
        if last is None or last.revision != given["revision"]:
            raise ValidationError("The clock has moved since that page. Ask again.") from refusal
        messages.info(request, refusal.messages[0])
        return redirect(last)


@require_POST
def long_tick(request: Request, campaign_id: int) -> HttpResponseBase:
    """The page is sent as the weeks are played. If it is closed early, nothing has happened."""
    campaign, form = campaign_run_by(request.user, campaign_id), TickForm(request.POST)
    if not form.is_valid() or (days := form.days(campaign)) is None:
        return redirect(campaign)
    page = render_to_string("trade/progress.html", {"campaign": campaign}, request)
    before, after = page.split("<!-- progress -->")
    seen = form.cleaned_data["revision"], form.cleaned_data["house_rule"]

    def parts() -> Iterator[str]:
        yield before
        try:
            with collector_paused():
                for played in advancing(campaign, request.user, days, *seen):
                    yield format_html(PROGRESS, days, played)
            end: dict[str, Any] = {"tick": last_tick(campaign)}
        except ValidationError as refusal:
            end = {"refusal": refusal.messages[0]}
        yield render_to_string("trade/progress_end.html", end | {"campaign": campaign}) + after

    return StreamingHttpResponse(parts(), headers={"X-Accel-Buffering": "no"})


def _preview_of(campaign: Campaign, days: int | None, house_rule: bool, **more: Any) -> str:
    query = {"span": "chosen", "count": days, "unit": 1} | (
        {"house_rule": "on"} if house_rule else {}
    )
    return reverse("preview", args=[campaign.pk], query=query | more)


def preview(request: Request, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    span, turn = SpanForm(request.GET if "span" in request.GET else _usual_span(campaign)), None
    if span.is_valid():
        with span.showing_refusals():
            turn = preview_tick(
                campaign, request.user, span.days(campaign), span.cleaned_data["house_rule"]
            )
    context: dict[str, Any] = {
        "campaign": campaign,
        "form": span,
        "turn": turn,
        "is_blocked": span.has_error(NON_FIELD_ERRORS, "undecided"),
    }
    if turn is None:
        return render(request, "trade/preview.html", context)
    house_rule, wanted = (
        span.cleaned_data["house_rule"],
        request.POST.get("venture") or request.GET.get("dice"),
    )
    opened = next((each for each in turn.ventures if str(each.id) == wanted), None)
    dice = DiceForm(
        opened.rolls if opened else [],
        system_of(campaign).setting.die_label,
        request.POST if "set" in request.POST else None,
    )
    if request.POST and _changes_dice(request, campaign, turn, opened, dice, house_rule):
        more = {"dice": wanted} if "set" in request.POST else {}
        return redirect(f"{_preview_of(campaign, turn.days, house_rule, **more)}#v{wanted}")
    page = page_of(request, turn.ventures)
    context |= {
        "here": _preview_of(campaign, turn.days, house_rule),
        "page": page,
        "ventures": [opened] * (opened is not None and opened not in page.rows) + page.rows,
        "opened": opened,
        "dice": dice,
    }
    return render(request, "trade/preview.html", context)


def _usual_span(campaign: Campaign) -> dict[str, Any]:
    if schedule := schedule_of(campaign):
        return {"span": "chosen", "count": schedule.days, "unit": 1}
    return {"span": system_of(campaign).setting.turn}


def _changes_dice(
    request: Request,
    campaign: Campaign,
    turn: Preview,
    venture: Foreseen | None,
    dice: DiceForm,
    house_rule: bool,
) -> bool:
    seen = SeenForm(request.POST)
    if venture is None or not seen.is_valid():
        typed = [
            f"{key} {value}" for key, value in request.POST.items() if _was_typed(request, key)
        ]
        messages.error(request, f"That venture no longer rolls in these days. {'; '.join(typed)}")
        return False
    revision = seen.cleaned_data["revision"]
    if dice.is_bound:
        with dice.showing_refusals():
            if dice.is_valid():
                set_dice(campaign, request.user, venture.id, dice.values, revision)
        return not dice.errors
    with flashing_refusals(request):
        if (fate := request.POST.get("fate")) in ("sink", "spare"):
            seal_fate(
                campaign,
                request.user,
                venture.id,
                turn.days,
                revision,
                sinks=fate == "sink",
                house_rule=house_rule,
            )
        elif fate == "natural":
            natural = dict.fromkeys(roll["key"] for roll in venture.rolls if "natural" in roll)
            set_dice(campaign, request.user, venture.id, natural, revision)
    return True


def _was_typed(request: Request, key: str) -> bool:
    return request.POST.get(f"initial-{key}", request.POST[key]) != request.POST[key]


def undo(request: Request, campaign_id: int) -> HttpResponse:
    campaign, form = campaign_run_by(request.user, campaign_id), SeenForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            messages.success(
                request, undo_tick(campaign, request.user, form.cleaned_data["revision"]).text
            )
            return redirect(campaign)
    last = last_tick(campaign)
    context: dict[str, Any] = {"campaign": campaign, "form": form, "tick": last}
    if last and can_undo(campaign, last):
        context["known"] = known_of(last)
    elif last:
        context["repeat"] = last.deeds == campaign.deeds and barring_repeat(last)
        lately = history(campaign, "", "", 0, SHOWN_SINCE)
        context["since"] = [line for line in lately if line.at > last.at]
    return render(request, "trade/undo.html", context | {"can_undo": "known" in context})


@require_POST
def free(request: Request, campaign_id: int, orders_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    free_orders(get_object_or_404(campaign.orders, pk=orders_id), request.user)
    return redirect(campaign)
