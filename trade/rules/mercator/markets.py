"""M9, M11: what ports offer. The goods, their prices, and supply and demand are house values."""

from typing import Annotated

from pydantic import Field

from trade.rules.tables import MOST_ROWS, DiceRow, Name, SomeCoins, Strict, throwing_at_most

Written = Annotated[str, Field(max_length=20)]
Thrown = Annotated[Written, throwing_at_most(10_000)]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_ROWS)]


class Trade(Strict):
    consignments: Annotated[Written, throwing_at_most(40)] = Field(title="Consignments")
    deck: Thrown = Field(title="Deck passengers")
    cabin: Thrown = Field(title="Cabin passengers")
    wares: int = Field(ge=0, le=12, title="Lots for sale")
    best_broker: int = Field(ge=0, le=12, title="Best broker")


class Tons(Strict):
    tons: Thrown = Field(title="Tons")


class Price(DiceRow):
    percent: int = Field(ge=0, le=10_000, title="Of the base price, %")


class Goods(Strict):
    name: Name = Field(title="Goods")
    price: SomeCoins = Field(title="A ton")


class Market(Strict):
    province: Name = Field(title="Province")
    supplies: Names = Field(default=(), title="Makes")
    demands: Names = Field(default=(), title="Wants")


TRADE = {
    "minor": Trade(consignments="1d-3", deck="1d-1", cabin="1d-5", wares=1, best_broker=1),
    "medium": Trade(consignments="1d-1", deck="1d+1", cabin="1d-4", wares=2, best_broker=2),
    "major": Trade(consignments="1d+2", deck="2d", cabin="1d-3", wares=2, best_broker=4),
}
TONS = {"small": Tons(tons="1d"), "medium": Tons(tons="1d×5"), "large": Tons(tons="2d×10")}
_PERCENTS = [40, 50, 70, 80, 90, 100, 110, 120, 130, 150, 170, 200, 300, 400]
PRICES = tuple(Price(up_to=roll, percent=percent) for roll, percent in enumerate(_PERCENTS, 2))

_BASE_PRICES = {
    "grain": 20, "salt": 20, "timber": 20, "pottery": 25, "wool": 40, "olive oil": 40,
    "wine": 50, "fish sauce": 50, "dates": 40, "figs": 40, "marble": 25, "lead": 40,
    "iron": 50, "copper": 100, "hides": 50, "honey": 100, "linen": 100, "papyrus": 100,
    "glassware": 200, "bronzeware": 200, "horses": 200, "sponges": 100, "cedar": 50,
    "silver": 200, "ivory": 200, "purple dye": 200, "incense": 200, "spices": 200,
    "amber": 200, "balsam": 200,
}  # fmt: skip
GOODS = tuple(Goods(name=name, price=price) for name, price in _BASE_PRICES.items())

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
MARKETS = tuple(
    Market(province=name, supplies=tuple(makes.split(", ")), demands=tuple(wants.split(", ")))
    for name, (makes, wants) in _PROVINCES.items()
)
