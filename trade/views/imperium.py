"""An Imperium player's ventures, order form and gazette. Only Told and public facts are read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from campaign.access import Request, character_played_by
from campaign.chart import Drawing, Note
from campaign.filters import signed, tone
from campaign.ids import is_id
from campaign.models import Character
from campaign.paging import page_from
from campaign.prepared import prepared
from ships.models import Ship, afloat
from trade.forms.imperium import FleetForm, as_typed
from trade.imperium.gazette import gazette_up_to, items_of, latest_items
from trade.models import Orders, Stake
from trade.models.told import OPEN
from trade.orders import ships_under_orders
from trade.rules.contract import RuleError, World
from trade.rules.imperium.areas import Area, corn_factor, is_area
from trade.rules.imperium.odds import Outlook, compare
from trade.rules.imperium.orders import trouble_in
from trade.stakes import unsettled_stakes
from trade.views.writing import is_giving, only_under, write_orders
from trade.worlds import world_known_on

LAST_VENTURES = 3

# Each column of the table of destinations, and the order in which it puts the best first.
SORTS: dict[str, tuple[str, Callable[[Outlook], Any]]] = {
    "profit": ("Mean profit", lambda row: -row.mean_profit),
    "hulls": ("With hulls", lambda row: -row.mean_profit_with_hulls),
    "arrives": ("Each cargo arrives", lambda row: -row.arrives),
    "lost": ("All ships lost", lambda row: row.p_lost),
    "hazard": ("Hazards", lambda row: row.prospects.hazard),
    "pirates": ("Pirates", lambda row: row.prospects.pirates),
    "distance": ("Distance", lambda row: row.area.distance),
}


class Listed(NamedTuple):
    orders: Orders
    state: str
    again: QueryDict | None  # the answers that would give them again, if all their ships are free


@prepared
def _last_ventures(owner: Character) -> QuerySet[Stake]:
    told = Stake.objects.filter(character=owner, orders__character=owner, settled_on__gte=0)
    return told.select_related("orders").order_by("-settled_on", "-id")[:LAST_VENTURES]


def holdings(character: Character) -> dict[str, Any]:
    today, ships = character.today, afloat(character)
    staked = (each.orders for each in unsettled_stakes(character))
    current = [orders for orders in staked if orders.character_id == character.pk]
    past = [each.orders for each in _last_ventures(character)]
    taken = ships_under_orders(character)
    idle = [ship for ship in ships if ship.status == Ship.Status.IN_PORT and ship.pk not in taken]

    def is_lawful(orders: Orders) -> bool:
        world, area = world_known_on(character.campaign, today), orders.body["area"]
        return area in world.chart.names and not trouble_in(world, area, today)

    def listed(orders: Orders, state: str) -> Listed:
        own = {load["hull"] for load in orders.body["ships"] if orders.body["carrier"] == "own"}
        can_go = (
            state == "draft"
            or (state == "held" and is_lawful(orders))
            or (state == "done" and own <= {each.pk for each in idle})
        )
        return Listed(
            orders, state, as_typed(character, orders) if can_go and not character.lags else None
        )

    return {
        "ventures": [listed(orders, orders.state_on(today)) for orders in current],
        "past": [listed(orders, "done") for orders in past],
        "idle": idle,
        "ships": ships,
        "upkeep": sum(ship.upkeep for ship in ships),
        "gazette": [
            each
            for each in latest_items(character.campaign, today, 5)
            if each.condition.day >= today - 31
        ],
    }


def send_fleet(request: Request, character_id: int) -> HttpResponse:
    """With `?like=`, the form begins as earlier orders did."""
    character = character_played_by(request.user, character_id)
    only_under(character.campaign, "imperium")
    like = request.GET.get("like", "")
    model = get_object_or_404(character.orders, pk=like) if is_id(like) else None
    return _write(request, character, None, model)


def change(request: Request, orders: Orders) -> HttpResponse:
    return _write(request, orders.character, orders if orders.status in OPEN else None, orders)


def _write(
    request: Request, owner: Character, standing: Orders | None, model: Orders | None
) -> HttpResponse:
    world = world_known_on(owner.campaign, owner.today)
    form = FleetForm(
        owner, standing, world, request.POST if request.method == "POST" else as_typed(owner, model)
    )
    if request.POST.get("preview") == "fill":
        reserved = standing.stakes.get(character=owner).amount if standing else 0
        form = FleetForm(owner, standing, world, form.filled(owner.purse + reserved))
    context = _destinations(form, world) | {
        "month": world.reckoning.month_of(owner.today),
        "is_giving": is_giving(request),
    }
    return write_orders(request, form, standing, context, world)


def _destinations(form: FleetForm, world: World[Any]) -> dict[str, Any]:
    form.is_valid()
    loaded = form.consignment
    try:
        rows = compare(world, (loaded or form.sample).plan)
    except RuleError as error:
        form.add_error(None, str(error))
        loaded, rows = None, compare(world, form.sample.plan)
    sort, names = form.data.get("sort", "profit"), world.chart.names
    key = SORTS[sort][1] if sort in SORTS else lambda row: names[row.port]
    rows.sort(key=lambda row: (bool(row.trouble), key(row)))
    home, chosen = form.owner.home_id, form.cleaned_data.get("area")
    notes = {
        row.port: Note(row.area.state if row.area.trouble else row.trouble, "debit")
        if row.trouble
        else Note(signed(row.mean_profit), tone(row.mean_profit))
        for row in rows
    }
    return {
        "destinations": [(names[row.port], row) for row in rows],
        "is_sample": loaded is None,
        "columns": [(name, title) for name, (title, _) in SORTS.items()],
        "sort": sort,
        "chosen": chosen,
        "drawing": Drawing(
            form.campaign,
            form.owner.today,
            home=home,
            legs=[(home, chosen), (chosen, home)] if chosen else [],
            notes=notes,
        ),
    }


def gazette(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, today = character.campaign, character.today
    only_under(campaign, "imperium")
    world, page = (
        world_known_on(campaign, today),
        page_from(request, gazette_up_to.sliced(campaign, today)),
    )
    areas = [
        (name, area, area.control(world.terms))
        for port, name in world.chart.names.items()
        if is_area(world.conditions[port])
        for area in [Area.model_validate(world.conditions[port])]
    ]
    context = {
        "campaign": campaign,
        "character": character,
        "page": page,
        "gazette": items_of(campaign, page.rows),
        "areas": areas,
        "corn": float(corn_factor(world.conditions[character.home_id], world.reckoning, today)),
    }
    return render(request, "trade/imperium/gazette.html", context)
