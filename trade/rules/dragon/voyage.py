"""A voyage, played a day at a time: she leaves a port, or she reaches one."""

from dataclasses import dataclass

from trade.rules.chart import Passage
from trade.rules.contract import (
    WEEK,
    Ending,
    Entry,
    Fate,
    Lot,
    Plan,
    RuleError,
    Ruling,
    Sighting,
    Step,
    World,
    copier,
)
from trade.rules.dice import Dice, roll_key
from trade.rules.dragon import log
from trade.rules.dragon.market import Market, count_past, purchase
from trade.rules.dragon.orders import MOST_STOPS, Orders, next_port, passage_to
from trade.rules.dragon.tables import LOST
from trade.rules.dragon.terms import Terms, as_travelled


@dataclass(slots=True)
class Voyage:
    orders: Orders
    ship: int
    name: str
    capacity: int
    pilot_fee: int
    home: int
    sailed_on: int
    port: int  # where she lies, or the port that she last left or passed
    since: int
    cargo: int
    bound_for: int | None = None
    passage: int = 0  # the days that it takes to get there
    chest: int = 0
    carried: int = 0  # ports counted as bypassed before this leg (D7, D12)
    stop: int = 0  # how many of the ordered stops are behind her
    calls: int = 0  # how many ports she has entered; it numbers her dice
    waiting: bool = False  # on a shut port, as the log has already said
    travels: str = "water"


copy = copier(Voyage)


def begin(world: World[Terms], plan: Plan[Orders], dice: Dice) -> Step[Voyage]:
    (hull,) = plan.hulls
    bought = plan.orders.cargo
    voyage = Voyage(
        orders=plan.orders,
        ship=hull.id,
        name=hull.name,
        capacity=hull.traits["capacity"],
        pilot_fee=hull.traits["pilot_fee"],
        home=plan.home,
        sailed_on=plan.day,
        port=plan.home,
        since=plan.day,
        cargo=hull.cargo + bought,
        travels=hull.travels,
    )
    today = _Day(world, voyage, plan.day, dice)
    today.note(log.loaded(voyage.cargo, kept=hull.cargo))
    today.book("From the owner's purse", bought)
    today.book("Cargo bought", -bought)
    return today.leave()


def advance(world: World[Terms], voyage: Voyage, day: int, dice: Dice) -> Step[Voyage]:
    today = _Day(world, copy(voyage), day, dice)
    return today.leave() if voyage.bound_for is None else today.reach(voyage.bound_for)


def overrule(
    world: World[Terms], voyage: Voyage, ruling: Ruling, day: int, due: int, dice: Dice
) -> Step[Voyage]:
    """D13: the GM enters a result by hand."""
    if (ruling.cargo or 0) > voyage.capacity:
        raise RuleError("cargo", f"{voyage.name} carries at most {voyage.capacity:,} in cargo.")
    today = _Day(world, copy(voyage), day, dice)
    today.note(ruling.text)
    for label, amount in ruling.booked:
        today.book(label, amount)
    if ruling.cargo is not None:
        today.unload(Lot(voyage.ship, max(voyage.cargo - ruling.cargo, 0), "ruled"))
        today.voyage.cargo = ruling.cargo
    if ruling.outcome == "lost":
        return today.sink()
    if ruling.outcome == "returned":
        return today.pay_off()
    if ruling.divert is not None:
        due = today.divert(ruling.divert, due)
    return today.step(due + ruling.delay)


def sight(voyage: Voyage, day: int) -> Sighting:
    along = (day - voyage.since) / voyage.passage if voyage.bound_for else 0
    via = voyage.orders.via_to(voyage.bound_for, voyage.stop) if voyage.bound_for else None
    return Sighting(
        voyage.port, voyage.bound_for, along, voyage.cargo, voyage.waiting, via, voyage.travels
    )


def next_roll(voyage: Voyage) -> tuple[str, int]:
    return roll_key("arrival", voyage.calls), 100


