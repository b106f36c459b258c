"""M9 to M11: what a port offers in a week, and what may be taken of it."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from pydantic import Field

from trade.rules.contract import RuleError
from trade.rules.dice import Dice
from trade.rules.mercator import goods
from trade.rules.mercator.goods import Wares
from trade.rules.mercator.orders import Orders, check_guild
from trade.rules.mercator.terms import Size, Terms
from trade.rules.tables import Strict, Throw, throw_of


class Offers(NamedTuple):
    deck: int
    cabin: int
    consignments: list[int]  # tons
    letter: int | None  # its fee; 0 is a favour
    wares: list[Wares]


class Quay(Strict):
    """All that an owner aboard sees in a port, and so all that his choice is checked against."""

    province: str
    best_broker: int
    neighbours: list[int]
    beyond: list[dict[str, str]]  # the facts of each
    size: Size
    offers: Offers
    traits: dict[str, int]
    strength: int
    hold: list[Wares]
    chest: int
    skills: int
    weekly_cost: int
    terms: Terms = Terms()  # those that she sailed under

    def mean_sale(self, wares: Wares, broker: int) -> float:
        return goods.mean_sale(self.terms, wares, self.province, broker)


class Choice(Strict):
    """Lots and consignments are named by their places in the quay's lists."""

    next_port: int | None  # None ends the voyage here
    size: Size = "medium"  # to seek in the next port: it is chosen before it is rolled
    deck: int = Field(default=0, ge=0)
    cabin: int = Field(default=0, ge=0)
    consignments: list[int] = []
    letter: bool = False
    buy: list[int] = []
    sell: list[int] = []
    broker: int = Field(default=0, ge=0)
    repair: int = Field(default=0, ge=0)


def roll_offers(terms: Terms, dice: Dice, week: int, port: Mapping[str, Any], size: Size) -> Offers:
    def throw(purpose: str, of: Throw, number: int = 0) -> int:
        roll = dice.roll(purpose, 6, leg=week, number=number, count=of.dice) + of.plus
        return roll * of.times if roll > 0 else 0

    def wares(number: int) -> Wares:
        name = supplies[dice.roll("goods", len(supplies), leg=week, number=number) - 1]
        price = terms.base_prices[name]
        tons = dice.roll("lot", 6, leg=week, number=number) * (terms.lot_value // price or 1)
        asked = dice.roll("asked", 6, leg=week, number=number, count=2) + terms.at_source
        return Wares(name, tons, goods.price_percent(terms, asked), price)

    trade, letter = terms.trade[port["class"]], None
    supplies, tons = terms.market(port["province"]).supplies, throw_of(terms.tons[size].tons)
    if dice.roll("letter", 6, leg=week, count=2) >= terms.letter_from:  # M10
        is_favour = dice.roll("favour", 6, leg=week) <= 2
        letter = 0 if is_favour else dice.roll("letter_fee", 6, leg=week, count=2)
    return Offers(
        deck=throw("deck", throw_of(trade.deck)),
        cabin=throw("cabin", throw_of(trade.cabin)),
        consignments=[
            throw("tons", tons, n)
            for n in range(throw("consignments", throw_of(trade.consignments)))
        ],
        letter=letter,
        wares=[wares(number) for number in range(trade.wares if supplies else 0)],
    )


class Stowage(NamedTuple):
    freight: int  # tons
    freight_paid: int
    tons_left: int
    fares: int
    spent: int
    mean_sales: float
    mean_gain: float  # on what is sold here

    @property
    def likely_takings(self) -> float:
        return self.fares + self.freight_paid + self.mean_gain


def stowage(quay: Quay, choice: Choice) -> Stowage:
    offers = quay.offers
    bought = [offers.wares[place] for place in choice.buy]
    selling = range(len(quay.hold)) if choice.next_port is None else choice.sell
    sold = [quay.hold[place] for place in selling]
    freight = sum(offers.consignments[place] for place in choice.consignments)
    own = sum(each.tons for each in [*quay.hold, *bought]) - sum(each.tons for each in sold)
    sales = sum(quay.mean_sale(each, choice.broker) for each in sold)
    return Stowage(
        freight,
        freight * quay.terms.freight_a_ton,
        tons_left=quay.traits["tons"] - freight - own,
        fares=choice.deck * quay.terms.deck_fare + choice.cabin * quay.terms.cabin_fare,
        spent=sum(each.cost for each in bought),
        mean_sales=sales,
        mean_gain=sales - sum(each.cost for each in sold),
    )


def check_choice(quay: Quay, choice: Choice, owner: Mapping[str, Any]) -> None:
    offers, traits, stowed = quay.offers, quay.traits, stowage(quay, choice)
    if choice.next_port is None and (
        choice.deck or choice.cabin or stowed.freight or choice.buy or choice.repair
    ):
        raise RuleError("next_port", "To load or repair her, name the next port (rule M1).")
    if choice.next_port not in (None, *quay.neighbours):
        raise RuleError("next_port", "A leg runs only to a neighbouring port (rule M1).")
    check_guild(choice.size, dict(owner))
    limits = [
        ("cabin", traits["cabins"], "A cabin passenger needs a cabin, and she has {} (rule M8)."),
        ("cabin", offers.cabin, "Only {} seek a cabin this week (rule M9)."),
        ("deck", traits["deck_places"], "She has deck places for {} (rule M9)."),
        ("deck", offers.deck, "Only {} seek a deck passage this week (rule M9)."),
        ("broker", quay.best_broker, "The best broker in this port adds {} (rule M11)."),
        (
            "repair",
            traits["strength"] - quay.strength,
            "She lacks only {} of her strength (rule M7).",
        ),
    ]
    for field, most, message in limits:
        if getattr(choice, field) > most:
            raise RuleError(field, message.format(most))
    if stowed.tons_left < 0:
        over = f"{-stowed.tons_left} tons more than her {traits['tons']}"
        raise RuleError("consignments", f"That overloads her: {over} (rule M9).")
    if stowed.spent > max(means := int(quay.chest + stowed.mean_sales), 0):
        raise RuleError(
            "buy", f"Those cost {stowed.spent:,}; her chest and likely sales make {means:,}."
        )


class Moored(Protocol):
    @property
    def traits(self) -> Mapping[str, int]: ...
    @property
    def strength(self) -> int: ...
    @property
    def hold(self) -> Sequence[Wares]: ...
    @property
    def chest(self) -> int: ...


def captains_choice(
    ship: Moored, offers: Offers, orders: Orders, next_port: int, is_own: bool
) -> Choice:
    """An absent owner's people mend her, buy within his limits, and fill her, largest first."""
    room = ship.traits["tons"] - sum(each.tons for each in ship.hold)
    means = min(orders.capital - sum(each.cost for each in ship.hold), ship.chest)
    buy, consignments = [], []
    for place, wares in enumerate(offers.wares):
        if wares.percent <= orders.buy_up_to and wares.cost <= means and wares.tons <= room:
            buy.append(place)
            means, room = means - wares.cost, room - wares.tons
    for place, tons in sorted(enumerate(offers.consignments), key=itemgetter(1), reverse=True):
        if is_own and tons <= room:
            consignments.append(place)
            room -= tons
    return Choice(
        next_port=next_port,
        size=orders.size,
        deck=min(offers.deck, ship.traits["deck_places"]),
        cabin=min(offers.cabin, ship.traits["cabins"]),
        consignments=consignments,
        letter=is_own,
        buy=buy,
        sell=[],
        repair=ship.traits["strength"] - ship.strength,
    )
