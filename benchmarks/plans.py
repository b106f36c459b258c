"""The orders that a benchmark's players give, under each rule system."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from benchmarks.economy import mercator_world, sensible_crew
from campaign.models import Port
from ships.models import Ship
from trade.rules.dragon import orders as dragon
from trade.rules.imperium import orders as imperium
from trade.rules.mercator import orders as mercator
from trade.rules.tables import Strict

_MERCATOR = mercator_world()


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


def set_voyage(random: Random, ports: Sequence[Port], ships: Sequence[Ship]) -> Strict:
    """Two legs out and back."""
    numbered = {port.position + 1: port.pk for port in ports}
    way = [next(number for number, pk in numbered.items() if pk == ships[0].port_id)]
    for _ in range(2):
        way.append(random.choice(_MERCATOR.chart.neighbours(way[-1])))
    stops = [numbered[number] for number in way[1:] + way[-2::-1]]
    return mercator.Orders(aboard=False, stops=stops, capital=2_000)


class Habit(NamedTuple):
    ships: int  # in each venture
    longest_weeks: int
    orders: Callable[[Random, Sequence[Port], Sequence[Ship]], Strict]
    ship_type: str = "Small"
    details: dict[str, Any] = {}


HABITS = {
    "dragon": Habit(1, 52, sailing_orders),
    "imperium": Habit(5, 5, fleet_orders),
    "mercator": Habit(
        1, 26, set_voyage, "Sailing", {"crew": sensible_crew(12).model_dump(exclude_defaults=True)}
    ),
}
