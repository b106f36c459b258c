"""The figures, tables and options that a campaign plays by."""

from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from trade.rules.mercator import arms, markets, perils
from trade.rules.tables import (
    MOST_ROWS,
    Coins,
    Die,
    Modifier,
    Percent,
    Section,
    SomeCoins,
    Strict,
    for_each,
)

Handling = Literal["log only", "house rule", "ask the GM"]
Size = Literal["small", "medium", "large"]
PortClass = Literal["minor", "medium", "major"]
PostName = Literal[
    "captain", "helmsman", "mate", "rowing_master", "mercator",
    "senior_sailor", "sailor", "senior_rower", "rower", "guard",
]  # fmt: skip
DAYS_TO_PAY_DAY = 28  # M6

_FEES, _CREW, _PORTS = Section("Fares and fees"), Section("Crews"), Section("Ports")
_GOODS, _SEA = Section("Trade goods"), Section("Hazards")
_MET, _FIGHT, _SHIP = Section("Encounters"), Section("Arms and fights"), Section("Ship")
Count = Annotated[int, Field(ge=0, le=1_000)]
Roll = Annotated[int, Field(ge=0, le=40)]
_TWO_DICE = Die("2d", 2, 12)


class Wage(Strict):
    wage: Coins = Field(title="For four weeks")


_WAGES = {
    post: Wage(wage=wage)
    for post, wage in zip(get_args(PostName), [60, 50, 40, 40, 40, 30, 20, 20, 10, 10], strict=True)
}


class Traits(Strict):
    """M5."""

    tons: int = _SHIP.ours(50, "Tons carried", ge=0, le=10_000)
    deck_places: Count = _SHIP.ours(4, "Deck places")
    cabins: Count = _SHIP.ours(0, "Cabins")
    crew: int = _SHIP.ours(10, "Hands on deck", ge=3, le=300)
    rowers: int = _SHIP.ours(0, "Rowers", ge=0, le=300)
    strength: int = _SHIP.ours(4, "Strength", ge=1, le=100)
    unloads_herself: bool = _SHIP.ours(False, "Her rowers unload her, so she pays no handling")
    resale_percent: Percent = _SHIP.ours(60, "The yard buys her back at, %")


def _handling(title: str, default: Handling) -> Handling:
    chosen: Handling = _MET.published(default, f"{title} (M4)")
    return chosen


