"""Orders for a voyage (M1), and what makes them unlawful."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import Field

from trade.rules.contract import Hull, Plan, RuleError, Summary, World
from trade.rules.mercator.crew import Crew, check_manned, check_ranks, usual_crew
from trade.rules.mercator.terms import Size, Terms
from trade.rules.money import percent_of
from trade.rules.tables import Strict

MOST_LEGS = 30
SPARE_WEEKS, WEEKS_ABOARD = 4, 12  # house: rations beyond the plan, or for a voyage with none

# House: the ship in which a merchant without one sends his goods.
CARRIER = {"cabins": 0, "deck_places": 0, "tons": 250, "crew": 12, "rowers": 0, "strength": 5}


class Booked(Strict):
    """What a rehearsal says was taken on for a leg."""

    deck: int = Field(default=0, ge=0)
    cabin: int = Field(default=0, ge=0)
    tons: int = Field(default=0, ge=0)


class Orders(Strict):
    aboard: bool  # he decides in each port, and the stops may be left empty
    stops: list[int] = Field(default=[], max_length=MOST_LEGS)
    named: list[int] = []  # those of the stops that he asked for; the rest are on the way
    size: Size = "medium"
    capital: int = Field(default=0, ge=0)
    buy_up_to: int = Field(default=90, ge=0)  # percent of the base price
    sell_from: int = Field(default=110, ge=0)
    booked: list[Booked] = []


class Vessel(NamedTuple):
    id: int | None  # None if she is another man's
    name: str
    traits: dict[str, int]
    crew: Crew
    strength: int


def vessel_of(hull: Hull) -> Vessel:
    crew = Crew.model_validate(hull.details.get("crew", {}))
    strength = min(hull.details.get("strength", hull.traits["strength"]), hull.traits["strength"])
    return Vessel(hull.id, hull.name, dict(hull.traits), crew, strength)


def vessel_for(plan: Plan[Orders]) -> Vessel:
    if plan.hulls:
        return vessel_of(plan.hulls[0])
    return Vessel(
        None, "Goods in another's ship", CARRIER, usual_crew(CARRIER), CARRIER["strength"]
    )


def ration_float(terms: Terms, orders: Orders, vessel: Vessel) -> int:
    """M6."""
    weeks = 2 * len(orders.stops) + SPARE_WEEKS if orders.stops else WEEKS_ABOARD
    return vessel.crew.count() * weeks * terms.ration if vessel.id else 0


def route_of(world: World[Terms], start: int, named: Sequence[int], home: int) -> list[int]:
    """She calls at each port on the quickest way between those that he names, and ends at home."""
    legs = list(pairwise([start, *named, home]))
    if not all(world.chart.joins(*leg) for leg in legs):
        raise RuleError("stops", "No way by water joins those ports and your home.")
    route = [port for leg in legs for port in world.chart.passage(*leg).ports[1:]]
    if not 1 <= len(route) <= MOST_LEGS:
        raise RuleError(
            "stops", f"That is more than {MOST_LEGS} legs." if route else "Name a port to call at."
        )
    return route


def check_guild(size: Size, owner: dict[str, Any]) -> None:
    if size == "large" and not owner.get("guild"):
        raise RuleError("size", "Large contracts go only to members of a merchant guild (rule M9).")


def check(world: World[Terms], plan: Plan[Orders]) -> int:
    orders, vessel = plan.orders, vessel_for(plan)
    if not orders.booked:
        if plan.home not in world.chart.names:
            raise RuleError("stops", "She lies in a port that is not on the chart. Ask the GM.")
        check_ranks(world.terms, vessel.crew)
        check_manned(vessel.crew, vessel.name, vessel.traits)
        check_guild(orders.size, dict(plan.owner.details))
        if orders.aboard:
            _check_aboard(plan, vessel)
        else:
            _check_set_voyage(world, plan, vessel)
    return orders.capital + ration_float(world.terms, orders, vessel)


def _check_aboard(plan: Plan[Orders], vessel: Vessel) -> None:
    if vessel.id is None or plan.owner.aboard != vessel.id:
        raise RuleError(
            "aboard", f"You are not aboard {vessel.name}. Ask the GM to put you aboard."
        )


def _check_set_voyage(world: World[Terms], plan: Plan[Orders], vessel: Vessel) -> None:
    orders, names = plan.orders, world.chart.names
    if not names.keys() >= set(orders.stops):
        raise RuleError("stops", "One of the ports in these orders is no longer on the chart.")
    if orders.stops[-1:] != [plan.owner.home]:
        raise RuleError("stops", "An absent owner's voyage ends at his home port (rule M12).")
    for port, stop in pairwise([plan.home, *orders.stops]):
        if stop not in world.chart.neighbours(port):
            raise RuleError("stops", f"No leg runs from {names[port]} to {names[stop]} (rule M1).")
    if vessel.id is None and not orders.capital:
        raise RuleError("capital", "Give your agent something to buy goods with.")
    if vessel.id and orders.capital and not vessel.crew.count("mercator"):
        raise RuleError("capital", "To trade in your absence, she needs a mercator (rule M11).")


def describe(world: World[Terms], plan: Plan[Orders]) -> Summary:
    orders, vessel = plan.orders, vessel_for(plan)
    if orders.aboard:
        sentences = [f"With her owner aboard, and {orders.capital:,} in her chest."]
    else:
        sentences = [f"To {', '.join(world.chart.names[stop] for stop in orders.stops)}."]
        if orders.capital:
            sentences.append(
                f"Trade with {orders.capital:,}, buying at up to {orders.buy_up_to}% "
                f"and selling from {orders.sell_from}%."
            )
    if vessel.id:
        sentences.append(f"Seek {orders.size} consignments. {vessel.crew.count()} hands.")
    return Summary(vessel.name, " ".join(sentences))


def sale_price(world: World[Terms], hull: Hull, day: int, last_traded: int | None) -> int:
    """House: a share of her price, less as she is damaged. A chartered ship is handed back."""
    whole = percent_of(hull.price, hull.traits["resale_percent"])
    return whole * vessel_of(hull).strength // hull.traits["strength"]
