"""A Mercator rehearsal: legs whose loads are given, with no encounters and no trade goods."""

from typing import Annotated, Any, Literal

from pydantic import Field

from trade.rehearsal.script import AnyCase, Script, ScriptError, Whole
from trade.rules.chart import Chart
from trade.rules.contract import WEEK, Hull, Plan, World
from trade.rules.mercator.books import totals
from trade.rules.mercator.crew import MOST_IN_A_POST, Crew, Hands
from trade.rules.mercator.orders import MOST_LEGS, Booked, Orders
from trade.rules.mercator.terms import PostName, Terms
from trade.rules.playing import Played
from trade.rules.tables import Strict

Count = Annotated[Whole, Field(ge=0)]


class ScriptShip(Strict):
    strength: Whole = Field(ge=1, le=100)
    galley: bool = False
    navigator: Whole = Field(0, ge=0, le=15)
    pilot: Whole = Field(0, ge=0, le=15)
    crew: dict[PostName, Annotated[Count, Field(le=MOST_IN_A_POST)]]


class ScriptLeg(Strict):
    deck: Count = 0
    cabin: Count = 0
    tons: Count = 0


class ScriptOrders(Strict):
    owner_aboard: bool
    legs: list[ScriptLeg] = Field(min_length=1, max_length=MOST_LEGS)


class ScriptDice(Strict):
    navigation: list[Whole] = []
    hazard: list[Whole] = []
    helm: list[Whole] = []
    damage: list[Whole] = []
    wreck: list[Whole] = []
    news: list[Whole] = []


class Expected(Strict):
    outcome: Annotated[Literal["returned", "lost"], AnyCase] | None = None
    weeks: Whole | None = None
    strength: Whole | None = None
    takings: Whole | None = None
    running_costs: Whole | None = None
    cash: Whole | None = None


class MercatorScript(Script):
    ship: ScriptShip
    orders: ScriptOrders
    dice: ScriptDice = ScriptDice()
    expect: Expected = Expected()

    def setting(self) -> tuple[World[Terms], Plan[Orders]]:
        ship, legs = self.ship, self.orders.legs
        if not (ship.crew.get("captain") and ship.crew.get("helmsman")):
            raise ScriptError("ship.crew: she needs a captain and a helmsman.")
        skills = {"captain": ship.navigator, "helmsman": ship.pilot}
        hands = [
            Hands(post=post, count=count, skill=skills.get(post, 1), wage=Terms().wages[post].wage)
            for post, count in ship.crew.items()
            if count
        ]
        traits = {"strength": ship.strength, "unloads_herself": int(ship.galley)}
        hull = Hull(1, "The ship", 0, traits, 0, {"crew": Crew(hands=hands)})
        home, *stops = ports = range(1, len(legs) + 2)
        orders = Orders(
            aboard=self.orders.owner_aboard,
            stops=stops,
            booked=[Booked(**dict(leg)) for leg in legs],
        )
        return World(Terms(), Chart({port: f"Port {port}" for port in ports}, [])), Plan(
            orders, [hull], home, day=0
        )

    def result(self, played: Played) -> dict[str, Any]:
        voyage, is_home = played.state, bool(played.ending["port"])
        takings, costs = totals(voyage)
        accounts = {
            "takings": takings,
            "running_costs": costs,
            "cash": played.cash - voyage.rations,
        }
        return {
            "outcome": "returned" if is_home else "lost",
            "weeks": played.ending["news_day"] // WEEK,
            "strength": voyage.strength,
            **(accounts if is_home else {}),
        }
