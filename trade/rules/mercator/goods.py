"""M11: what trade goods fetch."""

from typing import NamedTuple

from trade.rules.mercator.terms import Terms
from trade.rules.money import percent_of
from trade.rules.tables import row_for

TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


class Wares(NamedTuple):
    """A lot of trade goods, on the quay or in the hold."""

    goods: str
    tons: int
    percent: int  # of the base price, at which it is offered or was bought
    price: int  # the base price of a ton

    def __str__(self) -> str:
        return f"{self.tons} ton{'s' * (self.tons != 1)} of {self.goods}"

    @property
    def base(self) -> int:
        return self.price * self.tons

    @property
    def cost(self) -> int:
        return percent_of(self.base, self.percent)


class Sale(NamedTuple):
    price: int
    broker: int
    portaria: int

    @property
    def net(self) -> int:
        return self.price - self.broker - self.portaria


def price_percent(terms: Terms, roll: int) -> int:
    return row_for(terms.prices, roll).percent


def selling_modifier(terms: Terms, goods: str, province: str) -> int:
    market = terms.market(province)
    return terms.glutted if goods in market.supplies else terms.wanted * (goods in market.demands)


def sale(terms: Terms, wares: Wares, roll: int, broker: int) -> Sale:
    """`roll` is 2d with the province's modifier. M7: the portaria is on the base cost."""
    price = percent_of(wares.base, price_percent(terms, roll + broker))
    fee = percent_of(price, terms.broker_percent * broker)
    return Sale(price, fee, percent_of(wares.base, terms.portaria_percent))


def mean_sale(terms: Terms, wares: Wares, province: str, broker: int) -> float:
    modifier = selling_modifier(terms, wares.goods, province)
    return sum(
        chance * sale(terms, wares, roll + modifier, broker).net
        for roll, chance in TWO_DICE.items()
    )
