"""Playing a venture from start to end, with no campaign around it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from trade.rules.contract import Ending, Entry, Plan, Step, World
from trade.rules.dice import Dice, Roll


class Played(NamedTuple):
    state: Any
    ending: Ending
    log: list[Entry]
    rolls: list[Roll]

    @property
    def cash(self) -> int:
        return sum(amount for entry in self.log for _, amount in entry["money"])


def play_out(
    begin: Callable[..., Step[Any]],
    advance: Callable[..., Step[Any]],
    world: World[Any],
    plan: Plan[Any],
    dice: Dice,
) -> Played:
    step = begin(world, plan, dice)
    log = list(step.entries)
    while step.ending is None:
        step = advance(world, step.state, step.due, dice)
        log += step.entries
    return Played(step.state, step.ending, log, dice.rolls)
