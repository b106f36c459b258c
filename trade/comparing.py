"""The odds of a few likely voyages, before and after a change of the rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from campaign.models import Campaign
from trade.rules.contract import Hull, HullType, RuleError, World
from trade.rules.quote import Quote
from trade.worlds import system_of, world_known_on

NEW_TYPE = 1  # stands for the id of a type that is not yet saved


class Compared(NamedTuple):
    label: str
    before: Quote | None
    after: Quote | None


def compare_terms(campaign: Campaign, terms: Any) -> list[Compared]:
    """For the cheapest ship that is not hired by the month, and the cheapest caravan."""
    world = world_known_on(campaign, campaign.day)
    kinds: dict[bool, int] = {}
    by_price = sorted(
        world.hull_types.items(), key=lambda each: (each[1].upkeep >= each[1].price, each[1].price)
    )
    for pk, kind in by_price:
        if kind.is_for_sale:
            kinds.setdefault(kind.travels == "road", pk)
    chosen = [kinds[is_caravan] for is_caravan in sorted(kinds)]
    return _compared(campaign, world, replace(world, terms=terms or world.terms), chosen)


def compare_types(campaign: Campaign, pk: int, hull: HullType | None) -> list[Compared]:
    world = world_known_on(campaign, campaign.day)
    after = replace(world, hull_types={**world.hull_types, pk: hull}) if hull else world
    return _compared(campaign, world, after, [pk])


def _compared(
    campaign: Campaign, was: World[Any], now: World[Any], kinds: list[int]
) -> list[Compared]:
    before = dict(_quotes(campaign, was, kinds))
    is_same = (was.terms, was.hull_types) == (now.terms, now.hull_types)
    after = before if is_same else dict(_quotes(campaign, now, kinds))
    names = {**was.hull_types, **now.hull_types}
    return [
        Compared(f"{names[pk].name}: {label}", before.get((pk, label)), after.get((pk, label)))
        for pk, label in before | after
    ]


def _quotes(
    campaign: Campaign, world: World[Any], kinds: list[int]
) -> Iterator[tuple[tuple[int, str], Quote]]:
    system = system_of(campaign)
    for pk in filter(world.hull_types.__contains__, kinds):
        kind = world.hull_types[pk]
        hull = Hull(pk, kind.name, kind.price, kind.traits, 0, travels=kind.travels)
        for label, plan in system.samples(world, hull, campaign.home_port_id or 0, campaign.day):
            with suppress(RuleError):
                system.check(world, plan)
                yield (pk, label), system.quote(world, plan)
