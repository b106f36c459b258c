from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from ninja import Query

from campaign.access import looked_at
from campaign.ids import id_for
from campaign.models import Act, Schedule
from ships.models import AFLOAT
from trade.api import answers
from trade.api.answers import Day, OrdersOut, Paged, paged
from trade.api.requests import OrdersIn, QuoteIn, TickIn
from trade.api.site import Call, api, campaign_of, character_of, characters_of, gm_only
from trade.clock import ClockMovedError, advance_clock
from trade.models import Orders
from trade.orders import Seen, appraise, cancel_orders, submit_orders
from trade.standing import set_standing
from trade.worlds import world_known_on

__all__ = ["api"]

View = TypeVar("View")
PAGE: Any = Query(1, ge=1, le=10**6)  # type: ignore[type-arg]
REFUSALS = dict.fromkeys([401, 403, 404, 409, 422, 429], answers.Refusal)


def _route(
    method: Callable[..., Callable[[View], View]], path: str, answer: Any
) -> Callable[[View], View]:
    return method(path, response={200: answer, **REFUSALS})


def _today(request: Call) -> int:
    own = request.auth.character_id
    return campaign_of(request).day if own is None else characters_of(request).get().today


@_route(api.get, "/campaign", answers.CampaignOut)
def campaign(request: Call) -> dict[str, Any]:
    """The date, the next deadline, and whom the token acts for."""
    campaign, own = campaign_of(request), request.auth.character_id
    running = Schedule.objects.filter(campaign=campaign, is_paused=False, is_held=False)
    return vars(campaign) | {
        "today": Day.of(campaign, _today(request)),
        "deadline": running.values_list("next_at", flat=True).first(),
        "character": own,
        "revision": campaign.revision if own is None else None,
    }


@_route(api.get, "/ports", Paged[answers.Named])
def ports(request: Call, page: int = PAGE) -> dict[str, Any]:
    return paged(request, campaign_of(request).ports.charted_on(_today(request)), vars)


@_route(api.get, "/ship-types", Paged[answers.ShipTypeOut])
def ship_types(request: Call, page: int = PAGE) -> dict[str, Any]:
    return paged(request, campaign_of(request).ship_types.all(), vars)


@_route(api.get, "/characters", Paged[answers.CharacterOut])
def characters(request: Call, page: int = PAGE) -> dict[str, Any]:
    """The token's own, or for a GM, all."""
    return paged(
        request,
        [looked_at(each, request.auth.member.user) for each in characters_of(request)],
        lambda each: (
            vars(each) | {"home": each.home_id, "today": Day.of(each.campaign, each.today)}
        ),
    )


@_route(api.get, "/characters/{id:character_id}/ships", Paged[answers.ShipOut])
def ships(request: Call, character_id: int, page: int = PAGE, gone: bool = False) -> dict[str, Any]:
    """Those that he believes afloat, or with `gone`, those lost or sold."""
    register = character_of(request, character_id).ships
    listed = register.exclude(status__in=AFLOAT) if gone else register.filter(status__in=AFLOAT)
    return paged(request, listed, answers.ShipOut.of)


@_route(api.get, "/characters/{id:character_id}/reports", Paged[answers.ReportOut])
def reports(request: Call, character_id: int, page: int = PAGE) -> dict[str, Any]:
    """Latest first."""
    told = character_of(request, character_id).reports.all()
    return paged(request, told, partial(answers.ReportOut.of_report, campaign_of(request)))


@_route(api.get, "/characters/{id:character_id}/ledger", Paged[answers.EntryOut])
def ledger(request: Call, character_id: int, page: int = PAGE) -> dict[str, Any]:
    """Latest first."""
    entries = character_of(request, character_id).entries.order_by("-id")
    return paged(request, entries, partial(answers.EntryOut.of_entry, campaign_of(request)))


@_route(api.get, "/characters/{id:character_id}/orders", Paged[OrdersOut])
def orders(request: Call, character_id: int, page: int = PAGE) -> dict[str, Any]:
    """Latest first."""
    given = character_of(request, character_id).orders.defer("body").order_by("-day", "-id")
    return paged(request, given, partial(OrdersOut.of_orders, campaign_of(request)))


@_route(api.post, "/characters/{id:character_id}/quotes", answers.QuoteOut)
def quote(request: Call, character_id: int, asked: QuoteIn) -> answers.QuoteOut:
    """The odds of orders, which are not given."""
    owner = character_of(request, character_id)
    world = world_known_on(owner.campaign, owner.today)
    return answers.QuoteOut.of(owner.campaign, appraise(asked.proposal(owner, world), world))


@_route(api.post, "/characters/{id:character_id}/orders", OrdersOut)
def give_orders(request: Call, character_id: int, asked: OrdersIn) -> OrdersOut:
    """The same request again gives the orders that it made, and makes no others."""
    owner, by = character_of(request, character_id), request.auth.member.user
    once = id_for(f"api/{owner.pk}/{asked.model_dump_json()}")
    while not asked.key and owner.orders.filter(pk=once, status=Orders.Status.CANCELLED).exists():
        once = id_for(f"{once}/again")
    if (given := owner.orders.filter(pk=once).first()) is None:
        proposal = asked.proposal(owner, world_known_on(owner.campaign, owner.today))
        with transaction.atomic():
            given = submit_orders(proposal, by, Seen(asked.day, asked.replacing, once))
            if (asked.repeats, asked.keep) != (given.repeats, given.keep):
                set_standing(given, by, asked.repeats, asked.keep)
                given.refresh_from_db()
    return OrdersOut.of_orders(owner.campaign, given)


@_route(api.delete, "/orders/{id:orders_id}", OrdersOut)
def cancel(request: Call, orders_id: int) -> OrdersOut:
    """Orders that have not sailed. Their money goes back into the purse."""
    mine = Orders.objects.filter(character__in=characters_of(request))
    cancel_orders(given := get_object_or_404(mine, pk=orders_id), request.auth.member.user)
    return OrdersOut.of_orders(campaign_of(request), given)


@_route(api.post, "/ticks", answers.TickOut)
def tick(request: Call, asked: TickIn) -> answers.TickOut:
    """For a GM. The same request again gives the tick that it made, and makes no other."""
    gm_only(request)
    campaign, by = campaign_of(request), request.auth.member.user
    try:
        made: Act | None = advance_clock(campaign, by, asked.days, asked.revision, asked.house_rule)
    except ClockMovedError:
        alike = campaign.acts.filter(revision=asked.revision, to_day=F("day") + asked.days)
        if (made := alike.first()) is None:
            raise
    assert made is not None
    return answers.TickOut(
        start=Day.of(campaign, made.day),
        today=Day.of(campaign, made.day + asked.days),
        revision=asked.revision + 1,
        reports=made.reports.count(),
    )
