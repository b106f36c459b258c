"""A venture's orders (I1), and what makes them unlawful."""

from typing import Literal, NamedTuple

from pydantic import Field

from trade.rules.contract import Hull, Plan, RuleError, Summary, World
from trade.rules.imperium.areas import Area, is_area
from trade.rules.imperium.terms import GoodsName, Terms
from trade.rules.money import percent_of
from trade.rules.tables import Strict

MOST_SHIPS, MOST_HIRED = 50, 20


class Load(Strict):
    hull: int  # one of the investor's ships, or with a hired carrier, a type of ship
    invest: int = Field(gt=0)


class Consignment(Strict):
    """Orders, but for where they go."""

    goods: GoodsName
    carrier: Literal["own", "hired"]
    ships: list[Load] = Field(min_length=1, max_length=MOST_SHIPS)

    @property
    def invested(self) -> int:
        return sum(load.invest for load in self.ships)


class Orders(Consignment):
    area: int


class Laden(NamedTuple):
    ship: int | None  # None if she is hired
    name: str
    price: int
    invest: int


def most_carried(terms: Terms, price: int, goods: GoodsName) -> int:
    """I2."""
    return max(int(price * terms.goods[goods].room), 1)


def fleet_of(world: World[Terms], plan: Plan[Orders] | Plan[Consignment]) -> list[Laden]:
    """The ships in their order, each within her limit."""
    orders, own = plan.orders, {hull.id: hull for hull in plan.hulls}
    fleet = []
    for number, load in enumerate(orders.ships, 1):
        if orders.carrier == "own":
            ship = Laden(load.hull, own[load.hull].name, own[load.hull].price, load.invest)
        else:
            kind = world.hull_types[load.hull]
            if not kind.is_for_sale:
                raise RuleError("ships", f"No {kind.name.lower()} is to be hired any more.")
            ship = Laden(None, f"Hired {kind.name.lower()} {number}", kind.price, load.invest)
        if ship.invest > (most := most_carried(world.terms, ship.price, orders.goods)):
            raise RuleError(
                "ships",
                f"{ship.name} carries at most {most:,} in {orders.goods} goods, "
                f"not {ship.invest:,} (rule I2).",
            )
        fleet.append(ship)
    return fleet


def area_of(world: World[Terms], port: int) -> Area:
    facts = world.conditions.get(port, {})
    if port not in world.chart.names or not is_area(facts):
        raise RuleError("area", "That is no area to trade with.")
    return Area.model_validate(facts)


def trouble_in(world: World[Terms], port: int, day: int) -> str:
    """Why an area takes no trade on that day, if it takes none."""
    return area_of(world, port).trouble or ("closed" if world.harbours.spell(port, day) else "")


def check(world: World[Terms], plan: Plan[Orders]) -> int:
    fleet_of(world, plan)
    if trouble := trouble_in(world, plan.orders.area, plan.day):
        name = world.chart.names[plan.orders.area]
        raise RuleError("area", f"{name} is {trouble}, and takes no trade (rule I6).")
    return plan.orders.invested


def describe(world: World[Terms], plan: Plan[Orders]) -> Summary:
    orders, area = plan.orders, world.chart.names[plan.orders.area]
    ships = ", ".join(f"{ship.name} ({ship.invest:,})" for ship in fleet_of(world, plan))
    return Summary(
        f"{orders.goods.capitalize()} goods for {area}",
        f"{orders.invested:,} in {orders.goods} goods to {area}, in {ships}.",
    )


def sale_price(world: World[Terms], hull: Hull, day: int, last_traded: int | None) -> int:
    """I3."""
    month = world.reckoning.month_of(day)
    if last_traded is not None and last_traded >= month.days.start:
        raise RuleError(
            "ship", f"{hull.name} has traded in {month.name}, and cannot be sold in it (rule I3)."
        )
    return percent_of(hull.price, world.terms.seas[month.sailing].sale_percent)
