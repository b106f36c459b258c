"""What the API takes. Ports are given by id or by name."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any, Literal

from django.core.exceptions import ValidationError
from pydantic import BaseModel, ConfigDict, Field

from campaign.forms.fields import read_port
from campaign.ids import BITS
from campaign.ledger import MOST_COINS
from campaign.models import Character
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.clock import MOST_DAYS
from trade.orders import Proposal
from trade.rules.contract import World
from trade.rules.dragon import orders as dragon
from trade.rules.imperium import orders as imperium
from trade.rules.imperium.terms import GoodsName
from trade.rules.mercator import orders as mercator
from trade.rules.mercator.terms import Size
from trade.standing import MOST_REPEATS
from trade.worlds import rules_refusing

RowId = Annotated[
    int, Field(ge=0, lt=2**BITS, description="An id; a string of its digits will do.")
]
PortName = Annotated[str, Field(min_length=1, max_length=100)]
Coins = Annotated[int, Field(ge=0, le=MOST_COINS)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


def _ships(owner: Character, ids: Iterable[int]) -> list[Ship]:
    wanted = list(ids)
    found = owner.ships.filter(status=Ship.Status.IN_PORT).select_related("type").in_bulk(wanted)
    if len(found) < len(wanted):
        raise ValidationError(f"Each ship must be {owner}'s, be in port, and be named once.")
    return [found[pk] for pk in wanted]


class SeaTradeOrders(Request):
    system: Literal["dragon"]
    ship: RowId
    stops: list[PortName] = Field(min_length=1, max_length=dragon.MOST_STOPS)
    via: list[PortName | None] = Field(
        default=[],
        max_length=dragon.MOST_STOPS + 1,
        description="For each stop, and then for home.",
    )
    cargo: Coins
    rebuy: Coins = 0
    min_margin: Decimal | None = Field(
        default=None, ge=dragon.LEAST_MARGIN, le=dragon.MOST_MARGIN, decimal_places=2
    )
    max_weeks: int | None = Field(default=None, ge=1, le=dragon.MOST_WEEKS)
    keep_unsold: bool = False

    def proposal(self, owner: Character, world: World[Any]) -> Proposal:
        names, legs = world.chart.names, len(self.stops) + 1
        via = [each and read_port(each, names) for each in [*self.via, *[None] * legs][:legs]]
        ports = {
            "stops": [read_port(each, names) for each in self.stops],
            "via": via if any(via) else [],
        }
        body = dragon.Orders.model_validate(self.model_dump(exclude={"system", "ship"}) | ports)
        return Proposal(owner, _ships(owner, [self.ship]), body)


class Load(Request):
    hull: RowId = Field(description="A ship of his own, or with a hired carrier, a type of ship.")
    invest: Coins = Field(gt=0)


class ImperiumOrders(Request):
    system: Literal["imperium"]
    area: PortName
    goods: GoodsName
    carrier: Literal["own", "hired"]
    ships: list[Load] = Field(min_length=1, max_length=imperium.MOST_SHIPS)

    def proposal(self, owner: Character, world: World[Any]) -> Proposal:
        hulls, is_own = [load.hull for load in self.ships], self.carrier == "own"
        if not is_own and (
            len(hulls) > imperium.MOST_HIRED or set(hulls) - world.hull_types.keys()
        ):
            raise ValidationError(
                f"Hire up to {imperium.MOST_HIRED} ships, each by the id of its type."
            )
        area = {"area": read_port(self.area, world.chart.names)}
        body = imperium.Orders.model_validate(self.model_dump(exclude={"system"}) | area)
        return Proposal(owner, _ships(owner, hulls) if is_own else [], body)


class MercatorOrders(Request):
    system: Literal["mercator"]
    ship: RowId | None = Field(default=None, description="Null sends goods in another's ship.")
    aboard: bool = False
    stops: list[PortName] = Field(default=[], max_length=dragon.MOST_STOPS)
    size: Size = "medium"
    capital: Coins = 0
    buy_up_to: int = Field(default=90, ge=0, le=1_000)
    sell_from: int = Field(default=110, ge=0, le=1_000)

    def proposal(self, owner: Character, world: World[Any]) -> Proposal:
        ships = _ships(owner, [] if self.ship is None else [self.ship])
        named = [read_port(each, world.chart.names) for each in self.stops]
        start = ships[0].port_id if ships else owner.home_id
        with rules_refusing():
            stops = [] if self.aboard else mercator.route_of(world, start, named, owner.home_id)
        given = self.model_dump(exclude={"system", "ship"}) | {"stops": stops, "named": named}
        return Proposal(owner, ships, mercator.Orders.model_validate(given), spot_of(owner).aboard)


class QuoteIn(Request):
    orders: SeaTradeOrders | ImperiumOrders | MercatorOrders = Field(discriminator="system")

    def proposal(self, owner: Character, world: World[Any]) -> Proposal:
        if self.orders.system != owner.campaign.system:
            raise ValidationError(f"This campaign's system is {owner.campaign.system}.")
        return self.orders.proposal(owner, world)


class OrdersIn(QuoteIn):
    day: int = Field(description="His own day, as you saw it. On any other they are refused.")
    replacing: str = Field(default="", max_length=40, description="The stamp of orders to change.")
    key: str = Field(
        default="",
        max_length=200,
        description="Tells apart two like ventures on one day. A retry repeats it.",
    )
    repeats: int = Field(
        default=0, ge=0, le=MOST_REPEATS, description="Makes them standing orders."
    )
    keep: Coins = Field(default=0, description="What a repeat must leave in the purse.")


class TickIn(Request):
    days: int = Field(ge=1, le=MOST_DAYS)
    revision: int = Field(ge=0, lt=2**31, description="The campaign's, as you saw it.")
    house_rule: bool = Field(default=False, description="Leave every encounter to the house rule.")
