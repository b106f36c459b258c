"""The odds of Sea Trade orders, found by following every roll along every course."""

from collections import Counter, defaultdict
from math import inf
from random import Random
from typing import NamedTuple

from trade.rules.contract import Plan, World
from trade.rules.dice import Dice
from trade.rules.dragon.courses import Courses, Leg, TooManyCoursesError
from trade.rules.dragon.market import Market, count_past, purchase
from trade.rules.dragon.orders import Orders
from trade.rules.dragon.tables import LOST
from trade.rules.dragon.terms import Terms, as_travelled
from trade.rules.dragon.voyage import advance, begin
from trade.rules.playing import play_out
from trade.rules.quote import Quote, spread_of

# In a hurry, a quote follows this many holds exactly, over all its legs. Past that it follows a
# sample of them, shared among the legs, and is an estimate.
EXACT_HOLDS = 9_000
HOLDS_A_CARGO = 3  # pricing a cargo of a new size is as much work as following this many holds
SAMPLED_HOLDS = 1_200
LEAST_SAMPLE = 12
# Ice can make even the courses too many to list. Then whole voyages are simulated.
MOST_LOOKS = 8_000
SIMULATED_VOYAGES = 250

Hold = tuple[int, int, int]  # cargo, chest, and the count carried into the next roll
Holds = dict[Hold, float]


class _Outcomes(NamedTuple):
    lost: float
    home: Holds
    home_days: set[int]
    exact: bool


def quote(world: World[Terms], plan: Plan[Orders], *, hurry: bool = True) -> Quote:
    world = as_travelled(world, plan.hulls[0].travels)
    try:
        lost, home, home_days, exact = _counted(world, plan, hurry)
    except TooManyCoursesError:
        lost, home, home_days, exact = _simulated(world, plan)
    (hull,) = plan.hulls
    laid_out = hull.cargo + plan.orders.cargo
    profits: dict[int, float] = defaultdict(float)
    for (kept, chest, _), chance in home.items():
        profits[kept + chest - laid_out] += chance
    mean_profit = sum(profit * chance for profit, chance in profits.items()) - lost * laid_out
    return Quote(
        p_lost=lost,
        p_gain=sum(chance for profit, chance in profits.items() if profit > 0),
        mean_cash=sum(chest * chance for (_, chest, _), chance in home.items()),
        mean_profit=mean_profit,
        mean_profit_with_hulls=mean_profit - lost * hull.price,
        spread=spread_of(profits),
        earliest=min(home_days),
        latest=max(home_days),
        exact=exact,
    )


def _counted(world: World[Terms], plan: Plan[Orders], hurry: bool) -> _Outcomes:
    courses = Courses(world, plan, MOST_LOOKS if hurry else inf)
    fortunes = _Fortunes(world.terms, plan, courses.size if hurry else None)
    fortunes.follow(courses.first_legs, {(plan.hulls[0].cargo + plan.orders.cargo, 0, 0): 1.0})
    return _Outcomes(fortunes.lost, fortunes.home, courses.home_days, fortunes.exact)


def _simulated(world: World[Terms], plan: Plan[Orders]) -> _Outcomes:
    """Whole voyages, with dice and ice that come from the orders and not from the campaign."""
    random = Random(plan.orders.model_dump_json())
    voyages = [
        play_out(begin, advance, world, plan, Dice(random.randbytes(16), 0, {}))
        for _ in range(SIMULATED_VOYAGES)
    ]
    returned = [voyage for voyage in voyages if voyage.ending["port"]]
    home: Holds = defaultdict(float)
    for voyage in returned:
        home[voyage.ending["fates"][0]["cargo"], voyage.cash, 0] += 1 / len(voyages)
    days = {voyage.ending["news_day"] for voyage in returned or voyages}
    return _Outcomes(1 - len(returned) / len(voyages), home, days, exact=False)


class _Fortunes:
    """What a ship may have aboard, with its chance, carried from leg to leg."""

    def __init__(self, terms: Terms, plan: Plan[Orders], hurried_legs: int | None) -> None:
        traits = plan.hulls[0].traits
        self.abroad, self.at_home = (
            Market(terms, plan.orders, traits["capacity"], traits["pilot_fee"], at_home)
            for at_home in (False, True)
        )
        self.terms = terms
        self.hurried_legs = hurried_legs
        self.random = Random(plan.orders.model_dump_json())
        self.columns: dict[int, list[tuple[int | None, float]]] = {}
        self.followed = 0
        self.exact = True
        self.lost = 0.0
        self.home: Holds = defaultdict(float)

    def follow(self, legs: list[Leg], holds: Holds) -> None:
        for leg in legs:
            if leg.end == "shut":
                after = {
                    (cargo, chest, count_past(carried + leg.bypassed)): chance
                    for (cargo, chest, carried), chance in holds.items()
                }
            elif leg.end == "never left":
                after = holds
            else:
                after = self._arrive(leg, self._affordable(holds))
            if leg.onward:
                self.follow(leg.onward, after)
            else:
                for hold, chance in after.items():
                    self.home[hold] += chance * leg.chance

    def _arrive(self, leg: Leg, holds: Holds) -> Holds:
        market = self.at_home if leg.end == "home" else self.abroad
        fee, most_bought = market.pilot_fee, market.most_bought
        alike: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
        for (cargo, chest, carried), chance in holds.items():
            alike[cargo, carried + leg.bypassed].append((chest - fee, chance))

        after: Holds = defaultdict(float)
        for (cargo, count), chests in alike.items():
            lost, unsold, takings = self._results(market, cargo, count)
            for chest, chance in chests:
                self.lost += leg.chance * chance * lost
                if unsold:
                    after[cargo, chest, count_past(count)] += chance * unsold
                for taken, share in takings.items():
                    bought = purchase(most_bought, chest + taken)
                    after[bought, chest + taken - bought, 0] += chance * share
        return after

    def _results(
        self, market: Market, cargo: int, count: int
    ) -> tuple[float, float, dict[int, float]]:
        """The chances that she is lost, that she keeps her cargo, and of each sum after tax."""
        if not market.rolls_for(cargo):
            return 0.0, 0.0, {0: 1.0}
        if count not in self.columns:
            faces = Counter(self.terms.column(count))
            self.columns[count] = [(percent, times / 100) for percent, times in faces.items()]
        lost = unsold = 0.0
        takings: dict[int, float] = defaultdict(float)
        for percent, share in self.columns[count]:
            if percent is LOST:
                lost += share
                continue
            price, tax, accepted = market.offer(cargo, percent)
            if accepted or not cargo:
                takings[price - tax] += share
            else:
                unsold += share
        return lost, unsold, takings

    def _affordable(self, holds: Holds) -> Holds:
        self.followed += len(holds) + HOLDS_A_CARGO * len({cargo for cargo, _, _ in holds})
        if self.hurried_legs is None or self.followed <= EXACT_HOLDS:
            return holds
        size = max(SAMPLED_HOLDS // self.hurried_legs, LEAST_SAMPLE)
        if len(holds) <= size:
            return holds
        self.exact = False
        return self._sample(holds, size)

    def _sample(self, holds: Holds, size: int) -> Holds:
        """Draw at even steps from poorest to richest, which errs far less than drawing freely."""
        stride = sum(holds.values()) / size
        ahead = self.random.random() * stride
        sample: Holds = defaultdict(float)
        for hold in sorted(holds, key=lambda hold: (hold[2], hold[0] + hold[1])):
            ahead -= holds[hold]
            while ahead < 0:
                sample[hold] += stride
                ahead += stride
        return sample
