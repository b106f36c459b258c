"""Sailing orders (D3): what they may say, and where they take the ship."""

from decimal import Decimal
from itertools import pairwise, zip_longest
from math import ceil

from pydantic import Field

from trade.rules.chart import Passage
from trade.rules.contract import WEEK, Plan, RuleError, Summary, World
from trade.rules.dragon.terms import Terms, as_travelled
from trade.rules.tables import Strict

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
    # For the leg to each stop, and last for the leg home: a port to go by way of.
    via: list[int | None] = Field(default=[], max_length=MOST_STOPS + 1)

    def via_to(self, goal: int, stop: int) -> int | None:
        """A captain who turns for home early takes the quickest way."""
        is_as_ordered = stop >= len(self.stops) or goal == self.stops[stop]
        return self.via[stop] if is_as_ordered and stop < len(self.via) else None


def passage_to(world: World[Terms], orders: Orders, port: int, goal: int, stop: int) -> Passage:
    return world.chart.passage(port, goal, orders.via_to(goal, stop))


def check(world: World[Terms], plan: Plan[Orders]) -> int:
    world = as_travelled(world, plan.hulls[0].travels)
    _check_cargo(plan)
    _check_stops(world, plan)
    _check_ways(world, plan)
    orders = plan.orders
    if plan.is_shared and (orders.keep_unsold or plan.hulls[0].cargo):
        raise RuleError(
            "keep_unsold", "Partners cannot share a cargo that is kept between voyages."
        )
    if orders.keep_unsold and orders.min_margin is None:
        raise RuleError("min_margin", "To keep a cargo that misses the margin, name a margin.")
    if next_port(world, orders, plan.home, port=plan.home, stop=0, days_out=0) == plan.home:
        first = orders.stops[0]
        weeks = ceil(_days_to_call(world, orders, plan.home, 0, plan.home) / WEEK)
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
    if cargo and hull.cargo + cargo > capacity:
        aboard = f", and has {hull.cargo:,} aboard already" if hull.cargo else ""
        raise RuleError("cargo", f"{hull.name} carries at most {capacity:,} in cargo{aboard}.")
    if not hull.cargo + cargo:
        raise RuleError("cargo", f"{hull.name} is empty. Buy her a cargo of 1 to {capacity:,}.")


def _check_stops(world: World[Terms], plan: Plan[Orders]) -> None:
    names, stops, travels = world.chart.names, plan.orders.stops, plan.hulls[0].travels
    if plan.home not in names:
        raise RuleError("stops", "She lies in a port that is not on the chart. Ask the GM.")
    for stop in [*stops, *filter(None, plan.orders.via)]:
        if stop not in names:
            raise RuleError("stops", "One of the ports in these orders is no longer on the chart.")
        if stop == plan.home and stop in stops:
            raise RuleError(
                "stops",
                f"{names[stop]} is her home port, so it cannot be a stop. "
                "She sails home by herself after the last one.",
            )
        if not (world.chart.joins(plan.home, stop) and world.chart.joins(stop, plan.home)):
            way = {"water": "route", "road": "road"}.get(travels, f"{travels} route")
            raise RuleError("stops", f"No {way} leads to {names[stop]} and back.")
    for stop, following in pairwise(stops):
        if stop == following:
            raise RuleError("stops", f"{names[stop]} is named twice in a row.")


def _check_ways(world: World[Terms], plan: Plan[Orders]) -> None:
    names, calls = world.chart.names, [plan.home, *plan.orders.stops, plan.home]
    for (port, goal), via in zip(pairwise(calls), plan.orders.via, strict=False):
        if via and not world.chart.joins(port, goal, via):
            raise RuleError(
                "stops",
                f"From {names[port]} to {names[goal]} by way of {names[via]}, she would double "
                "back. Name a port on another way there.",
            )


def next_port(
    world: World[Terms], orders: Orders, home: int, *, port: int, stop: int, days_out: int
) -> int:
    """D3, D10: the stop numbered `stop`, if there is one and time allows; otherwise home."""
    if stop == len(orders.stops):
        return home
    wanted = orders.stops[stop]
    if orders.max_weeks is None:
        return wanted
    fits = days_out + _days_to_call(world, orders, port, stop, home) <= orders.max_weeks * WEEK
    return wanted if fits else home


def _days_to_call(world: World[Terms], orders: Orders, port: int, stop: int, home: int) -> int:
    there = passage_to(world, orders, port, orders.stops[stop], stop)
    back = passage_to(world, orders, orders.stops[stop], home, stop + 1)
    return there.days + back.days + world.terms.delay_die * WEEK


def describe(world: World[Terms], plan: Plan[Orders]) -> Summary:
    orders = plan.orders
    names = world.chart.names
    *calls, home = (
        name + (f" by way of {names[via]}" if via else "")
        for name, via in zip_longest([*map(names.__getitem__, orders.stops), "home"], orders.via)
    )
    sentences = [
        f"To {', '.join(calls)} and {home}, with {plan.hulls[0].cargo + orders.cargo:,} in cargo."
    ]
    if orders.min_margin is not None:
        sentences.append(f"Sell for a margin of {orders.min_margin.normalize():f}% or better.")
    if orders.keep_unsold:
        sentences.append("Keep what misses it at home.")
    if orders.rebuy:
        sentences.append(f"Buy up to {orders.rebuy:,} after each sale.")
    if orders.max_weeks:
        sentences.append(f"Be back within {orders.max_weeks} weeks.")
    return Summary(plan.hulls[0].name, " ".join(sentences))


def again(plan: Plan[Orders]) -> Orders:
    """She buys what fits beside any cargo that she has kept."""
    (hull,) = plan.hulls
    room = max(hull.traits["capacity"] - hull.cargo, 0)
    return plan.orders.model_copy(update={"cargo": min(plan.orders.cargo, room)})
