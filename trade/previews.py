"""A preview is the real tick, rolled back. From it, the GM sets dice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from campaign.collector import collector_paused
from campaign.deeds import locked, record
from campaign.models import Act, Campaign, Character, Report, User
from trade.clock import commit, outcome_of, play, ticking
from trade.models import Override
from trade.resolver import Resolver
from trade.rules.contract import Ending, Entry
from trade.rules.dice import Roll
from trade.rules.fates import Future, dice_to_sink, dice_to_spare
from trade.worlds import rules_refusing, system_of


class Foreseen(NamedTuple):
    id: int
    title: str
    owner: Character
    entries: list[Entry]
    rolls: list[Roll]
    ending: Ending | None
    is_secret: bool

    @property
    def loses_a_ship(self) -> bool:
        ending = self.ending
        return ending is not None and not (
            ending["port"] and all(f["afloat"] for f in ending["fates"])
        )

    @property
    def is_set(self) -> bool:
        return any("natural" in roll for roll in self.rolls)


@dataclass
class Preview:
    days: int
    to_day: int
    outcome: str  # which a tick can be asked to match
    ventures: list[Foreseen]  # those to which anything happens, losses first
    told: list[tuple[Character, list[dict[str, Any]]]]


@contextmanager
def _trial(
    campaign: Campaign, days: int | None, revision: int, house_rule: bool
) -> Iterator[Resolver]:
    with ticking(copy(campaign), days, revision, house_rule) as resolver:
        yield resolver
        transaction.set_rollback(True)


@collector_paused()
def preview(campaign: Campaign, by: User, days: int | None, house_rule: bool = False) -> Preview:
    with _trial(campaign, days, campaign.revision, house_rule) as resolver:
        for _ in play(resolver, days):
            pass
        tick = commit(resolver, by)
    characters, told = resolver.disclosure.characters, defaultdict(list)
    for report in resolver.batch.written[Report]:
        told[report["character_id"]].append(
            report | {"profit": sum(n for _, n in report["accounts"])}
        )
    ventures = [
        Foreseen(
            each.id,
            each.title,
            characters[each.owner],
            each.entries(each.logged),
            each.dice.rolls,
            each.ending,
            each.due is not None,
        )
        for each in resolver.ventures
        if len(each.log) > each.logged or each.dice.rolls
    ]
    ventures.sort(key=lambda each: (not each.loses_a_ship, each.title, each.id))
    return Preview(
        resolver.day - tick.day,
        resolver.day,
        outcome_of(resolver),
        ventures,
        [(character, told[pk]) for pk, character in characters.items() if pk in told],
    )


def set_dice(
    campaign: Campaign,
    by: User,
    orders_id: int,
    values: Mapping[str, int | None],
    revision: int,
    why: str = "",
) -> None:
    """By each die's key. None gives a die back its own value."""
    with locked(campaign, outside_the_game=True):
        orders = campaign.orders.filter(pk=orders_id).first()
        if revision != campaign.revision or orders is None:
            raise ValidationError("The clock moved while you were writing, so no die was set.")
        standing = dict(orders.overrides.values_list("key", "value"))
        if not (
            values := {key: value for key, value in values.items() if value != standing.get(key)}
        ):
            return
        label_of = system_of(campaign).setting.die_label
        said = "; ".join(
            f"{label_of(key)}: {'as it fell' if value is None else value}"
            for key, value in values.items()
        )
        text = f"{why or 'Set the dice of'} {orders}, for {orders.character} ({said})"
        act = record(campaign, by, text, kind=Act.Kind.ROLL)
        orders.overrides.filter(key__in=values).delete()
        Override.objects.bulk_create(
            Override(orders=orders, key=key, value=value, act=act)
            for key, value in values.items()
            if value is not None
        )


def seal_fate(
    campaign: Campaign,
    by: User,
    venture_id: int,
    days: int,
    revision: int,
    *,
    sinks: bool,
    house_rule: bool = False,
) -> None:
    """Pick dice that sink a venture in the coming days, or that bring every ship through them."""
    with _trial(campaign, days, revision, house_rule) as resolver:
        venture = next((each for each in resolver.ventures if each.id == venture_id), None)
    if venture is None or venture.ending or venture.held or venture.due is None:
        raise ValidationError("That venture rolls no dice in these days.")
    future = Future(
        resolver.system,
        resolver.worlds[venture.edition],
        resolver.state_of(venture),
        venture.due,
        campaign.day + days,
        venture.dice,
        house_rule,
    )
    with rules_refusing():
        values = (dice_to_sink if sinks else dice_to_spare)(future, SystemRandom())
    set_dice(campaign, by, venture_id, values, revision, "Sank" if sinks else "Spared")
