"""What the captain does with his cargo in a port. Voyages and quotes both reckon by it."""

from dataclasses import dataclass
from typing import NamedTuple

from trade.rules.dragon.orders import Orders
from trade.rules.dragon.terms import Terms
from trade.rules.money import percent_of


class Offer(NamedTuple):
    price: int
    tax: int
    accepted: bool


@dataclass(slots=True)
class Market:
    """One ship's dealings at a foreign port, or at home."""

    terms: Terms
    orders: Orders
    capacity: int
    foreign_fee: int
    at_home: bool

    @property
    def pilot_fee(self) -> int:
        """D6, D9."""
        return 0 if self.at_home else self.foreign_fee

    def rolls_for(self, cargo: int) -> bool:
        """D4: an empty ship rolls too, unless the campaign says otherwise."""
        return cargo > 0 or self.terms.empty_ships_roll

    def offer(self, cargo: int, percent: int) -> Offer:
        """D5: the tax is taken on the rounded sale."""
        price = percent_of(cargo, percent)
        taxed = self.terms.tax_at_home or not self.at_home
        tax = percent_of(price, self.terms.tax_percent) if taxed else 0
        return Offer(price, tax, self._accepts(cargo, price - tax))

    def _accepts(self, cargo: int, net: int) -> bool:
        """D7: the margin is reckoned after tax and this port's pilot. D9: at home he sells."""
        margin = self.orders.min_margin
        if margin is None or (self.at_home and not self.orders.keep_unsold):
            return True
        return (net - self.pilot_fee) * 100 >= cargo * (100 + margin)

    @property
    def most_bought(self) -> int:
        return 0 if self.at_home else min(self.orders.rebuy, self.capacity)


def purchase(most_bought: int, chest: int) -> int:
    """D8: what goes into an empty hold, once the pilot is paid."""
    return most_bought if chest >= most_bought else max(chest, 0)


def count_past(count: int) -> int:
    """D7, D12: a port left unsold, or found shut, is one more bypassed on the next roll."""
    return count + 1
