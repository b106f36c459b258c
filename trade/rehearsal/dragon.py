"""A Sea Trade rehearsal: a line of numbered ports, a week apart and free of ice."""

from typing import Annotated, Any, Literal

from pydantic import Field

from trade.rehearsal.script import AnyCase, Percentage, Script, ScriptError, Whole, checked
from trade.rules.chart import Chart
from trade.rules.contract import WEEK, Hull, Plan, World
from trade.rules.dragon.orders import Orders
from trade.rules.dragon.presets import HULLS, PRESETS
from trade.rules.dragon.terms import Terms
from trade.rules.playing import Played
from trade.rules.tables import Strict

MOST_PORTS = 1_000


class Coast(Strict):
    ports: Whole = Field(9, ge=2, le=MOST_PORTS)
    table: Annotated[Literal["published", "fair-winds"], AnyCase] = "published"


class ScriptOrders(Strict):
    ship: Annotated[Literal["small", "large"], AnyCase]
    home: Whole
    stops: list[Whole]
    cargo: Whole
    min_margin: Percentage | None = None
    rebuy: Whole = 0
    max_weeks: Whole | None = None
    keep_unsold: bool = False


class ScriptDice(Strict):
    arrival: list[Whole] = []
    delay: list[Whole] = []
    news: list[Whole] = []


class Expected(Strict):
    outcome: Annotated[Literal["returned", "lost"], AnyCase] | None = None
    weeks: Whole | None = None
    cash: Whole | None = None


class DragonScript(Script):
    world: Coast = Coast.model_validate({})
    terms: dict[str, Any] = {}
    orders: ScriptOrders
    dice: ScriptDice = ScriptDice()
    expect: Expected = Expected()

    def setting(self) -> tuple[World[Terms], Plan[Orders]]:
        ports = range(1, self.world.ports + 1)
        if self.orders.home not in ports:
            raise ScriptError(f"orders.home: the ports are numbered from 1 to {ports[-1]}.")
        if unknown := [stop for stop in self.orders.stops if stop not in ports]:
            raise ScriptError(f"orders.stops: There is no port {unknown[0]} on the chart.")
        routes = [
            (port, near, WEEK) for port in ports for near in (port - 1, port + 1) if near in ports
        ]
        chart = Chart({port: f"Port {port}" for port in ports}, routes)
        published = PRESETS[self.world.table].terms.model_dump()
        terms = checked(Terms, published | self.terms, "terms")
        orders = checked(Orders, self.orders.model_dump(exclude={"ship", "home"}), "orders")
        kind = HULLS[self.orders.ship]
        hull = Hull(1, f"The {kind.name.lower()}", kind.price, kind.traits, cargo=0)
        return World(terms, chart), Plan(orders, [hull], self.orders.home, day=0)

    def result(self, played: Played) -> dict[str, Any]:
        return {
            "outcome": "returned" if played.ending["port"] else "lost",
            "weeks": played.ending["news_day"] // WEEK,
            "cash": played.cash,
            "cargo_kept": played.ending["fates"][0]["cargo"],
        }
