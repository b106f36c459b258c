"""When ports are shut (D12). A voyage reads this live; all else is frozen when it sails."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trade.rules.dice import cast, shaker


class Spell(NamedTuple):
    """A run of days through which a port is shut, with a chance in a hundred, or is not."""

    chance: int
    days: range


@dataclass(frozen=True)
class Harbours:
    """What anyone may know: the closures announced, and the chance of ice."""

    closures: Mapping[int, Sequence[range]] = field(default_factory=dict)
    ice_chance: Mapping[int, int] = field(default_factory=dict)
    winter_month: Callable[[int], range | None] = lambda day: None

    def spell(self, port: int, day: int) -> Spell | None:
        for days in self.closures.get(port, ()):
            if day in days:
                return Spell(100, days)
        if (chance := self.ice_chance.get(port)) and (month := self.winter_month(day)):
            return Spell(chance, month)
        return None

    def is_shut(self, port: int, day: int, secret: bytes) -> bool:
        """The truth, which is the same for every ship."""
        spell = self.spell(port, day)
        if spell is None:
            return False
        name = f"{port}/{spell.days.start}".encode()
        return cast(shaker(secret, "ice"), [name], 100) <= spell.chance
