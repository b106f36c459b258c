"""Likely orders, by which a GM can judge a change of the rules."""

from collections.abc import Iterator

from trade.rules.contract import Hull, Plan, World
from trade.rules.dragon.orders import Orders
from trade.rules.dragon.terms import Terms, as_travelled


def samples(
    world: World[Terms], hull: Hull, home: int, day: int
) -> Iterator[tuple[str, Plan[Orders]]]:
    """A full load to the nearest port, a middling one and the furthest, and home empty."""
    chart = as_travelled(world, hull.travels).chart
    ports = list(chart.days_from(home))[1:]
    for port in dict.fromkeys(ports[:1] + ports[len(ports) // 2 :][:1] + ports[-1:]):
        orders = Orders.model_validate({"stops": [port], "cargo": hull.traits["capacity"]})
        yield f"Full, to {chart.names[port]}", Plan(orders, [hull], home, day)
