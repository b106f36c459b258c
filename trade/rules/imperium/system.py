from pydantic import TypeAdapter

from trade.rules.contract import HullType, Preset, RuleSystem, Setting
from trade.rules.imperium import odds, orders, venture
from trade.rules.imperium.gazetteer import GAZETTEER, checked_facts, first_facts
from trade.rules.imperium.samples import samples
from trade.rules.imperium.terms import Terms, Traits

STIGMA = {"patrician": "half of the starting family reputation, once and for good (rule I4)"}

# I3
HULLS = {
    "small": HullType(name="Small transport", price=1_000, upkeep=100, stigma=STIGMA),
    "large": HullType(name="Large transport", price=1_800, upkeep=180, stigma=STIGMA),
}

IMPERIUM = RuleSystem(
    name="Imperium",
    setting=Setting(
        "Fleets and hired carriers trade from Rome with eighteen areas, a month at a time.",
        world="areas",
        calendar="roman",
        starting_purse=10_000,
        turn="month",
        classes=("plebeian", "patrician"),
        conditions={"Roma": {}, **GAZETTEER},
        most_ports=100,  # the umpire edits them all in one grid
        published_figures=dict.fromkeys(HULLS, ("price", "upkeep", "stigma_patrician")),
        effects=["cargo"],
        die_label=venture.die_label,
        fateful=frozenset({"hazard_fleet", "hazard_ship", "pirate_fleet", "pirate_ship", "fate"}),
        has_one_home=True,
    ),
    terms=Terms,
    orders=orders.Orders,
    state=TypeAdapter(venture.Fleet),
    presets={"published": Preset("The published rules", "", Terms(), HULLS)},
    check=orders.check,
    describe=orders.describe,
    quote=odds.quote,
    begin=venture.begin,
    advance=venture.advance,
    overrule=venture.overrule,
    sight=venture.sight,
    next_roll=venture.next_roll,
    traits=Traits,
    hull_note=lambda hull: "",
    samples=samples,
    calls=lambda body: [body["area"]],
    first_facts=first_facts,
    checked_facts=checked_facts,
    sale_price=orders.sale_price,
)
