"""Dice that depend on what is being rolled for, and never on when or in what order."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import NotRequired, TypedDict


class Roll(TypedDict):
    key: str
    sides: int
    value: int
    count: NotRequired[int]
    natural: NotRequired[int]  # what the die showed, where the GM's value replaced it


def shaker(secret: bytes, owner: int | str) -> blake2b:
    return blake2b(f"{owner}/".encode(), key=secret, digest_size=16)


def cast(shaker: blake2b, names: Iterable[bytes], sides: int) -> int:
    """The total that named dice show. Without the secret it cannot be foreseen."""
    total = 0
    for name in names:
        die = shaker.copy()
        die.update(name)
        total += int.from_bytes(die.digest()) % sides + 1
    return total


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


@lru_cache(4096)
def _handful(
    purpose: str, sides: int, leg: int, ship: int, number: int, count: int
) -> tuple[str, list[bytes], range]:
    """A roll's key, the name of each of its dice, and what they can come to."""
    key = roll_key(purpose, leg, ship, number)
    names = [key, *(f"{key}/{die}" for die in range(1, count))]
    return key, [name.encode() for name in names], range(count, count * sides + 1)


@lru_cache(16384)
def _fallen(key: str, sides: int, count: int, value: int) -> Roll:
    """Rolls are never changed, so the hundreds of thousands in a large tick can share a few."""
    roll = Roll(key=key, sides=sides, value=value)
    return roll | {"count": count} if count > 1 else roll


class Dice:
    """One venture's dice. Every roll is kept in `rolls`."""

    def __init__(self, secret: bytes, venture: int, overrides: dict[str, int]) -> None:
        self.secret = secret
        self.venture = venture
        self.overrides = overrides
        self.rolls: list[Roll] = []
        self._shaker = shaker(secret, venture)

    def roll(
        self, purpose: str, sides: int, *, leg: int, ship: int = 0, number: int = 0, count: int = 1
    ) -> int:
        """The total of `count` dice."""
        key, names, possible = _handful(purpose, sides, leg, ship, number, count)
        natural = cast(self._shaker, names, sides)
        if (given := self.override(purpose, key, possible)) is None:
            self.rolls.append(_fallen(key, sides, count, natural))
            return natural
        self.rolls.append(_fallen(key, sides, count, given) | {"natural": natural})
        return given

    def override(self, purpose: str, key: str, possible: range) -> int | None:
        """One that was set for a die that has since lost that face is passed over."""
        given = self.overrides.get(key)
        return given if given is not None and given <= possible[-1] else None

    def spare(self) -> "Dice":
        """The same dice, for a trial whose rolls are not to be kept."""
        return Dice(self.secret, self.venture, self.overrides)
