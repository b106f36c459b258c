"""A character's home page, and the rules that he plays by. Only Told is read."""

from typing import NamedTuple

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from campaign import reports
from campaign.access import Request, character_played_by
from campaign.closures import closures_known_on
from campaign.models import Character, Report
from campaign.whereabouts import whereabouts_of
from ships.models import AFLOAT, Ship
from trade.forms.orders import as_typed
from trade.models import Commission, Orders
from trade.places import describe_spot, names_of_ships
from trade.worlds import system_of

MOST_NEWS = 30
RECENT = 5


class Berth(NamedTuple):
    ship: Ship
    orders: Orders | None
    state: str
    again: QueryDict | None  # the answers that would give her last orders again


def character(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, told = character.campaign, character.reports.defer("log")
    news = list(told.filter(seen=False)[:MOST_NEWS])
    recent = list(told.filter(seen=True)[:RECENT])
    reports.mark_seen(
        character, request.user, [each for each in news if each.kind == Report.Kind.NOTE]
    )
    alone = Character.objects.filter(pk=character.pk)
    spot = whereabouts_of(alone, character.today)[character.pk].on(character.today)
    ports = dict(campaign.ports.values_list("pk", "name"))
    context = {
        "campaign": campaign,
        "character": character,
        "place": describe_spot(spot, ports, names_of_ships([spot])),
        "news": news,
        "recent": recent,
        "berths": _berths(character),
        "closures": closures_known_on(campaign, character.today).select_related("port"),
    }
    return render(request, "trade/character.html", context)


def _berths(character: Character) -> list[Berth]:
    ships = character.ships.filter(status__in=AFLOAT)
    commissions = Commission.objects.filter(ship__in=ships, is_latest=True).select_related("orders")
    latest = {commission.ship_id: commission.orders for commission in commissions}
    berths = []
    for ship in ships.select_related("type", "port"):
        orders, state, again = latest.get(ship.pk), "port", None
        if orders and ship.status == Ship.Status.AT_SEA:
            state = "overdue" if character.today > orders.latest else "sea"
        elif orders and orders.is_open:
            state = orders.status
        if orders and state in ("port", "draft") and not character.lags:
            again = as_typed(orders, ship)
        berths.append(Berth(ship, orders, state, again))
    return berths


def rules(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign = character.campaign
    system = system_of(campaign)
    context = {
        "campaign": campaign,
        "character": character,
        "preset": system.presets[campaign.preset],
        "terms": system.terms.model_validate(campaign.terms),
    }
    return render(request, f"trade/rules/{campaign.system}.html", context)
