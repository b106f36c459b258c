"""The ships and caravans, and the two tables that a campaign can begin with."""

from campaign.maps.ways import Travels
from trade.rules.contract import HullType, Preset
from trade.rules.dragon.tables import FAIR_WINDS
from trade.rules.dragon.terms import Terms


def _carrier(
    name: str, price: int, capacity: int, fee: int, travels: Travels = "water"
) -> HullType:
    traits = {"capacity": capacity, "pilot_fee": fee}
    return HullType(name=name, price=price, traits=traits, travels=travels)


HULLS = {
    "small": _carrier("Small merchant", 5_000, 10_000, 500),  # D1
    "large": _carrier("Large merchant", 15_000, 50_000, 2_500),
    "mules": _carrier("Mule train", 1_500, 4_000, 150, "road"),  # D14
    "wagons": _carrier("Wagon train", 6_000, 20_000, 700, "road"),
}


def hull_note(hull: HullType) -> str:
    capacity, fee = hull.traits["capacity"], hull.traits["pilot_fee"]
    if hull.travels == "road":
        return f"Goes by road with {capacity:,} in cargo, and pays a toll of {fee:,} at each stop."
    return f"Holds {capacity:,} in cargo, and pays pilots {fee:,}."


PRESETS = {
    "published": Preset(
        "The published table",
        "As printed in 1977, and harsh: at least one arrival in ten sinks the ship, and most "
        "voyages lose money on average. Players see the odds before they sail.",
        Terms(),
        HULLS,
    ),
    "fair-winds": Preset(
        "Fair winds",
        "Our own table for the same procedure. A sensible voyage gains about a tenth on average; "
        "bolder ones gain more and risk more.",
        Terms(table=FAIR_WINDS),
        HULLS,
        ours=["table"],
    ),
}
