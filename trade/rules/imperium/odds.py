"""The odds of a venture. Ships share the fleet's rolls, so each way that those fall is a case."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import gcd
from typing import NamedTuple

from trade.rules.contract import Plan, World
from trade.rules.imperium.areas import Area, is_area
from trade.rules.imperium.chances import Factors, Prospects, prospects, shown
from trade.rules.imperium.orders import Consignment, Laden, Orders, area_of, fleet_of, trouble_in
from trade.rules.imperium.terms import Terms
from trade.rules.money import times
from trade.rules.quote import Quote, Working, spread_of

MOST_SUMS = 1_500_000  # sums × ships. In a hurry, loads are rounded so as to keep within it.


class Case(NamedTuple):
    """Neither check sinks the whole fleet. Within a case, ships' fates are independent."""

    chance: float
    arrives: float
    afloat: float


class Outlook(NamedTuple):
    """What can be said of a venture without listing its outcomes."""

    port: int
    area: Area
    trouble: str
    prospects: Prospects
    arrives: float  # any one ship, with her cargo
    ship_lost: float
    p_lost: float
    mean_profit: float  # before the profit is rounded to a coin
    mean_hulls_lost: float

    @property
    def mean_profit_with_hulls(self) -> float:
        return self.mean_profit - self.mean_hulls_lost


def cases(terms: Terms, hazard: Fraction, pirates: Fraction) -> list[Case]:
    """I9: a chance of 37.5% fails on 1 to 37."""
    all_safe = (101 - terms.all_safe_from) / 100
    ship_by_ship = (terms.all_safe_from - terms.all_lost_up_to - 1) / 100
    checks = [[(all_safe, 0.0), (ship_by_ship, int(chance) / 100)] for chance in (hazard, pirates)]
    return [
        Case(first * second, (1 - storm) * (1 - attack), (1 - storm / 2) * (1 - attack / 2))
        for (first, storm), (second, attack) in product(*checks)
    ]


def compare(world: World[Terms], plan: Plan[Consignment]) -> list[Outlook]:
    """One consignment's outlook in every area."""
    fleet = fleet_of(world, plan)
    ports = [port for port in world.chart.names if is_area(world.conditions.get(port, {}))]
    return [_outlook(world, plan, fleet, port) for port in ports]


def _outlook(
    world: World[Terms], plan: Plan[Orders] | Plan[Consignment], fleet: Sequence[Laden], port: int
) -> Outlook:
    area, invested = area_of(world, port), plan.orders.invested
    found = prospects(world, area, plan.orders, plan.home, plan.day)
    falls = cases(world.terms, found.hazard, found.pirates)
    arrives = sum(case.chance * case.arrives for case in falls)
    ship_lost = 1 - sum(case.chance * case.afloat for case in falls)
    return Outlook(
        port,
        area,
        trouble_in(world, port, plan.day),
        found,
        arrives,
        ship_lost,
        p_lost=1 - sum(case.chance * (1 - (1 - case.afloat) ** len(fleet)) for case in falls),
        mean_profit=arrives * invested * float(1 + found.rate) - invested,
        mean_hulls_lost=ship_lost * sum(ship.price for ship in fleet if ship.ship is not None),
    )


def quote(world: World[Terms], plan: Plan[Orders], *, hurry: bool = True) -> Quote:
    fleet, invested = fleet_of(world, plan), plan.orders.invested
    outlook = _outlook(world, plan, fleet, plan.orders.area)
    found, loads = outlook.prospects, [ship.invest for ship in fleet]
    exact_grain = gcd(*loads)
    too_many = hurry and invested // exact_grain * len(loads) > MOST_SUMS
    grain = invested * len(loads) // MOST_SUMS * 10 if too_many else exact_grain

    profits: dict[int, float] = defaultdict(float)
    sums = _arriving(
        [round(load / grain) for load in loads], cases(world.terms, found.hazard, found.pirates)
    )
    for grains, chance in enumerate(sums):
        if chance and grains:
            profits[grains * grain + times(grains * grain, found.rate) - invested] = chance
    mean_cash = sum((profit + invested) * chance for profit, chance in profits.items())
    if too_many:
        mean_cash = outlook.mean_profit + invested
    profits[-invested] = max(1 - sum(profits.values()) - outlook.p_lost, 0)  # home, but empty
    home = world.reckoning.month_after(plan.day)
    return Quote(
        p_lost=outlook.p_lost,
        p_gain=sum(chance for profit, chance in profits.items() if profit > 0),
        mean_cash=mean_cash,
        mean_profit=mean_cash - invested,
        mean_profit_with_hulls=mean_cash - invested - outlook.mean_hulls_lost,
        spread=spread_of(profits),
        earliest=home,
        latest=home,
        exact=not too_many,
        workings=_workings(outlook, invested),
    )


def _arriving(loads: list[int], falls: list[Case]) -> list[float]:
    """The chance that the loads which arrive make each sum."""
    total = [0.0] * (sum(loads) + 1)
    for case in falls:
        sums, arrives, fails = [case.chance], case.arrives, 1 - case.arrives
        for load in sorted(loads):
            gap = [0.0] * load
            sums = [a * fails + b * arrives for a, b in zip(sums + gap, gap + sums, strict=True)]
        total = [a + b for a, b in zip(total, sums, strict=True)]
    return total


def _workings(outlook: Outlook, invested: int) -> list[Working]:
    def lines(factors: Factors, unit: str) -> list[tuple[str, str]]:
        (label, first), *rest = factors
        return [
            (label, shown(first) + unit),
            *((label, f"× {shown(each)}") for label, each in rest),
        ]

    found = outlook.prospects
    profit = [("Invested", Fraction(invested)), *found.profit_factors]
    fates = [
        ("Each ship: arrives with her cargo", outlook.arrives),
        ("Each ship: loses only her cargo", 1 - outlook.arrives - outlook.ship_lost),
    ]
    return [
        Working("Hazard chance", lines(found.hazard_factors, "%"), f"{shown(found.hazard)}%"),
        Working("Pirate chance", lines(found.pirate_factors, "%"), f"{shown(found.pirates)}%"),
        Working("Profit if all arrives", lines(profit, ""), f"{times(invested, found.rate):,}"),
        Working(
            "Each ship: is lost",
            [(label, f"{max(chance, 0):.1%}") for label, chance in fates],
            f"{outlook.ship_lost:.1%}",
        ),
    ]
