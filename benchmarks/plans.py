"""The orders that a benchmark's players give, under each rule system."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from campaign.models import Port
from ships.models import Ship
from trade.rules.contract import Strict
from trade.rules.dragon import orders as dragon
from trade.rules.imperium import orders as imperium


def sailing_orders(random: Random, ports: Sequence[Port], ships: Sequence[Ship]) -> Strict:
    """One to three stops within three weeks of home; half re-buy, and a third set a margin."""
    home = next(port for port in ports if port.pk == ships[0].port_id)
    near = [port.pk for port in ports if 0 < abs(port.position - home.position) <= 3]
    return dragon.Orders.model_validate(
        {
            "stops": random.sample(near, random.randint(1, 3)),
            "cargo": random.randrange(5_000, 10_001, 500),
            "rebuy": random.choice([0, 10_000]),
            "min_margin": random.choice([None, None, 5]),
        }
    )


def fleet_orders(random: Random, ports: Sequence[Port], ships: Sequence[Ship]) -> Strict:
    loads = [
        imperium.Load(hull=ship.pk, invest=random.randrange(500, 1_001, 100)) for ship in ships
    ]
    return imperium.Orders(
        area=random.choice(ports[1:]).pk, goods="standard", carrier="own", ships=loads
    )


class Habit(NamedTuple):
    ships: int  # in each venture
    longest_weeks: int
    orders: Callable[[Random, Sequence[Port], Sequence[Ship]], Strict]


HABITS = {"dragon": Habit(1, 52, sailing_orders), "imperium": Habit(5, 5, fleet_orders)}
