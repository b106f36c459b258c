"""The published table, and a kinder one of our own."""

from trade.rules.contract import HullType, Preset
from trade.rules.dragon.terms import Row, Terms


def _merchant(size: str, price: int, capacity: int, pilot_fee: int) -> HullType:
    note = f"Holds {capacity:,} in cargo, and pays pilots {pilot_fee:,}."
    traits = {"capacity": capacity, "pilot_fee": pilot_fee}
    return HullType(name=f"{size} merchant", price=price, note=note, traits=traits)


# D1. Capacities and pilots' fees are published; the prices are house values.
HULLS = {
    "small": _merchant("Small", 5_000, 10_000, 500),
    "large": _merchant("Large", 15_000, 50_000, 2_500),
}

# The figures of the Profit/Loss Table in "Sea Trade", The Dragon #6 (1977).
PUBLISHED = {
    5: [85, 80, 70, 60, 50, 40, 30],
    10: [90, 85, 80, 70, 60, 50, 40],
    15: [95, 90, 85, 80, 70, 60, 50],
    20: [100, 95, 90, 85, 80, 70, 60],
    25: [105, 100, 95, 90, 90, 85, 80],
    30: [105, 105, 110, 115, 115, 120, 120],
    35: [110, 110, 115, 120, 125, 140, 150],
    40: [110, 115, 120, 130, 135, 160, 200],
    60: [110, 120, 130, 140, 150, 200, 300],
    65: [115, 125, 150, 160, 200, 300, 500],
    70: [120, 130, 160, 180, 250, 400],
    75: [125, 135, 180, 200, 350],
    80: [130, 140, 200, 300],
    85: [140, 150, 250],
    90: [150, 200],
    100: [],
}

FAIR_WINDS = {
    5: [95, 90, 85, 80, 70, 60, 50],
    15: [105, 105, 100, 100, 95, 90, 85],
    30: [115, 120, 120, 125, 130, 135, 140],
    50: [125, 130, 135, 145, 160, 170, 190],
    70: [130, 135, 150, 160, 180, 200, 225],
    80: [140, 150, 165, 180, 200, 240, 280],
    88: [145, 160, 180, 200, 240, 280, 350],
    90: [150, 165, 190, 220, 260, 320],
    92: [155, 170, 200, 240, 300],
    94: [160, 180, 210, 260],
    96: [165, 190, 230],
    97: [170, 200],
    98: [180],
    100: [],
}


def _terms(table: dict[int, list[int]]) -> Terms:
    return Terms.model_validate({"table": [Row(up_to=up, sales=row) for up, row in table.items()]})


PRESETS = {
    "published": Preset(
        "The published table",
        "As printed in 1977, and harsh: at least one arrival in ten sinks the ship, and most "
        "voyages lose money on average. Players see the odds before they sail.",
        _terms(PUBLISHED),
        HULLS,
    ),
    "fair-winds": Preset(
        "Fair winds",
        "Our own table for the same procedure. A sensible voyage gains about a tenth on average; "
        "bolder ones gain more and risk more.",
        _terms(FAIR_WINDS),
        HULLS,
    ),
}
