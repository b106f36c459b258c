"""The two chances and the rate of profit, each as the product of its factors."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from trade.rules.contract import World
from trade.rules.imperium.areas import Area, corn_factor
from trade.rules.imperium.orders import Consignment
from trade.rules.imperium.terms import Terms

Factors = list[tuple[str, Fraction]]


class Prospects(NamedTuple):
    hazard_factors: Factors
    pirate_factors: Factors
    profit_factors: Factors

    @property
    def hazard(self) -> Fraction:
        """In percent."""
        return min(_product(self.hazard_factors), Fraction(100))

    @property
    def pirates(self) -> Fraction:
        return min(_product(self.pirate_factors), Fraction(100))

    @property
    def rate(self) -> Fraction:
        """The investor's profit on each coin that arrives."""
        return _product(self.profit_factors)


def prospects(
    world: World[Terms], area: Area, orders: Consignment, home: int, day: int
) -> Prospects:
    terms, month = world.terms, world.reckoning.month_of(day)
    hazard = [  # I7
        (
            f"Distance {area.distance} × {terms.hazard_a_point}%",
            Fraction(area.distance) * terms.hazard_a_point,
        ),
        (f"Sailing in {month.name}", Fraction(terms.seas[month.sailing].hazard_factor)),
    ]
    profit = [  # I5
        ("Trade modifier", Fraction(area.trade_modifier)),
        ("Distance rating", Fraction(area.distance)),
        ("Control modifier", area.control(terms)),
    ]
    corn = corn_factor(world.conditions.get(home, {}), world.reckoning, day)
    if orders.goods == "bulk" and corn != 1:  # I10
        profit.append(("Last month's corn rebellion", corn))
    if orders.carrier == "hired":
        share = Fraction(100 - terms.carrier_percent, 100)
        profit.append(("Your share, with a hired carrier", share))
    return Prospects(hazard, _pirate_factors(world.terms, area, orders), profit)


def _pirate_factors(terms: Terms, area: Area, orders: Consignment) -> Factors:
    """I8."""
    factors = [
        (f"{orders.goods.capitalize()} goods", Fraction(terms.goods[orders.goods].pirate_chance)),
        (f"A {area.posture} area", Fraction(terms.postures[area.posture].factor)),
    ]
    if area.legions:
        factors.append(
            (
                f"{area.legions} legion{'s' * (area.legions > 1)}",
                Fraction(terms.legion_factor) ** area.legions,
            )
        )
    if area.sway == "all Roman":
        needed = int(terms.patrols_a_point * area.distance)
        patrols = f"{area.patrol_ships} warships on patrol, of {needed} needed"
        factors.append(
            (patrols, Fraction(terms.patrol_factor if area.patrol_ships >= needed else 1))
        )
    if area.war_on_route:
        factors.append(("The route passes a war", Fraction(4 if terms.war_quadruples else 3)))
    return factors


def _product(factors: Factors) -> Fraction:
    return prod((value for _, value in factors), start=Fraction(1))


def shown(value: Fraction) -> str:
    return f"{float(value):,.6g}"
