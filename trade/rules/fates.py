"""Finding dice that sink a venture, or spare it. They are drawn evenly from those that would."""

from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Any, NamedTuple

from trade.rules.contract import AnySystem, Ending, RuleError, World
from trade.rules.dice import Dice, Roll, faces_of, leg_of, purpose_of

MOST_FACES, MOST_TRIES, MOST_DICE = 100, 20_000, 300
Values = dict[str, int]


class Outcome(NamedTuple):
    ending: Ending | None
    rolls: list[tuple[int, Roll]]  # the fateful ones, with their days

    @property
    def keys(self) -> set[str]:
        return {roll["key"] for _, roll in self.rolls}

    @property
    def is_sunk(self) -> bool:
        return self.ending is not None and self.ending["port"] is None

    @property
    def luck(self) -> tuple[float, int, bool]:
        """Greater as her loss comes later, and takes fewer ships."""
        if self.ending is None:
            return inf, 0, True
        afloat = [fate["afloat"] for fate in self.ending["fates"]]
        is_whole = all(afloat) and not self.is_sunk
        return inf if is_whole else self.ending["day"], sum(afloat), not self.is_sunk


class _Shaken(Dice):
    """One leg's fateful dice are thrown afresh."""

    shaken: tuple[Random, int, frozenset[str]]

    def override(self, purpose: str, key: str, possible: range) -> int | None:
        random, leg, fateful = self.shaken
        if purpose in fateful and leg_of(key) == leg:
            return random.choice(possible)
        return super().override(purpose, key, possible)


@dataclass(frozen=True)
class Future:
    """A venture from its present state up to a day, or until it is held for the GM."""

    system: AnySystem
    world: World[Any]
    state: Any
    due: int
    last_day: int
    dice: Dice
    house_rule: bool

    def given(self, values: Values) -> Outcome:
        return self.played(Dice(self.dice.secret, self.dice.venture, self.dice.overrides | values))

    def played(self, dice: Dice) -> Outcome:
        system, state, day, ending = self.system, self.state, self.due, None
        rolls: list[tuple[int, Roll]] = []
        while day <= self.last_day and ending is None:
            step = system.advance(self.world, state, day, dice)
            if step.hold and self.house_rule and system.resume:
                step = system.resume(self.world, step.state, None, day, dice)
            rolls += [(day, r) for r in dice.rolls if purpose_of(r) in system.setting.fateful]
            dice.rolls.clear()
            if step.hold:
                break
            state, day, ending = step.state, step.due, step.ending
        return Outcome(ending, rolls)


def _faces(roll: Roll, random: Random) -> list[int]:
    faces = faces_of(roll)
    return random.sample(faces, min(len(faces), MOST_FACES))


def dice_to_spare(future: Future, random: Random) -> Values:
    """The dice as they fell, if those will do. Or else one is changed at a time, the last first."""
    rolls = [roll for _, roll in future.given({}).rolls]
    values = {roll["key"]: roll["natural"] for roll in rolls if "natural" in roll}
    values, met = values if future.given(values).luck[0] == inf else {}, set[str]()
    for _ in range(MOST_DICE):
        if (now := future.given(values)).luck[0] == inf:
            return values
        met |= now.keys
        if (step := _step_to_safety(future, values, now, met, random)) is None:
            break
        values = step
    raise RuleError("", "No die would spare her. Step into the voyage, and enter a result.")


def _step_to_safety(
    future: Future, values: Values, now: Outcome, met: set[str], random: Random
) -> Values | None:
    """Failing better luck, she gets past one peril to meet another on the same day."""
    further = None
    for _, roll in now.rolls[::-1]:
        for face in _faces(roll, random):
            then = future.given(changed := values | {roll["key"]: face})
            if then.luck > now.luck:
                return changed
            if further is None and then.luck == now.luck and then.keys - met:
                further = changed
    return further


def dice_to_sink(future: Future, random: Random) -> Values:
    """One die if one will do, and otherwise as few of one leg's as will."""
    now = future.given({})
    if now.is_sunk:
        return {}
    for day, roll in now.rolls[:MOST_FACES]:
        until_then = replace(future, last_day=day)
        for face in _faces(roll, random):
            if until_then.given({roll["key"]: face}).is_sunk:
                return {roll["key"]: face}
    if now.rolls and (values := _shake(future, now, random)):
        for key in list(values):
            fewer = {other: value for other, value in values.items() if other != key}
            values = fewer if future.given(fewer).is_sunk else values
        return values
    raise RuleError(
        "", "No roll in these days would sink her. Step into the voyage, and enter her loss."
    )


def _shake(future: Future, now: Outcome, random: Random) -> Values:
    leg = leg_of(now.rolls[0][1]["key"])
    last_day = max(day for day, roll in now.rolls if leg_of(roll["key"]) == leg)
    dice = _Shaken(future.dice.secret, future.dice.venture, future.dice.overrides)
    dice.shaken = random, leg, future.system.setting.fateful
    that_leg = replace(future, last_day=last_day)
    for _ in range(MOST_TRIES):
        if (outcome := that_leg.played(dice)).is_sunk:
            return {roll["key"]: roll["value"] for _, roll in outcome.rolls}
    return {}
