"""An Imperium rehearsal: one area, in a month of the Julian calendar."""

from typing import Annotated, Any, Literal

from pydantic import Field

from campaign.calendars.ready import CALENDARS
from trade.rehearsal.script import AnyCase, Figure, Script, ScriptError, Whole, checked
from trade.rules.chart import Chart
from trade.rules.contract import Hull, Plan, World
from trade.rules.imperium.areas import MOST_CITIES, Area, corn_key
from trade.rules.imperium.orders import MOST_SHIPS, Orders
from trade.rules.imperium.system import HULLS
from trade.rules.imperium.terms import GoodsName, Terms
from trade.rules.playing import Played
from trade.rules.tables import Strict

ROME, AREA = 1, 2
Count = Annotated[Whole, Field(ge=0, le=MOST_CITIES)]


class Cities(Strict):
    roman: Count = 0
    allied: Count = 0
    other: Count = 0


class ScriptArea(Strict):
    trade_modifier: Figure
    distance: Figure
    cities: Cities
    posture: Annotated[str, AnyCase] = "friendly"
    state: Annotated[str, AnyCase] = "peace"
    legions: Whole = 0
    patrol_ships: Whole = 0
    war_on_route: bool = False


class ScriptShip(Strict):
    type: Annotated[Literal["small", "large"], AnyCase]
    invest: Whole = Field(gt=0)


class ScriptOrders(Strict):
    month: Annotated[str, AnyCase]
    goods: Annotated[GoodsName, AnyCase]
    carrier: Annotated[Literal["own", "hired"], AnyCase]
    ships: list[ScriptShip] = Field(min_length=1, max_length=MOST_SHIPS)
    corn_factor: Figure | None = Field(None, gt=0)


class ScriptDice(Strict):
    hazard_fleet: list[Whole] = []
    hazard_ship: list[Whole] = []
    pirate_fleet: list[Whole] = []
    pirate_ship: list[Whole] = []
    fate: list[Whole] = []


class Expected(Strict):
    hazard_chance: float | None = None
    pirate_chance: float | None = None
    ships_lost: Whole | None = None
    cargoes_lost: Whole | None = None
    cash: Whole | None = None


class ImperiumScript(Script):
    area: ScriptArea
    terms: dict[str, Any] = {}
    orders: ScriptOrders
    dice: ScriptDice = ScriptDice()
    expect: Expected = Expected()

    def setting(self) -> tuple[World[Terms], Plan[Orders]]:
        given, calendar = self.orders, CALENDARS["julian"]
        try:
            reckoning = calendar.beginning_on(f"1 {given.month} 1")
        except ValueError as error:
            raise ScriptError(f"orders.month: {error}") from error
        cities = {
            f"{standing} {n}": standing
            for standing, count in self.area.cities
            for n in range(count)
        }
        if not cities:
            raise ScriptError("area.cities: an area needs at least one city.")
        area = checked(Area, self.area.model_dump() | {"cities": cities}, "area")
        world = World(
            checked(Terms, self.terms, "terms"),
            Chart({ROME: "Rome", AREA: "the area"}, []),
            reckoning=reckoning,
            conditions={
                ROME: {"corn": {corn_key(reckoning, -1): given.corn_factor}},
                AREA: dict(area),
            },
            hull_types={number: HULLS[ship.type] for number, ship in enumerate(given.ships, 1)},
        )
        hulls = [
            Hull(number, f"{kind.name} {number}", kind.price, kind.traits, cargo=0)
            for number, kind in world.hull_types.items()
        ]
        loads = [
            {"hull": number, "invest": ship.invest} for number, ship in enumerate(given.ships, 1)
        ]
        body = {"area": AREA, "goods": given.goods, "carrier": given.carrier, "ships": loads}
        return world, Plan(Orders.model_validate(body), hulls, ROME, day=0)

    def result(self, played: Played) -> dict[str, Any]:
        fleet = played.state
        return {
            "hazard_chance": float(fleet.hazard),
            "pirate_chance": float(fleet.pirates),
            "ships_lost": len(fleet.sunk),
            "cargoes_lost": len(fleet.emptied),
            "cash": played.cash,
        }
