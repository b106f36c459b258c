"""Playing a script through the rules that a campaign uses."""

from collections import deque
from hashlib import sha256
from typing import Any

from trade.rehearsal.script import Script, ScriptError
from trade.rules.contract import AnySystem, Plan, RuleError, World
from trade.rules.dice import Dice
from trade.rules.playing import Played, play_out
from trade.rules.quote import Quote
from trade.rules.systems import SYSTEMS


class ListedDice(Dice):
    """Takes each purpose's listed results in turn, and rolls when they run out."""

    def __init__(self, listed: dict[str, list[int]], seed: int) -> None:
        super().__init__(sha256(str(seed).encode()).digest(), 0, {})
        self.listed = {purpose: deque(values) for purpose, values in listed.items()}

    def override(self, purpose: str, key: str, possible: range) -> int | None:
        if not self.listed.get(purpose):
            return None
        value = self.listed[purpose].popleft()
        if value not in possible:
            raise ScriptError(
                f"dice.{purpose}: {value} cannot be rolled; "
                f"it is from {possible[0]} to {possible[-1]}."
            )
        return value


def play(script: Script, seed: int) -> Played:
    system, world, plan = _lawful(script)
    dice = ListedDice(script.dice.model_dump(), seed)
    return play_out(system.begin, system.advance, world, plan, dice)


def odds(script: Script) -> Quote:
    system, world, plan = _lawful(script)
    return system.quote(world, plan, hurry=False)


def _lawful(script: Script) -> tuple[AnySystem, World[Any], Plan[Any]]:
    system, (world, plan) = SYSTEMS[script.rules], script.setting()
    try:
        system.check(world, plan)
    except RuleError as error:
        raise ScriptError(
            f"{'area.state' if error.field == 'area' else 'orders.' + error.field}: {error}"
        ) from error
    return system, world, plan
