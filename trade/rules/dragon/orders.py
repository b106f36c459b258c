"""Sailing orders (D3): what they may say, and where they take the ship."""

from decimal import Decimal
from itertools import pairwise
from math import ceil

from pydantic import Field

from trade.rules.contract import WEEK, Plan, RuleError, Strict, Summary, World
from trade.rules.dragon.terms import Terms

MOST_STOPS = 12
MOST_WEEKS = 520
LEAST_MARGIN, MOST_MARGIN = -100, 1000


class Orders(Strict):
    stops: list[int] = Field(min_length=1, max_length=MOST_STOPS)
    cargo: int = Field(ge=0)
    min_margin: Decimal | None = Field(None, ge=LEAST_MARGIN, le=MOST_MARGIN, decimal_places=2)
    rebuy: int = Field(0, ge=0)
    max_weeks: int | None = Field(None, ge=1, le=MOST_WEEKS)
    keep_unsold: bool = False


def check(world: World[Terms], plan: Plan[Orders]) -> int:
    _check_cargo(plan)
    _check_stops(world, plan)
    orders = plan.orders
    if plan.is_shared and (orders.keep_unsold or plan.hulls[0].cargo):
        raise RuleError(
            "keep_unsold", "Partners cannot share a cargo that is kept between voyages."
        )
    if orders.keep_unsold and orders.min_margin is None:
        raise RuleError("min_margin", "To keep a cargo that misses the margin, name a margin.")
    if next_port(world, orders, plan.home, port=plan.home, stop=0, days_out=0) == plan.home:
        first = orders.stops[0]
        weeks = ceil(_days_to_call(world, plan.home, first, plan.home) / WEEK)
        raise RuleError(
            "max_weeks",
            f"{world.chart.names[first]} and back may take {weeks} weeks, "
            f"so the shortest limit that will do is {weeks}.",
        )
    return orders.cargo


def _check_cargo(plan: Plan[Orders]) -> None:
    """D1."""
    (hull,) = plan.hulls
    capacity, cargo = hull.traits["capacity"], plan.orders.cargo
    if hull.cargo + cargo > capacity:
        aboard = f", and has {hull.cargo:,} aboard already" if hull.cargo else ""
        raise RuleError("cargo", f"{hull.name} carries at most {capacity:,} in cargo{aboard}.")
    if not hull.cargo + cargo:
        raise RuleError("cargo", f"{hull.name} is empty. Buy her a cargo of 1 to {capacity:,}.")


def _check_stops(world: World[Terms], plan: Plan[Orders]) -> None:
    names, stops = world.chart.names, plan.orders.stops
    for stop in stops:
        if stop not in names:
            raise RuleError("stops", f"There is no port {stop} on the chart.")
        if stop == plan.home:
            raise RuleError(
                "stops",
                f"{names[stop]} is her home port, so it cannot be a stop. "
                "She sails home by herself after the last one.",
            )
        if not (world.chart.joins(plan.home, stop) and world.chart.joins(stop, plan.home)):
            raise RuleError("stops", f"No route leads to {names[stop]} and back.")
    for stop, following in pairwise(stops):
        if stop == following:
            raise RuleError("stops", f"{names[stop]} is named twice in a row.")


def next_port(
    world: World[Terms], orders: Orders, home: int, *, port: int, stop: int, days_out: int
) -> int:
    """D3, D10: the stop numbered `stop`, if there is one and time allows; otherwise home."""
    if stop == len(orders.stops):
        return home
    wanted = orders.stops[stop]
    if orders.max_weeks is None:
        return wanted
    fits = days_out + _days_to_call(world, port, wanted, home) <= orders.max_weeks * WEEK
    return wanted if fits else home


def _days_to_call(world: World[Terms], port: int, stop: int, home: int) -> int:
    sailing = world.chart.passage(port, stop).days + world.chart.passage(stop, home).days
    return sailing + world.terms.delay_die * WEEK


def describe(world: World[Terms], plan: Plan[Orders]) -> Summary:
    orders = plan.orders
    stops = ", ".join(world.chart.names[stop] for stop in orders.stops)
    sentences = [f"To {stops} and home, with {plan.hulls[0].cargo + orders.cargo:,} in cargo."]
    if orders.min_margin is not None:
        sentences.append(f"Sell for a margin of {orders.min_margin.normalize():f}% or better.")
    if orders.keep_unsold:
        sentences.append("Keep what misses it at home.")
    if orders.rebuy:
        sentences.append(f"Buy up to {orders.rebuy:,} after each sale.")
    if orders.max_weeks:
        sentences.append(f"Be back within {orders.max_weeks} weeks.")
    return Summary(plan.hulls[0].name, " ".join(sentences))
