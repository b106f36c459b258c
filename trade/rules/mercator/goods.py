"""M11: trade goods. The goods, their prices, and supply and demand are all house values."""

from typing import NamedTuple

from trade.rules.mercator.terms import PORTARIA_PERCENT
from trade.rules.money import percent_of

PRICE_PERCENT = dict(
    enumerate([40, 50, 70, 80, 90, 100, 110, 120, 130, 150, 170, 200, 300, 400], 2)
)
BROKER_PERCENT = 5
BUYING_AT_SOURCE, WANTED, GLUTTED = -1, 1, -3

# A lot is 1d times the tons that make this value, so that wealth alone buys no larger gain.
LOT_VALUE = 200

BASE_PRICES = {
    "grain": 20, "salt": 20, "timber": 20, "pottery": 25, "wool": 40, "olive oil": 40,
    "wine": 50, "fish sauce": 50, "dates": 40, "figs": 40, "marble": 25, "lead": 40,
    "iron": 50, "copper": 100, "hides": 50, "honey": 100, "linen": 100, "papyrus": 100,
    "glassware": 200, "bronzeware": 200, "horses": 200, "sponges": 100, "cedar": 50,
    "silver": 200, "ivory": 200, "purple dye": 200, "incense": 200, "spices": 200,
    "amber": 200, "balsam": 200,
}  # fmt: skip


class Market(NamedTuple):
    supplies: list[str]
    demands: list[str]


_PROVINCES = {
    "Italia": ("wine, pottery, bronzeware, amber", "grain, marble, spices, ivory, papyrus, horses"),
    "Sicilia": ("grain, wool, honey", "iron, linen, glassware, timber"),
    "Sardinia": ("salt, lead, grain", "wine, pottery, olive oil, linen"),
    "Narbonensis": ("wool, hides, timber, iron", "wine, olive oil, glassware, purple dye"),
    "Tarraconensis": ("silver, lead, iron", "wine, bronzeware, linen, marble"),
    "Baetica": ("olive oil, fish sauce, copper", "pottery, salt, incense, timber"),
    "Mauretania": ("ivory, horses, purple dye", "wine, iron, olive oil, bronzeware"),
    "Africa": ("grain, olive oil, figs, pottery", "timber, silver, wool, marble, amber"),
    "Cyrenaica": ("horses, dates, sponges", "wine, timber, iron, pottery"),
    "Aegyptus": ("grain, papyrus, linen, spices", "timber, cedar, silver, wine, lead"),
    "Judaea": ("balsam, dates, salt", "grain, copper, fish sauce, wool"),
    "Syria": ("cedar, glassware, purple dye, incense", "silver, grain, honey, lead, hides"),
    "Cyprus": ("copper, timber, wine", "grain, linen, pottery, horses"),
    "Asia": ("marble, wool, figs, wine", "papyrus, salt, balsam, fish sauce, ivory"),
    "Thracia": ("hides, grain, horses", "olive oil, figs, dates, glassware"),
    "Macedonia": ("timber, silver, hides", "olive oil, sponges, linen, salt"),
    "Achaea": ("honey, marble, olive oil, sponges", "grain, incense, hides, copper, dates"),
    "Dalmatia": ("iron, timber, salt", "wine, fish sauce, wool, glassware"),
}
MARKETS = {
    name: Market(*(goods.split(", ") for goods in lists)) for name, lists in _PROVINCES.items()
}


def price_percent(roll: int) -> int:
    return PRICE_PERCENT[min(max(roll, 2), 15)]


def selling_modifier(goods: str, province: str) -> int:
    market = MARKETS[province]
    return GLUTTED if goods in market.supplies else WANTED if goods in market.demands else 0


class Sale(NamedTuple):
    price: int
    broker: int
    portaria: int

    @property
    def net(self) -> int:
        return self.price - self.broker - self.portaria


def sale(goods: str, tons: int, roll: int, broker: int) -> Sale:
    """`roll` is 2d with the province's modifier. M7: the portaria is on the base cost."""
    base = BASE_PRICES[goods] * tons
    price = percent_of(base, price_percent(roll + broker))
    return Sale(
        price, percent_of(price, BROKER_PERCENT * broker), percent_of(base, PORTARIA_PERCENT)
    )


TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


def mean_sale(goods: str, tons: int, modifier: int, broker: int) -> float:
    return sum(
        chance * sale(goods, tons, roll + modifier, broker).net for roll, chance in TWO_DICE.items()
    )
