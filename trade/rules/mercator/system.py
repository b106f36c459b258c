from collections.abc import Iterator

from pydantic import TypeAdapter

from trade.rules.contract import HullType, Preset, RuleSystem, Setting
from trade.rules.mercator import odds, orders, voyage
from trade.rules.mercator.books import Voyage
from trade.rules.mercator.ports import PORTS, checked_facts, fact_choices, first_facts
from trade.rules.mercator.samples import samples
from trade.rules.mercator.terms import HANDLED, Terms, Traits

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
        yield HullType(name=name, price=price, traits=traits | {"resale_percent": RESALE_PERCENT})
        chartered = traits | {"resale_percent": 0}
        yield HullType(name=f"Chartered {name.lower()}", price=hire, upkeep=hire, traits=chartered)


def hull_note(hull: HullType) -> str:
    rowers = hull.traits["rowers"]
    return _NOTE.format(**hull.traits) + (f" and {rowers} rowers." if rowers else ".")


HULLS = {hull.name: hull for hull in _hulls()}

MERCATOR = RuleSystem(
    name="Mercator",
    setting=Setting(
        "A working ship with a crew, passengers, freight and goods. Sail with her, or stay home.",
        world="ports",
        calendar="roman",
        starting_purse=10_000,
        live_terms=HANDLED,
        die_label=voyage.die_label,
        fateful=frozenset({"reaction", "fight", "navigation", "hazard", "helm", "damage", "wreck"}),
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
    traits=Traits,
    hull_note=hull_note,
    samples=samples,
    calls=lambda body: body["named"] or body["stops"][:-1],
    first_facts=first_facts,
    checked_facts=checked_facts,
    fact_choices=fact_choices,
    sale_price=orders.sale_price,
    choose=voyage.choose,
    resume=voyage.resume,
)
