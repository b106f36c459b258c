"""The table and the options that a campaign plays by."""

from dataclasses import replace
from functools import cached_property

from campaign.maps.ways import KINDS
from trade.rules.contract import World
from trade.rules.dragon.tables import CARAVANS, LOST, PUBLISHED, Table
from trade.rules.tables import Coins, Percent, Section, SomeCoins, Strict, row_for

_TABLE, _FEES = Section("The table"), Section("Taxes, delays and options")
_LAND, _SHIP = Section("Caravans"), Section("Ship")
_HOW_TO_READ = "The sale, as a percentage of the cargo's value, by ports bypassed. X is a loss."


class Traits(Strict):
    capacity: SomeCoins = _SHIP.published(10_000, "Cargo carried")
    pilot_fee: Coins = _SHIP.published(500, "Pilot's fee, or toll")


class Terms(Strict):
    table: Table = _TABLE.published(PUBLISHED, "Profit and loss (D4)", _HOW_TO_READ)
    tax_percent: Percent = _FEES.published(5, "Tax on a sale, % (D5)")
    delay_die: int = _FEES.published(4, "The most weeks spent in a port (D6)", ge=1, le=12)
    news_die: int = _FEES.published(6, "The die for weeks until word of a loss (D11)", ge=1, le=100)
    news_weeks: int = _FEES.published(2, "Weeks added to that die (D11)", ge=0, le=100)
    empty_ships_roll: bool = _FEES.published(True, "An empty ship rolls too, and can be lost (D4)")
    tax_at_home: bool = _FEES.published(True, "A sale at home is taxed (D9)")
    loss_tells_log: bool = _FEES.published(False, "Word of a loss brings the log with it (D11)")
    caravan_table: Table = _LAND.ours(CARAVANS, "Profit and loss by road (D14)", _HOW_TO_READ)
    caravan_tax_percent: Percent = _LAND.ours(5, "Tax on a caravan's sale, %")
    caravan_delay_die: int = _LAND.ours(2, "The most weeks spent in a town", ge=1, le=12)

    @cached_property
    def _overland(self) -> "Terms":
        names = ("table", "tax_percent", "delay_die")
        own = {name: getattr(self, f"caravan_{name}") for name in names}
        return Terms(**{name: getattr(self, name) for name in Terms.model_fields} | own)

    @cached_property
    def _columns(self) -> list[list[int | None]]:
        """Each column, with an entry for each face of the d100."""
        rows = [row_for(self.table, roll) for roll in range(1, 101)]
        return [
            [row.sales[column] if column < len(row.sales) else LOST for row in rows]
            for column in range(max(len(row.sales) for row in rows))
        ]

    def column(self, bypassed: int) -> list[int | None]:
        """D4: the last column serves for any greater count."""
        return self._columns[min(bypassed, len(self._columns) - 1)]

    def sale_percent(self, roll: int, bypassed: int) -> int | None:
        return self.column(bypassed)[roll - 1]


def as_travelled(world: World[Terms], travels: str) -> World[Terms]:
    """D14: a caravan is a ship in a world of roads, with its own table and with no ice."""
    if travels == "water":
        return world
    world = replace(world, chart=world.chart.by(KINDS[travels]))
    if travels != "road":
        return world
    return replace(
        world, terms=world.terms._overland, harbours=replace(world.harbours, ice_chance={})
    )
