"""M2 to M4: the tables of a week at sea."""

from typing import Literal

from pydantic import Field

from trade.rules.tables import DiceRow, Modifier, Name

Met = Literal[
    "nothing", "trouble", "pirates", "wreckage", "secret",
    "merchant", "patrol", "courier", "familiar", "chest",
]  # fmt: skip


class Hazard(DiceRow):
    name: Name | None = Field(default=None, title="Hazard; blank for none")
    modifier: Modifier = Field(default=0, title="To damage")
    forces_landfall: bool = Field(default=False, title="Costs a week")


class Damage(DiceRow):
    points: int = Field(default=0, ge=0, le=100, title="Strength lost")
    further_die: bool = Field(default=False, title="And 1d more")


class Meeting(DiceRow):
    met: Met = Field(default="nothing", title="She meets")


class Reaction(DiceRow):
    mood: Name = Field(title="They seem")


HAZARDS = (
    Hazard(up_to=1, name="a reef", modifier=1),
    Hazard(up_to=2, name="a storm", forces_landfall=True),
    Hazard(up_to=3, name="a sandbank"),
    Hazard(up_to=4, name="a squall", modifier=-1),
    Hazard(up_to=6),
)
DAMAGE = (
    Damage(up_to=3),
    Damage(up_to=5, points=1),
    Damage(up_to=6, points=2),
    Damage(up_to=7, further_die=True),
)
_MET: dict[int, Met] = {
    2: "trouble", 3: "pirates", 4: "wreckage", 5: "secret", 6: "merchant",
    8: "nothing", 9: "patrol", 10: "courier", 11: "familiar", 12: "chest",
}  # fmt: skip
MEETINGS = tuple(Meeting(up_to=roll, met=met) for roll, met in _MET.items())
_MOODS = {5: "hostile", 8: "wary", 11: "civil", 12: "friendly"}
REACTIONS = tuple(Reaction(up_to=roll, mood=mood) for roll, mood in _MOODS.items())
