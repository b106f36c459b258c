"""Likely orders, by which a GM can judge a change of the rules."""

from collections.abc import Iterator

from trade.rules.contract import Hull, Owner, Plan, World
from trade.rules.mercator.crew import Crew, Hands, usual_crew
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.terms import Terms

CAPITAL = 2_000


def samples(
    world: World[Terms], hull: Hull, home: int, day: int
) -> Iterator[tuple[str, Plan[Orders]]]:
    """To a neighbour and back, with the least crew and a mercator."""
    crew = Crew(hands=[*usual_crew(hull.traits).hands, Hands(post="mercator")])
    crewed = hull._replace(details={"crew": crew})
    for port in world.chart.neighbours(home)[:1]:
        orders = Orders(aboard=False, stops=[port, home], capital=CAPITAL)
        label = f"To {world.chart.names[port]} and back, with {CAPITAL:,} for goods"
        yield label, Plan(orders, [crewed], home, day, Owner(home))
