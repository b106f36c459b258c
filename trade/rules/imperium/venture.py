"""A venture: it sails, and a month later two checks settle it (I9)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from trade.rules.contract import (
    Ending,
    Entry,
    Fate,
    Lot,
    Plan,
    RuleError,
    Ruling,
    Sighting,
    Step,
    World,
)
from trade.rules.dice import Dice, parts_of, roll_key
from trade.rules.imperium.areas import is_area
from trade.rules.imperium.chances import prospects, shown
from trade.rules.imperium.orders import Consignment, Laden, Orders, area_of, describe, fleet_of
from trade.rules.imperium.terms import GoodsName, Terms
from trade.rules.money import split, times

PERILS = {"hazard": "Storms and shoals", "pirate": "Pirates"}


@dataclass(frozen=True, slots=True)
class Fleet:
    """I1: the chances and the rate are those of the day on which it left."""

    title: str
    ships: list[Laden]
    home: int
    area: int
    sailed_on: int
    due: int
    hazard: Fraction
    pirates: Fraction
    rate: Fraction
    goods: GoodsName
    chest: int = 0
    sunk: tuple[int, ...] = ()  # places in `ships`
    emptied: tuple[int, ...] = ()  # those that lost their cargo, the sunk among them
    is_over: bool = False


def begin(world: World[Terms], plan: Plan[Orders], dice: Dice) -> Step[Fleet]:
    orders, names = plan.orders, world.chart.names
    outlook = prospects(world, area_of(world, orders.area), orders, plan.home, plan.day)
    fleet = Fleet(
        title=describe(world, plan).title,
        ships=fleet_of(world, plan),
        home=plan.home,
        area=orders.area,
        sailed_on=plan.day,
        due=world.reckoning.month_after(plan.day),
        hazard=outlook.hazard,
        pirates=outlook.pirates,
        rate=outlook.rate,
        goods=orders.goods,
    )
    factors = " × ".join(
        f"{shown(value)} ({label.lower()})" for label, value in outlook.profit_factors
    )
    sailed = Entry(
        day=plan.day,
        text=f"We left {names[plan.home]} for {names[orders.area]} with {orders.goods} goods.",
        money=[("From the owner's purse", orders.invested), ("Goods bought", -orders.invested)],
        lines=[
            *(f"{ship.name}: {ship.invest:,}" for ship in fleet.ships),
            f"The rate of gain: {factors}",
        ],
    )
    return Step(fleet, [sailed], fleet.due)


def advance(world: World[Terms], fleet: Fleet, day: int, dice: Dice) -> Step[Fleet]:
    entries = []
    for peril, chance in ("hazard", fleet.hazard), ("pirate", fleet.pirates):
        if len(fleet.sunk) < len(fleet.ships):
            fleet, entry = _check(world.terms, fleet, peril, chance, day, dice)
            entries.append(entry)
    return _end(fleet, day, entries)


def overrule(
    world: World[Terms], fleet: Fleet, ruling: Ruling, day: int, due: int, dice: Dice
) -> Step[Fleet]:
    entries = [Entry(day=day, text=ruling.text, money=ruling.booked)]
    fleet = replace(fleet, chest=fleet.chest + ruling.money - ruling.ransom, due=due + ruling.delay)
    if ruling.cargo is not None:
        loads = split(ruling.cargo, [ship.invest or 1 for ship in fleet.ships])
        ships = [ship._replace(invest=load) for ship, load in zip(fleet.ships, loads, strict=True)]
        fleet = replace(fleet, ships=ships)
        entries[0]["lines"] = [f"Goods now aboard, at cost: {ruling.cargo:,}"]
    if ruling.divert is not None:
        fleet = _diverted(world, fleet, ruling.divert)
        entries[0]["lines"] = [
            *entries[0].get("lines", []),
            f"We make for {world.chart.names[fleet.area]}. The rate of gain: {shown(fleet.rate)}",
        ]
    if ruling.outcome == "sails on":
        return Step(fleet, entries, fleet.due)
    return _end(_all_lost(fleet) if ruling.outcome == "lost" else fleet, day, entries)


def _diverted(world: World[Terms], fleet: Fleet, port: int) -> Fleet:
    """It takes that area's chances and rate as they are today, in the season in which it left."""
    if not is_area(world.conditions.get(port, {})) or port not in world.chart.names:
        raise RuleError("divert", "That is no area on the fleet's chart.")
    carrier: Literal["own", "hired"] = "hired" if fleet.ships[0].ship is None else "own"
    carried = Consignment.model_construct(goods=fleet.goods, carrier=carrier, ships=[])
    there = prospects(world, area_of(world, port), carried, fleet.home, fleet.sailed_on)
    return replace(fleet, area=port, hazard=there.hazard, pirates=there.pirates, rate=there.rate)


