"""The rule systems that Argosy plays, by the key that campaigns and rehearsals name."""

from trade.rules.contract import AnySystem
from trade.rules.dragon.system import SEA_TRADE
from trade.rules.imperium.system import IMPERIUM
from trade.rules.mercator.system import MERCATOR

SYSTEMS: dict[str, AnySystem] = {"dragon": SEA_TRADE, "imperium": IMPERIUM, "mercator": MERCATOR}
