"""M9 to M11: what a port offers in a week, and what may be taken of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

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
        roll = dice.roll(purpose, 6, leg=week, number=number, count=of.dice)
        return max(roll + of.plus, 0) * of.times

    def wares(number: int) -> Wares:
        name = supplies[dice.roll("goods", len(supplies), leg=week, number=number) - 1]
        price = terms.base_prices[name]
        tons = throw("lot", Throw(1, times=max(terms.lot_value // price, 1)), number)
        asked = throw("asked", Throw(2), number) + terms.at_source
        return Wares(name, tons, goods.price_percent(terms, asked), price)

    trade, letter = terms.trade[port["class"]], None
    supplies = terms.market(port["province"]).supplies
    if throw("letter", Throw(2)) >= terms.letter_from:  # M10
        letter = throw("letter_fee", Throw(2)) if throw("favour", Throw(1)) > 2 else 0
    return Offers(
        deck=throw("deck", throw_of(trade.deck)),
        cabin=throw("cabin", throw_of(trade.cabin)),
        consignments=[
            throw("tons", throw_of(terms.tons[size].tons), n)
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


def captains_choice(quay: Quay, orders: Orders, next_port: int, is_own: bool) -> Choice:
    """An absent owner's people buy within his limits, and then fill her, largest first."""
    room = quay.traits["tons"] - sum(each.tons for each in quay.hold)
    means = min(orders.capital - sum(each.cost for each in quay.hold), quay.chest)
    buy, consignments = [], []
    for place, wares in enumerate(quay.offers.wares):
        if wares.percent <= orders.buy_up_to and wares.cost <= means and wares.tons <= room:
            buy.append(place)
            means, room = means - wares.cost, room - wares.tons
    for place, tons in sorted(enumerate(quay.offers.consignments), key=lambda each: -each[1]):
        if is_own and tons <= room:
            consignments.append(place)
            room -= tons
    return Choice(
        next_port=next_port,
        size=orders.size,
        deck=min(quay.offers.deck, quay.traits["deck_places"]),
        cabin=min(quay.offers.cabin, quay.traits["cabins"]),
        consignments=consignments,
        letter=is_own,
        buy=buy,
    )