def sight(fleet: Fleet, day: int) -> Sighting:
    """The rules give it no course, so it is drawn going out for half the month, and then back."""
    if fleet.is_over and len(fleet.sunk) < len(fleet.ships):
        return Sighting(fleet.home, None, 0, 0)
    cargo = 0 if fleet.is_over else sum(ship.invest for ship in fleet.ships)
    along = 1.4 if fleet.is_over else 2 * (day - fleet.sailed_on) / (fleet.due - fleet.sailed_on)
    if along < 1:
        return Sighting(fleet.home, fleet.area, along, cargo)
    return Sighting(fleet.area, fleet.home, along - 1, cargo)


def die_label(key: str) -> str:
    """Ships are counted as the log lists them."""
    purpose, leg, ship, _ = parts_of(key)
    who = "the fleet" if purpose.endswith("fleet") else f"ship {ship}"
    return f"{list(PERILS.values())[leg - 1].lower()}: {'fate of ' * (purpose == 'fate')}{who}"


def next_roll(fleet: Fleet) -> tuple[str, int]:
    return roll_key("hazard_fleet", 0), 100


def _all_lost(fleet: Fleet) -> Fleet:
    everyone = tuple(range(len(fleet.ships)))
    return replace(fleet, sunk=everyone, emptied=everyone)


def _check(
    terms: Terms, fleet: Fleet, peril: str, chance: Fraction, day: int, dice: Dice
) -> tuple[Fleet, Entry]:
    """I9: over the ships still afloat, empty ones included."""
    leg, percent = list(PERILS).index(peril), shown(chance)
    roll = dice.roll(f"{peril}_fleet", 100, leg=leg)
    entry = Entry(
        day=day, text=f"{PERILS[peril]}, at {percent}%. The fleet rolled {roll}: ", money=[]
    )
    if roll <= terms.all_lost_up_to:
        entry["text"] += f"on {terms.all_lost_up_to} or less, every ship is lost."
        return _all_lost(fleet), entry
    if roll >= terms.all_safe_from:
        entry["text"] += f"on {terms.all_safe_from} or more, every ship is safe."
        return fleet, entry

    entry["text"] += "each ship takes her own chance."
    sunk, emptied, lines, fails_on = set(fleet.sunk), set(fleet.emptied), [], int(chance)
    for place, ship in enumerate(fleet.ships):
        if place in sunk:
            continue
        roll, result = dice.roll(f"{peril}_ship", 100, leg=leg, ship=place), "safe."
        if roll <= fails_on:
            if dice.roll("fate", 2, leg=leg, ship=place) == 2:
                sunk.add(place)
                result = "failed, and a 2 on the d2 lost the ship."
            else:
                lost = "cost nothing, as she was empty" if place in emptied else "lost her cargo"
                result = f"failed, and a 1 on the d2 {lost}."
            emptied.add(place)
        lines.append(f"{ship.name} rolled {roll} against {percent}%: {result}")
    entry["lines"] = lines
    return replace(fleet, sunk=tuple(sorted(sunk)), emptied=tuple(sorted(emptied))), entry


def _end(fleet: Fleet, day: int, entries: list[Entry]) -> Step[Fleet]:
    """I5, I12."""
    count, sunk = len(fleet.ships), len(fleet.sunk)
    arrived = sum(
        ship.invest for place, ship in enumerate(fleet.ships) if place not in fleet.emptied
    )
    if sunk == count:
        text, money = "Nothing came home.", [("Lost with the fleet", -fleet.chest)]
        headline = "the fleet is lost" if count > 1 else "the ship is lost"
    else:
        text = f"Of {count} sent, {count - sunk} came home and {count - len(fleet.emptied)} traded."
        money = [
            ("Goods that arrived, at cost", arrived),
            (f"Gain on them, at × {shown(fleet.rate)}", times(arrived, fleet.rate)),
        ]
        cargoes = f"{len(fleet.emptied)} of {count} cargoes" if count > 1 else "the cargo"
        losses = [f"{sunk} of {count} ships"] * bool(sunk)
        losses += [cargoes] * (len(fleet.emptied) > sunk)
        headline = f"home, with {' and '.join(losses)} lost" if losses else "home"
    entries.append(Entry(day=day, text=text, money=[line for line in money if line[1]]))
    lots = [
        Lot(ship.ship, ship.invest, "lost")
        if place in fleet.emptied
        else Lot(ship.ship, ship.invest, "sold", ship.invest + times(ship.invest, fleet.rate))
        for place, ship in enumerate(fleet.ships)
    ]
    ending = Ending(
        day=day,
        port=fleet.home if sunk < count else None,
        news_day=day,
        headline=f"{fleet.title}: {headline}",
        tells_log=True,
        fates=[
            Fate(ship=ship.ship, afloat=place not in fleet.sunk, cargo=0)
            for place, ship in enumerate(fleet.ships)
            if ship.ship is not None
        ],
    )
    return Step(replace(fleet, is_over=True), entries, day, lots, ending)
