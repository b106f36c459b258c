from pydantic import TypeAdapter

from trade.rules.contract import HullType, Preset, RuleSystem, Setting
from trade.rules.imperium import odds, orders, venture
from trade.rules.imperium.gazetteer import GAZETTEER
from trade.rules.imperium.terms import Terms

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
    ),
    terms=Terms,
    orders=orders.Orders,
    state=TypeAdapter(venture.Fleet),
    presets={"published": Preset("The published rules", "", Terms.model_validate({}), HULLS)},
    check=orders.check,
    describe=orders.describe,
    quote=odds.quote,
    begin=venture.begin,
    advance=venture.advance,
    overrule=venture.overrule,
    sight=venture.sight,
    next_roll=venture.next_roll,
    sale_price=orders.sale_price,
)
