"""Whether Mercator's house tables reward a sensible trader, and whether two ports make a pump."""

from collections.abc import Iterator
from random import Random
from statistics import fmean, median
from typing import Any

from campaign.worlds import ready_world
from trade.rules.chart import Chart
from trade.rules.contract import Hull, Plan, World
from trade.rules.dice import Dice
from trade.rules.mercator import goods, voyage
from trade.rules.mercator.arms import Kit
from trade.rules.mercator.crew import Crew, Hands
from trade.rules.mercator.orders import Orders, ration_float, vessel_for
from trade.rules.mercator.ports import PORTS
from trade.rules.mercator.system import HULLS
from trade.rules.mercator.terms import Size, Terms
from trade.rules.playing import play_out

LEGS_OUT = 2
TRADERS: dict[str, tuple[str, Size]] = {
    "coastal trader": ("Coastal trader", "medium"),
    "sailing ship": ("Sailing ship", "medium"),
    "sailing ship, in the guild": ("Sailing ship", "large"),
}


def measure(voyages: int) -> dict[str, Any]:
    world = mercator_world()
    gains = sorted(_round_trip_gains(world))
    return {name: _trade(world, *trader, voyages) for name, trader in TRADERS.items()} | {
        "speculation, a round trip": {
            "pairs": len(gains),
            "median": median(gain for gain, _ in gains),
            "best": gains[-1][0],
        },
        "best pair": gains[-1][1],
    }


def mercator_world() -> World[Terms]:
    ready = ready_world("ports").map
    ids = {place.name: number for number, place in enumerate(ready.places, 1)}
    routes = [(ids[each.origin], ids[each.destination], each.days) for each in ready.routes]
    chart = Chart({number: name for name, number in ids.items()}, routes)
    return World(Terms(), chart, conditions={number: PORTS[name] for name, number in ids.items()})


def sensible_crew(deck_hands: int) -> Crew:
    """Good officers, a mercator, and three guards."""
    hands = [
        Hands(post="captain", skill=2),
        Hands(post="helmsman", skill=2),
        Hands(post="mate"),
        Hands(post="mercator"),
    ]
    hands += [Hands(post="sailor", count=deck_hands - 3), Hands(post="guard", count=3)]
    return Crew(hands=hands, guards_kit=Kit(weapon="spear", armour="leather", shield=True))


def _trade(world: World[Terms], kind: str, size: Size, voyages: int) -> dict[str, float]:
    """He stays ashore in a major port, and sends her two legs out, at random, and back."""
    random, ship = Random(0), HULLS[kind]
    hull = Hull(1, kind, ship.price, ship.traits, 0, {"crew": sensible_crew(ship.traits["crew"])})
    homes = [port for port, facts in world.conditions.items() if facts["class"] == "major"]
    profits, days, lost = [], 0, 0
    for _ in range(voyages):
        way = [random.choice(homes)]
        for _ in range(LEGS_OUT):
            way.append(random.choice(world.chart.neighbours(way[-1])))
        orders = Orders(aboard=False, stops=way[1:] + way[-2::-1], size=size, capital=2_000)
        plan = Plan(orders, [hull], way[0], 0)
        played = play_out(
            voyage.begin, voyage.advance, world, plan, Dice(random.randbytes(16), 0, {})
        )
        is_lost = played.ending["port"] is None
        outlay = orders.capital + ration_float(world.terms, orders, vessel_for(plan))
        profits.append(played.cash - outlay - ship.price * is_lost)
        days, lost = days + played.ending["news_day"], lost + is_lost
    return {
        "lost": lost / voyages,
        "gaining": sum(profit > 0 for profit in profits) / voyages,
        "mean_profit": fmean(profits),
        "yearly_on_her_price": sum(profits) / days * 365 / ship.price,
    }


def _round_trip_gains(world: World[Terms]) -> Iterator[tuple[float, str]]:
    chart = world.chart
    for one in chart.names:
        for other in (port for port in chart.neighbours(one) if port > one):
            gain = best_gain(world, one, other) + best_gain(world, other, one)
            yield gain, f"{chart.names[one]} and {chart.names[other]}"


def best_gain(world: World[Terms], origin: int, destination: int) -> float:
    """The exact mean gain on goods in one leg, with perfect play, a bottomless purse and hold."""
    here, there = world.conditions[origin], world.conditions[destination]
    terms, gains = world.terms, []
    brokers = range(terms.trade[there["class"]].best_broker + 1)
    for name in terms.market(here["province"]).supplies:
        price = terms.base_prices[name]
        wares = goods.Wares(name, 7 * terms.lot_value // price, 100, price)  # twice the mean lot
        sale = max(goods.mean_sale(terms, wares, there["province"], broker) for broker in brokers)
        costs = (
            (wares.base * goods.price_percent(terms, roll + terms.at_source) / 100, chance)
            for roll, chance in goods.TWO_DICE.items()
        )
        gains.append(sum(max(sale - cost, 0) * chance for cost, chance in costs) / 2)
    return terms.trade[here["class"]].wares * fmean(gains)
