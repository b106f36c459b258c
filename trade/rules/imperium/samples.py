"""Likely orders, by which a GM can judge a change of the rules."""

from collections.abc import Iterator
from typing import get_args

from trade.rules.contract import Hull, Plan, World
from trade.rules.imperium.areas import is_area
from trade.rules.imperium.orders import Load, Orders, area_of, most_carried, trouble_in
from trade.rules.imperium.terms import GoodsName, Terms


def samples(
    world: World[Terms], hull: Hull, home: int, day: int
) -> Iterator[tuple[str, Plan[Orders]]]:
    """One full ship: bulk to the nearest area, luxuries to the furthest, and standard between."""
    areas = [port for port in world.chart.names if is_area(world.conditions.get(port, {}))]
    areas = [port for port in areas if not trouble_in(world, port, day)]
    areas.sort(key=lambda port: area_of(world, port).distance)
    chosen = areas[:1] + areas[len(areas) // 2 :][:1] + areas[-1:]
    for goods, area in zip(get_args(GoodsName), chosen, strict=False):
        load = Load(hull=hull.id, invest=most_carried(world.terms, hull.price, goods))
        label = f"{goods.capitalize()} goods to {world.chart.names[area]}"
        orders = Orders(goods=goods, carrier="own", ships=[load], area=area)
        yield label, Plan(orders, [hull], home, day)
        if goods == "standard":
            hired = orders.model_copy(update={"carrier": "hired"})
            yield f"{label}, hired", Plan(hired, [], home, day)
