from operator import itemgetter

from pydantic import TypeAdapter

from trade.rules.contract import RuleSystem, Setting
from trade.rules.dragon import odds, orders, voyage
from trade.rules.dragon.presets import PRESETS, hull_note
from trade.rules.dragon.samples import samples
from trade.rules.dragon.terms import Terms, Traits

SEA_TRADE = RuleSystem(
    name="Sea Trade",
    setting=Setting(
        "A captain follows your orders from port to port, on a coast of nine ports.",
        world="coast",
        calendar="coast",
        starting_purse=20_000,
        effects=["cargo"],
        published_figures=dict.fromkeys(["small", "large"], ("capacity", "pilot_fee")),
        fateful=frozenset({"arrival"}),
        has_ice=True,
        travels=("water", "sea", "river", "road"),
    ),
    terms=Terms,
    orders=orders.Orders,
    state=TypeAdapter(voyage.Voyage),
    presets=PRESETS,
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
    calls=itemgetter("stops"),
    again=orders.again,
)
