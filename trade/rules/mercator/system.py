from collections.abc import Iterator

from pydantic import TypeAdapter

from trade.rules.contract import HullType, Preset, RuleSystem, Setting
from trade.rules.mercator import odds, orders, voyage
from trade.rules.mercator.books import Voyage
from trade.rules.mercator.ports import PORTS
from trade.rules.mercator.terms import Terms

# M5. All are house values.
_TRAITS = ("cabins", "deck_places", "tons", "crew", "rowers", "strength", "unloads_herself")
_SHIPS = {
    "Coastal trader": (6_000, 0, 4, 50, 10, 0, 4, 0),
    "Sailing ship": (20_000, 1, 5, 250, 12, 0, 5, 0),
    "Merchant galley": (30_000, 1, 8, 30, 4, 50, 4, 1),
    "War galley": (60_000, 4, 40, 60, 20, 270, 5, 0),
}
_NOTE = "{tons} tons, {deck_places} on deck, {cabins} in cabins; strength {strength}; {crew} hands"
RESALE_PERCENT = 60
HIRE_A_MONTH = 12  # a chartered ship costs this part of her price at the start, and each month


def _hulls() -> Iterator[HullType]:
    for name, (price, *figures) in _SHIPS.items():
        traits, hire = dict(zip(_TRAITS, figures, strict=True)), round(price // HIRE_A_MONTH, -2)
        note = _NOTE.format(**traits)
        note += f" and {traits['rowers']} rowers." if traits["rowers"] else "."
        yield HullType(
            name=name, price=price, note=note, traits=traits | {"resale_percent": RESALE_PERCENT}
        )
        yield HullType(
            name=f"Chartered {name.lower()}",
            price=hire,
            upkeep=hire,
            note=note,
            traits=traits | {"resale_percent": 0},
        )


HULLS = {hull.name: hull for hull in _hulls()}

MERCATOR = RuleSystem(
    name="Mercator",
    setting=Setting(
        "A working ship with a crew, passengers, freight and goods. Sail with her, or stay home.",
        world="ports",
        calendar="roman",
        starting_purse=10_000,
        terms_are_live=True,
        effects=["tons_lost", "damage"],
        conditions=PORTS,
    ),
    terms=Terms,
    orders=orders.Orders,
    state=TypeAdapter(Voyage),
    presets={"published": Preset("Mercator, with our house tables", "", Terms(), HULLS)},
    check=orders.check,
    describe=orders.describe,
    quote=odds.quote,
    begin=voyage.begin,
    advance=voyage.advance,
    overrule=voyage.overrule,
    sight=voyage.sight,
    next_roll=voyage.next_roll,
    sale_price=orders.sale_price,
    choose=voyage.choose,
    resume=voyage.resume,
)