class Terms(Strict):
    deck_fare: Coins = _FEES.published(20, "A deck passage, for a leg (M8)")
    cabin_fare: Coins = _FEES.published(200, "A cabin, for a leg (M8)")
    freight_a_ton: Coins = _FEES.published(20, "Freight, a ton for a leg (M8)")
    made_good_a_ton: Coins = _FEES.ours(30, "Lost freight is made good, a ton (M8)")
    handling_fee: Coins = _FEES.published(1, "Handling, in each port (M7)")
    repair_cost: Coins = _FEES.published(5, "Repairs, a point of strength (M7)")
    portaria_percent: Percent = _FEES.published(2, "The portaria, % of the base price (M7)")
    guild_fee: Coins = _FEES.ours(1_000, "Joining a merchant guild (M9)")
    captains_percent: Percent = _FEES.published(25, "An absent owner's captain takes, % (M12)")

    wages: Annotated[dict[str, Wage], for_each(list(_WAGES))] = _CREW.published(
        _WAGES, "Wages (M6)"
    )
    skill_percent: Percent = _CREW.published(10, "Each level of skill above 1 adds, % (M6)")
    ration: Coins = _CREW.published(1, "Rations, a man for a week (M6)")
    slave_months: Count = _CREW.ours(25, "A slave costs this many months' wages (M6)")
    most_working_passage: Count = _CREW.ours(2, "The most hands who work their passage (M6)")
    legs_of_passage: Count = _CREW.published(3, "Legs after which they are hired (M6)")

    trade: Annotated[dict[str, markets.Trade], for_each(get_args(PortClass))] = _PORTS.ours(
        markets.TRADE,
        "What a port offers in a week (M9, M11)",
        "The consignments, and a minor port's deck passengers, are published.",
    )
    tons: Annotated[dict[str, markets.Tons], for_each(get_args(Size))] = _PORTS.published(
        markets.TONS, "The size of a consignment (M9)"
    )
    letter_from: Roll = _PORTS.published(9, "A private letter is offered on 2d from (M10)")

    prices: Annotated[tuple[markets.Price, ...], Die("2d, modified", 2, 15)] = _GOODS.ours(
        markets.PRICES, "Prices (M11)"
    )
    at_source: Modifier = _GOODS.ours(-1, "To the roll, when buying")
    wanted: Modifier = _GOODS.ours(1, "To the roll, when selling where they are wanted")
    glutted: Modifier = _GOODS.ours(-3, "To the roll, when selling where they are made")
    broker_percent: Percent = _GOODS.ours(5, "A broker's fee for each point, % of the sale")
    lot_value: SomeCoins = _GOODS.ours(200, "A lot is 1d times the tons that are worth")
    goods: tuple[markets.Goods, ...] = _GOODS.ours(
        markets.GOODS, "Base prices", max_length=MOST_ROWS
    )
    provinces: tuple[markets.Market, ...] = _GOODS.ours(
        markets.MARKETS, "Supply and demand", min_length=1, max_length=MOST_ROWS
    )

    mark: Roll = _SEA.published(6, "The helmsman's mark is 1d, less navigation, plus (M2)")
    hazards: Annotated[tuple[perils.Hazard, ...], Die("1d", 1, 6)] = _SEA.published(
        perils.HAZARDS, "Hazards (M2)", "The week that a storm costs is ours."
    )
    damage: Annotated[tuple[perils.Damage, ...], Die("1d, modified", 0, 7)] = _SEA.ours(
        perils.DAMAGE, "Damage (M3)"
    )
    news_weeks: int = _SEA.ours(2, "Word of a loss takes 1d weeks, plus (M3)", ge=0, le=100)

    meetings: Annotated[tuple[perils.Meeting, ...], _TWO_DICE] = _MET.published(
        perils.MEETINGS, "Meetings at sea (M4)"
    )
    trouble: Handling = _handling("A vessel in trouble", "house rule")
    pirates: Handling = _handling("Pirates", "house rule")
    wreckage: Handling = _handling("Wreckage", "house rule")
    secret: Handling = _handling("A vessel with a secret", "log only")
    merchant: Handling = _handling("A merchant ship", "log only")
    patrol: Handling = _handling("A naval patrol", "house rule")
    courier: Handling = _handling("An imperial courier", "log only")
    familiar: Handling = _handling("A familiar vessel", "log only")
    chest: Handling = _handling("A floating chest", "house rule")
    reactions: Annotated[tuple[perils.Reaction, ...], _TWO_DICE] = _MET.ours(
        perils.REACTIONS, "Reactions"
    )
    pirates_attack_up_to: Roll = _MET.ours(7, "Pirates attack on a reaction of up to")
    thanks_a_pip: Coins = _MET.ours(
        10, "A rescued master gives, for each point of reaction above 5"
    )
    salvage_a_pip: Coins = _MET.ours(10, "Wreckage yields, for each point of 2d above 4")
    chest_a_pip: Coins = _MET.ours(50, "A floating chest yields, for each point of 2d above 4")
    gift: Coins = _MET.ours(20, "A hostile officer's gift")

    weapons: Annotated[dict[str, arms.Weapon], for_each(get_args(arms.WeaponName))] = _FIGHT.ours(
        arms.WEAPONS, "Weapons (M14)"
    )
    armours: Annotated[dict[str, arms.Armour], for_each(get_args(arms.ArmourName))] = (
        _FIGHT.published(arms.ARMOURS, "Armour (M14)")
    )
    shield_price: Coins = _FIGHT.published(20, "A shield (M14)")
    hits_on: Roll = _FIGHT.published(8, "A blow hits on (M15)")
    thrown_hits_on: Roll = _FIGHT.published(18, "A throw, with dexterity, hits on (M15)")
    tired: Modifier = _FIGHT.ours(-2, "To a tired man's blows")
    stands_on: Roll = _FIGHT.ours(7, "A shaken side stands on")
    pirates_besides: int = _FIGHT.ours(4, "Pirates number 2d, plus", ge=0, le=100)

    @model_validator(mode="after")
    def _markets_deal_in_known_goods(self) -> Self:
        for names in [each.name for each in self.goods], [each.province for each in self.provinces]:
            if len(set(names)) < len(names):
                raise ValueError(f"{max(names, key=names.count)} is listed twice")
        for market in self.provinces:
            if unknown := {*market.supplies, *market.demands} - self.base_prices.keys():
                raise ValueError(f"{market.province} deals in {min(unknown)}, which has no price")
        return self

    @cached_property
    def base_prices(self) -> dict[str, int]:
        return {each.name: each.price for each in self.goods}

    @cached_property
    def _markets(self) -> dict[str, markets.Market]:
        return {each.province: each for each in self.provinces}

    def market(self, province: str) -> markets.Market:
        """A province that the table lacks makes nothing, and wants nothing."""
        return self._markets.get(province) or markets.Market(province=province)


HANDLED = get_args(perils.Met)[1:]  # the terms that say what the GM wants to be asked