class _Day:
    """One day's doings, made on a copy of the voyage and gathered into one entry of the log."""

    def __init__(self, world: World[Terms], voyage: Voyage, day: int, dice: Dice) -> None:
        self.world = as_travelled(world, voyage.travels)
        self.words = log.BY_ROAD if voyage.travels == "road" else log.AT_SEA
        self.voyage, self.day, self.dice = voyage, day, dice
        self.sentences: list[str] = []
        self.money: list[tuple[str, int]] = []
        self.lots: list[Lot] = []

    def note(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def book(self, label: str, amount: int) -> None:
        if amount:
            self.voyage.chest += amount
            self.money.append((label, amount))

    def unload(self, lot: Lot) -> None:
        if lot.cost:
            self.voyage.cargo -= lot.cost
            self.lots.append(lot)

    def step(self, due: int, ending: Ending | None = None) -> Step[Voyage]:
        text = " ".join(self.sentences)
        entries = [Entry(day=self.day, text=text, money=self.money)] if text else []
        return Step(self.voyage, entries, due, self.lots, ending)

    def is_shut(self, port: int) -> bool:
        return self.world.harbours.is_shut(port, self.day, self.dice.secret)

    def passage_to(self, goal: int) -> Passage:
        voyage = self.voyage
        return passage_to(self.world, voyage.orders, voyage.port, goal, voyage.stop)

    def wait(self, why: str) -> Step[Voyage]:
        """D12. She looks again each day, because the GM may open the port at any time."""
        if not self.voyage.waiting:
            self.note(why)
        self.voyage.waiting = True
        return self.step(self.day + 1)

    def divert(self, port: int, due: int) -> int:
        """It takes the place of her next stop. She is reckoned from the port that she last left."""
        voyage, chart, orders = self.voyage, self.world.chart, self.voyage.orders
        later = [] if port == voyage.home else orders.stops[voyage.stop + 1 :]
        later = later[later[:1] == [port] :]
        stops = [*orders.stops[: voyage.stop], *[port] * (port != voyage.home), *later]
        if (port == voyage.port and (port != voyage.home or not voyage.bound_for)) or len(
            stops
        ) > MOST_STOPS:
            raise RuleError("divert", "She has only just called there, or has too many stops.")
        if not (chart.joins(voyage.port, port) and chart.joins(port, voyage.home)):
            raise RuleError("divert", "Her chart has no way there, and home again.")
        # The GM's word overrides her time limit. Orders always keep a stop, if only one behind her.
        changes = {"stops": stops or orders.stops[:1], "via": [], "max_weeks": None}
        voyage.orders, voyage.stop = orders.model_copy(update=changes), voyage.stop + (not stops)
        if voyage.bound_for is None:
            return due
        voyage.bound_for, voyage.waiting = port, False
        voyage.passage = max(self.passage_to(port).days, self.day + 1 - voyage.since)
        return voyage.since + voyage.passage

    def leave(self) -> Step[Voyage]:
        if self.is_shut(self.voyage.port):
            return self.wait(log.shut_in(self.words, self.world.chart.names[self.voyage.port]))
        return self.set_course()

    def set_course(self) -> Step[Voyage]:
        voyage, chart = self.voyage, self.world.chart
        bound_for = next_port(
            self.world,
            voyage.orders,
            voyage.home,
            port=voyage.port,
            stop=voyage.stop,
            days_out=self.day - voyage.sailed_on,
        )
        if bound_for == voyage.home and voyage.stop < len(voyage.orders.stops):
            self.note(log.out_of_time(chart.names[voyage.orders.stops[voyage.stop]]))
        if bound_for == voyage.port:  # shut in at home until the time limit had run out
            return self.pay_off()
        self.note(log.sailed(self.words, chart.names[voyage.port], chart.names[bound_for]))
        voyage.bound_for, voyage.since, voyage.waiting = bound_for, self.day, False
        voyage.passage = self.passage_to(bound_for).days
        return self.step(self.day + voyage.passage)

    def reach(self, port: int) -> Step[Voyage]:
        voyage, name = self.voyage, self.world.chart.names[port]
        count = voyage.carried + self.passage_to(port).bypassed
        if not self.is_shut(port):
            return self.enter(port, count)
        if port == voyage.home:
            return self.wait(log.shut_out(self.words, name))
        self.note(log.passed_by(name))
        voyage.port, voyage.stop, voyage.carried = port, voyage.stop + 1, count_past(count)
        return self.set_course()

    def enter(self, port: int, count: int) -> Step[Voyage]:
        voyage, terms, name = self.voyage, self.world.terms, self.world.chart.names[port]
        market = Market(
            terms, voyage.orders, voyage.capacity, voyage.pilot_fee, port == voyage.home
        )
        carried, voyage.carried = voyage.carried, 0
        if market.rolls_for(voyage.cargo):
            roll = self.dice.roll("arrival", 100, leg=voyage.calls)
            percent = terms.sale_percent(roll, count)
            if percent is LOST:
                self.note(log.lost(self.words, name, roll, count, carried))
                return self.sink()
            self.note(log.arrived(self.words, name, roll, count, carried))
            if voyage.cargo:
                self.trade(market, percent, count)
        else:
            self.note(log.arrived_unrolled(self.words, name))
        return self.pay_off() if market.at_home else self.lie_in(port, market)

    def trade(self, market: Market, percent: int, count: int) -> None:
        voyage = self.voyage
        offer = market.offer(voyage.cargo, percent)
        if not offer.accepted:
            self.note(log.refused(percent, offer.price))
            voyage.carried = count_past(count)
            return
        self.note(log.sold(voyage.cargo, percent))
        self.book(f"Sale at {percent}%", offer.price)
        self.book("Import tax", -offer.tax)
        self.unload(Lot(voyage.ship, voyage.cargo, "sold", offer.price))

    def lie_in(self, port: int, market: Market) -> Step[Voyage]:
        """D6, D8."""
        voyage = self.voyage
        self.book(self.words.fee, -market.pilot_fee)
        if not voyage.cargo and (bought := purchase(market.most_bought, voyage.chest)):
            self.note(log.bought(bought))
            self.book("Cargo bought", -bought)
            voyage.cargo = bought
        weeks = self.dice.roll("delay", self.world.terms.delay_die, leg=voyage.calls)
        self.note(log.delayed(weeks))
        voyage.port, voyage.bound_for, voyage.since = port, None, self.day
        voyage.stop += 1
        voyage.calls += 1
        return self.step(self.day + weeks * WEEK)

    def pay_off(self) -> Step[Voyage]:
        """D9: what is still aboard stays there for the next voyage."""
        voyage, kept = self.voyage, self.voyage.cargo
        if kept:
            self.note(log.kept(kept))
        self.unload(Lot(voyage.ship, kept, "kept"))
        voyage.port, voyage.bound_for, voyage.since = voyage.home, None, self.day
        ending = Ending(
            day=self.day,
            port=voyage.home,
            news_day=self.day,
            headline=f"{voyage.name} is home",
            tells_log=True,
            fates=[Fate(ship=voyage.ship, afloat=True, cargo=kept)],
        )
        return self.step(self.day, ending)

    def sink(self) -> Step[Voyage]:
        """D4, D6, D11: cargo, cash and debt go down with her, and word follows."""
        voyage, terms = self.voyage, self.world.terms
        what = "Cash" if voyage.chest > 0 else "Debt"
        self.book(f"{what} lost with the {self.words.ship}", -voyage.chest)
        self.unload(Lot(voyage.ship, voyage.cargo, "lost"))
        weeks = self.dice.roll("news", terms.news_die, leg=voyage.calls) + terms.news_weeks
        ending = Ending(
            day=self.day,
            port=None,
            news_day=self.day + weeks * WEEK,
            headline=f"{voyage.name} is lost",
            tells_log=terms.loss_tells_log,
            fates=[Fate(ship=voyage.ship, afloat=False, cargo=0)],
        )
        return self.step(ending["news_day"], ending)
