"""What the GM chooses, and the figures that he does not."""

from typing import Literal, NamedTuple

from pydantic import Field

from trade.rules.contract import Strict

Handling = Literal["log only", "house rule", "ask the GM"]
Size = Literal["small", "medium", "large"]
PortClass = Literal["minor", "medium", "major"]

# M6, M7
DAYS_TO_PAY_DAY = 28
HANDLING_FEE = 1
REPAIR_COST = 5
PORTARIA_PERCENT = 2

# M8
DECK_FARE, CABIN_FARE, FREIGHT_A_TON = 20, 200, 20
MADE_GOOD_A_TON = 30  # house

GUILD_FEE = 1_000  # house


class Throw(NamedTuple):
    dice: int
    plus: int = 0
    times: int = 1


class Trade(NamedTuple):
    """M9, M11. All but the consignments, and a minor port's deck passengers, are house values."""

    consignments: Throw
    deck: Throw
    cabin: Throw
    wares: int
    best_broker: int


TRADE: dict[PortClass, Trade] = {
    "minor": Trade(Throw(1, -3), Throw(1, -1), Throw(1, -5), wares=1, best_broker=1),
    "medium": Trade(Throw(1, -1), Throw(1, 1), Throw(1, -4), wares=2, best_broker=2),
    "major": Trade(Throw(1, 2), Throw(2), Throw(1, -3), wares=2, best_broker=4),
}
TONS: dict[Size, Throw] = {
    "small": Throw(1),
    "medium": Throw(1, times=5),
    "large": Throw(2, times=10),
}


def _handling(title: str, default: Handling) -> Handling:
    return Field(default, title=f"{title} (M4)")


class Terms(Strict):
    trouble: Handling = _handling("A vessel in trouble", "house rule")
    pirates: Handling = _handling("Pirates", "house rule")
    wreckage: Handling = _handling("Wreckage", "house rule")
    secret: Handling = _handling("A vessel with a secret", "log only")
    merchant: Handling = _handling("A merchant ship", "log only")
    patrol: Handling = _handling("A naval patrol", "house rule")
    courier: Handling = _handling("An imperial courier", "log only")
    familiar: Handling = _handling("A familiar vessel", "log only")
    chest: Handling = _handling("A floating chest", "house rule")
