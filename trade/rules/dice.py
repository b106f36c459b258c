"""Dice that depend on what is being rolled for, and never on when or in what order."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NotRequired, TypedDict


class Roll(TypedDict):
    key: str
    sides: int
    value: int
    count: NotRequired[int]
    natural: NotRequired[int]  # what the die showed, where the GM's value replaced it


def cast(secret: bytes, name: str, sides: int) -> int:
    """The face that a named die shows. Without the secret it cannot be foreseen."""
    digest = blake2b(name.encode(), key=secret, digest_size=16).digest()
    return int.from_bytes(digest) % sides + 1


def roll_key(purpose: str, leg: int, ship: int = 0, number: int = 0) -> str:
    return f"{purpose}/{leg}/{ship}/{number}"


def purpose_of(roll: Roll) -> str:
    return roll["key"].partition("/")[0]


def leg_of(key: str) -> int:
    return int(key.split("/")[1])


def faces_of(roll: Roll) -> range:
    count = roll.get("count", 1)
    return range(count, count * roll["sides"] + 1)


Label = Callable[[str], str]  # names a die, by its key


def parts_of(key: str) -> tuple[str, int, int, int]:
    """Its purpose, and its leg, ship and number, each counted from 1."""
    purpose, leg, ship, number, *_ = key.split("/")
    return purpose, int(leg) + 1, int(ship) + 1, int(number) + 1


def numbered(key: str) -> str:
    """'arrival 2' is the second of its kind."""
    purpose, leg, *_ = parts_of(key)
    return f"{purpose} {leg}"


def said(roll: Roll, label_of: Label) -> str:
    set_by_hand = f" (set by a GM; the die showed {roll['natural']})" if "natural" in roll else ""
    return f"{label_of(roll['key'])}: {roll['value']} on {die_of(roll)}{set_by_hand}"


def die_of(roll: Roll) -> str:
    return "a seed" if roll["sides"] > 10**6 else f"{roll.get('count', '')}d{roll['sides']}"


class Dice:
    """One venture's dice. Every roll is kept in `rolls`."""

    def __init__(self, secret: bytes, venture: int, overrides: dict[str, int]) -> None:
        self.secret = secret
        self.venture = venture
        self.overrides = overrides
        self.rolls: list[Roll] = []

    def roll(
        self, purpose: str, sides: int, *, leg: int, ship: int = 0, number: int = 0, count: int = 1
    ) -> int:
        """The total of `count` dice."""
        key = roll_key(purpose, leg, ship, number)
        natural = cast(self.secret, f"{self.venture}/{key}", sides)
        for die in range(1, count):
            natural += cast(self.secret, f"{self.venture}/{key}/{die}", sides)
        roll = Roll(key=key, sides=sides, value=natural)
        if count > 1:
            roll["count"] = count
        if (given := self.override(purpose, key, range(count, count * sides + 1))) is not None:
            roll.update({"value": given, "natural": natural})
        self.rolls.append(roll)
        return roll["value"]

    def override(self, purpose: str, key: str, possible: range) -> int | None:
        """One that was set for a die that has since lost that face is passed over."""
        given = self.overrides.get(key)
        return given if given is not None and given <= possible[-1] else None

    def spare(self) -> "Dice":
        """The same dice, for a trial whose rolls are not to be kept."""
        return Dice(self.secret, self.venture, self.overrides)
