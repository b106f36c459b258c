"""A voyage's state, and the keeping of its log and accounts (M6, M12)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from trade.rules.contract import WEEK, Ending, Entry, Fate, Hold, Lot, Prompt, Step, World, copier
from trade.rules.dice import Dice
from trade.rules.mercator.crew import Crew
from trade.rules.mercator.goods import Wares
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.quay import Offers
from trade.rules.mercator.terms import DAYS_TO_PAY_DAY, Size, Terms
from trade.rules.money import percent_of, times

A_DAY_OF_A_MONTH = Fraction(1, DAYS_TO_PAY_DAY)
TAKINGS = ("Fares", "Freight", "Trade")
COSTS = ("Wages", "Rations", "Handling", "Repairs")


@dataclass(slots=True)
class Voyage:
    orders: Orders
    ship: int | None
    name: str
    traits: dict[str, int]
    crew: Crew
    strength: int
    port: int
    began_on: int
    rations: int  # the float that was put up for them
    size: Size
    phase: Literal[
        "offered", "loading", "meeting", "at sea", "blown ashore", "standing off", "over"
    ] = "loading"
    since: int = 0  # the first day of this week in port, or the day on which she sailed
    arrives: int = 0
    bound_for: int | None = None
    leg: int = 0
    met: int = 0  # this leg's encounter roll
    reaction: int = 0
    weeks_in_port: int = 0  # it numbers the dice of the ports
    offers: Offers | None = None
    deck: int = 0
    cabin: int = 0
    freight: int = 0
    hold: list[Wares] = field(default_factory=list)
    chest: int = 0
    accounts: dict[str, int] = field(default_factory=dict)
    paid_to: int = 0  # the day up to which wages are reckoned
    wage_days: int = 0  # months' wages times days, earned and not paid
    is_waiting: bool = False  # on a closed port, as the log has already said


copy = copier(Voyage)


class Books:
    """One day's doings, made on a copy of the voyage and gathered into entries of the log."""

    def __init__(self, world: World[Terms], voyage: Voyage, day: int, dice: Dice) -> None:
        self.world, self.terms, self.day, self.dice = world, world.terms, day, dice
        self.voyage = voyage = copy(voyage)
        voyage.hold, voyage.accounts = list(voyage.hold), dict(voyage.accounts)
        self.entries: list[Entry] = []
        self.sentences: list[str] = []
        self.lines: list[str] = []
        self.money: list[tuple[str, int]] = []
        self.lots: list[Lot] = []

    def name_of(self, port: int) -> str:
        return self.world.chart.names[port]

    def note(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def book(self, label: str, amount: int, under: str = "") -> None:
        if amount:
            self.voyage.chest += amount
            self.money.append((label, amount))
            self.count(under, amount)

    def book_ships_luck(self, label: str, amount: int) -> None:
        """What a meeting at sea brings or costs her, and not a merchant who rides in her."""
        self.book(label, amount if self.voyage.ship else 0, "Met at sea")

    def count(self, heading: str, amount: int) -> None:
        if heading:
            self.voyage.accounts[heading] = self.voyage.accounts.get(heading, 0) + amount

    def end_entry(self) -> None:
        entry: Entry = {"day": self.day, "text": " ".join(self.sentences), "money": self.money}
        if self.lines:
            entry["lines"] = self.lines
        self.entries.append(entry)
        self.sentences, self.lines, self.money = [], [], []

    def step(
        self,
        due: int,
        ending: Ending | None = None,
        hold: Hold | None = None,
        prompt: Prompt | None = None,
    ) -> Step[Voyage]:
        if self.sentences or self.money:
            self.end_entry()
        return Step(self.voyage, self.entries, due, self.lots, ending, hold, prompt)

    def pay_wages(self, in_full: bool = False) -> None:
        """For each fourth week that has passed, and at the end, for the days since."""
        voyage = self.voyage
        is_owed = voyage.ship and voyage.paid_to < self.day
        monthly = voyage.crew.monthly(self.terms) if is_owed else 0
        while voyage.paid_to < self.day:
            to_go = DAYS_TO_PAY_DAY - (voyage.paid_to - voyage.began_on) % DAYS_TO_PAY_DAY
            days = min(to_go, self.day - voyage.paid_to)
            voyage.paid_to += days
            voyage.wage_days += monthly * days
            if days == to_go:
                self._pay("Wages for four weeks")
        if in_full:
            self._pay("Wages to the end")

    def _pay(self, label: str) -> None:
        self.book(label, -times(self.voyage.wage_days, A_DAY_OF_A_MONTH), "Wages")
        self.voyage.wage_days = 0

    def lose_cargo(self, tons: int) -> None:
        """Her own goods go first. M8: contracted cargo is made good."""
        voyage = self.voyage
        while voyage.hold and tons > 0:
            wares = voyage.hold.pop()
            lost = wares._replace(tons=min(tons, wares.tons))
            kept = wares._replace(tons=wares.tons - lost.tons)
            voyage.hold += [kept] if kept.tons else []
            self.count("Trade", kept.cost - wares.cost)
            self.lots.append(Lot(voyage.ship, wares.cost - kept.cost, "lost"))
            tons -= lost.tons
        tons = min(tons, voyage.freight)
        voyage.freight -= tons
        self.book(
            f"{tons} tons of contracted cargo made good",
            -tons * self.terms.made_good_a_ton,
            "Made good",
        )

    def sink(self, headline: str) -> Step[Voyage]:
        voyage = self.voyage
        self.book("Cash lost with the ship", -max(voyage.chest, 0))
        self.lose_cargo(voyage.freight + sum(each.tons for each in voyage.hold))
        news_day = (
            self.day + (self.dice.roll("news", 6, leg=voyage.leg) + self.terms.news_weeks) * WEEK
        )
        voyage.phase, voyage.strength = "over", 0
        return self._end(None, news_day, f"{voyage.name}{' is' if voyage.ship else ':'} {headline}")

    def pay_off(self, port: int) -> Step[Voyage]:
        voyage = self.voyage
        self.pay_wages(in_full=True)
        eaten = times(
            voyage.crew.count() * self.terms.ration if voyage.ship else 0,
            Fraction(self.day - voyage.began_on, WEEK),
        )
        self.book(
            "Rations not eaten" if eaten <= voyage.rations else "More rations bought",
            voyage.rations - eaten,
        )
        self.count("Rations", -eaten)
        takings, costs = totals(voyage)
        is_his = voyage.ship and not voyage.orders.aboard
        share = percent_of(takings, self.terms.captains_percent) if is_his else 0
        self.book("The captain's share, less the costs that it met", -max(share - costs, 0))

        self.note(f"The voyage ended at {self.name_of(port)}.")
        self.end_entry()
        self.note("Its accounts, from first to last:")
        self.lines = [
            f"{heading}: {amount:,}".replace("-", "−")
            for heading, amount in _accounts(voyage, share)
        ]
        voyage.phase, voyage.port, voyage.bound_for = "over", port, None
        return self._end(port, self.day, f"{voyage.name}: paid off at {self.name_of(port)}")

    def _end(self, port: int | None, news_day: int, headline: str) -> Step[Voyage]:
        voyage = self.voyage
        details = {
            "strength": voyage.strength,
            "crew": voyage.crew.model_dump(exclude_defaults=True),
        }
        fates = (
            [Fate(ship=voyage.ship, afloat=bool(port), cargo=0, details=details)]
            if voyage.ship
            else []
        )
        ending = Ending(
            day=self.day,
            port=port,
            news_day=news_day,
            headline=headline,
            tells_log=bool(port),
            fates=fates,
        )
        return self.step(news_day, ending=ending)


def totals(voyage: Voyage) -> tuple[int, int]:
    """M12: the takings, and the running costs."""
    takings, costs = (
        sum(voyage.accounts.get(each, 0) for each in group) for group in (TAKINGS, COSTS)
    )
    return takings, -costs


def _accounts(voyage: Voyage, share: int) -> Iterator[tuple[str, int]]:
    (takings, costs), sums = totals(voyage), dict(voyage.accounts)
    yield from ((heading, sums.pop(heading, 0)) for heading in TAKINGS)
    yield "Takings in all", takings
    yield from ((heading, sums.pop(heading, 0)) for heading in COSTS)
    yield "Running costs in all", -costs
    if share > 0:
        yield "The captain's share, which meets them", -share
    yield from sorted(sums.items())  # PostgreSQL does not keep the order of a stored dict
    yield "Gain to the owners", voyage.chest - voyage.orders.capital - voyage.rations
