"""The two chances and the rate of profit, each as the product of its factors."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from trade.rules.contract import World
from trade.rules.imperium.areas import Area, corn_factor
from trade.rules.imperium.orders import Consignment
from trade.rules.imperium.terms import GOODS, HAZARD_FACTOR, POSTURE_FACTOR, Terms

Factors = list[tuple[str, Fraction]]
HALF = Fraction(1, 2)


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
    month = world.reckoning.month_of(day)
    hazard = [  # I7
        (f"Distance {area.distance} × 10%", Fraction(area.distance) * 10),
        (f"Sailing in {month.name}", HAZARD_FACTOR[month.sailing]),
    ]
    profit = [  # I5
        ("Trade modifier", Fraction(area.trade_modifier)),
        ("Distance rating", Fraction(area.distance)),
        ("Control modifier", area.control),
    ]
    corn = corn_factor(world.conditions.get(home, {}), world.reckoning, day)
    if orders.goods == "bulk" and corn != 1:  # I10
        profit.append(("Last month's corn rebellion", corn))
    if orders.carrier == "hired":
        profit.append(("Your half, with a hired carrier", HALF))
    return Prospects(hazard, _pirate_factors(world.terms, area, orders), profit)


def _pirate_factors(terms: Terms, area: Area, orders: Consignment) -> Factors:
    """I8."""
    factors = [
        (f"{orders.goods.capitalize()} goods", Fraction(GOODS[orders.goods].pirate_chance)),
        (f"A {area.posture} area", POSTURE_FACTOR[area.posture]),
    ]
    if area.legions:
        factors.append((f"{area.legions} legion{'s' * (area.legions > 1)}", HALF**area.legions))
    if area.control == 1:
        patrols = f"{area.patrol_ships} warships on patrol, of {area.patrols_needed} needed"
        factors.append((patrols, HALF if area.patrol_ships >= area.patrols_needed else Fraction(1)))
    if area.war_on_route:
        factors.append(("The route passes a war", Fraction(4 if terms.war_quadruples else 3)))
    return factors


def _product(factors: Factors) -> Fraction:
    return prod((value for _, value in factors), start=Fraction(1))


def shown(value: Fraction) -> str:
    return f"{float(value):,.6g}"
