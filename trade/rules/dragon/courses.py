"""Every course that orders can take, with its chance.

Delays, time limits and ice decide which ports a ship enters; her trading never does. So a quote
first works out the courses, without money, and then follows the money along them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from trade.rules.chart import Passage
from trade.rules.contract import WEEK, Plan, World
from trade.rules.dragon.orders import Orders, next_port, passage_to
from trade.rules.dragon.terms import Terms


class Seen(NamedTuple):
    """A port's ice lasts its month, so a second look must agree with the first."""

    port: int
    until: int
    shut: bool


Moment = tuple[int, frozenset[Seen]]
Moments = dict[Moment, float]


@dataclass(frozen=True)
class Leg:
    end: Literal["call", "shut", "home", "never left"]
    bypassed: int
    chance: float  # that her course runs this way from the start, if she is not lost
    onward: list["Leg"]


class TooManyCoursesError(Exception):
    pass


class Courses:
    def __init__(self, world: World[Terms], plan: Plan[Orders], most_looks: float) -> None:
        self.world, self.plan, self.looks_left = world, plan, most_looks
        self.home_days: set[int] = set()
        self.size = 0
        start = self._once_open(plan.home, {(plan.day, frozenset()): 1.0})
        self.first_legs = self._legs(plan.home, 0, start)

    def _legs(self, port: int, stop: int, leaving: Moments) -> list[Leg]:
        plan = self.plan
        arrivals: dict[int, Moments] = defaultdict(dict)
        for (day, seen), chance in leaving.items():
            goal = next_port(
                self.world, plan.orders, plan.home, port=port, stop=stop, days_out=day - plan.day
            )
            arrivals[goal][day + self._passage(port, goal, stop).days, seen] = chance
        legs = [leg for goal in arrivals for leg in self._to(port, goal, stop, arrivals[goal])]
        self.size += len(legs)
        return legs

    def _to(self, port: int, goal: int, stop: int, arriving: Moments) -> Iterator[Leg]:
        bypassed = self._passage(port, goal, stop).bypassed
        if goal == self.plan.home:
            self.home_days.update(day for day, _ in self._once_open(goal, arriving))
            yield Leg("never left" if port == goal else "home", bypassed, _total(arriving), [])
            return
        entering, passing = self._look(goal, arriving)
        if entering:
            leaving = self._once_open(goal, self._delayed(entering))
            yield Leg("call", bypassed, _total(entering), self._legs(goal, stop + 1, leaving))
        if passing:
            yield Leg("shut", bypassed, _total(passing), self._legs(goal, stop + 1, passing))

    def _passage(self, port: int, goal: int, stop: int) -> Passage:
        return passage_to(self.world, self.plan.orders, port, goal, stop)

    def _delayed(self, moments: Moments) -> Moments:
        sides = self.world.terms.delay_die
        later: Moments = defaultdict(float)
        for (day, seen), chance in moments.items():
            for weeks in range(1, sides + 1):
                later[day + weeks * WEEK, seen] += chance / sides
        return later

    def _look(self, port: int, moments: Moments) -> tuple[Moments, Moments]:
        """The moments at which the port is found open, and those at which it is found shut."""
        self.looks_left -= len(moments)
        if self.looks_left < 0:
            raise TooManyCoursesError
        found: dict[bool, Moments] = {False: defaultdict(float), True: defaultdict(float)}
        for (day, remembered), chance in moments.items():
            seen = frozenset(sight for sight in remembered if sight.until > day)
            spell = self.world.harbours.spell(port, day)
            known = [sight.shut for sight in seen if sight.port == port]
            if spell is None or spell.chance == 100:
                found[spell is not None][day, seen] += chance
            elif known:
                found[known[0]][day, seen] += chance
            else:
                for shut, share in (True, spell.chance), (False, 100 - spell.chance):
                    sight = Seen(port, spell.days.stop, shut)
                    found[shut][day, seen | {sight}] += chance * share / 100
        return found[False], found[True]

    def _once_open(self, port: int, moments: Moments) -> Moments:
        opened: Moments = defaultdict(float)
        while moments:
            free, held = self._look(port, moments)
            for moment, chance in free.items():
                opened[moment] += chance
            moments = defaultdict(float)
            for (day, seen), chance in held.items():
                spell = self.world.harbours.spell(port, day)
                assert spell is not None
                moments[spell.days.stop, seen] += chance
        return opened


def _total(moments: Moments) -> float:
    return sum(moments.values())
