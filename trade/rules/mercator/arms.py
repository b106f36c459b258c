"""M14. Damage, the modifiers against armour, and weapons' prices are house values."""

from typing import Literal

from pydantic import Field

from trade.rules.tables import Coins, Modifier, Strict

WeaponName = Literal[
    "dagger",
    "shortsword",
    "sword",
    "spear",
    "javelin",
    "sling",
    "self bow",
    "recurve bow",
    "arcuballista",
]
ArmourName = Literal["none", "leather", "chainmail", "scale", "segmentata"]

Protection = Literal["bare", "jack", "mesh", "cloth"]


class Weapon(Strict):
    price: Coins = Field(title="Price")
    damage: int = Field(ge=0, le=12, title="Dice of damage")
    bare: Modifier = Field(title="Against bare")
    jack: Modifier = Field(title="Against jack")
    mesh: Modifier = Field(title="Against mesh")
    cloth: Modifier = Field(title="Against cloth")
    use: Literal["hand", "thrown", "shot"] = Field(title="Use")  # the last two open the fight
    thrown_damage: int = Field(ge=0, le=12, title="Dice if thrown")
    crew: int = Field(ge=1, le=12, title="Men to work it")


_WEAPONS = {
    "dagger": (0, 2, 0, -1, -4, -4, "thrown", 2, 1),
    "shortsword": (30, 2, 1, 0, -3, -3, "hand", 0, 1),
    "sword": (60, 2, 3, 2, -2, -3, "hand", 0, 1),
    "spear": (10, 2, 1, 0, -2, -2, "hand", 0, 1),
    "javelin": (10, 2, 0, -1, -3, -3, "thrown", 3, 1),  # a spear at -1
    "sling": (2, 2, 0, -1, -3, -4, "shot", 0, 1),
    "self bow": (30, 1, 1, 0, -2, -3, "shot", 0, 1),
    "recurve bow": (75, 2, 2, 1, -1, -2, "shot", 0, 1),
    "arcuballista": (100, 3, 3, 3, 1, 0, "shot", 0, 3),  # the price is for each man
}
WEAPONS = {
    name: Weapon.model_validate(dict(zip(Weapon.model_fields, row, strict=True)))
    for name, row in _WEAPONS.items()
}


class Armour(Strict):
    price: Coins = Field(title="Price")
    counts_as: Protection = Field(title="Counts as")


ARMOURS = {
    "none": Armour(price=0, counts_as="bare"),
    "leather": Armour(price=20, counts_as="jack"),
    "chainmail": Armour(price=400, counts_as="mesh"),
    "scale": Armour(price=600, counts_as="mesh"),
    "segmentata": Armour(price=1_000, counts_as="cloth"),
}


class Kit(Strict):
    weapon: WeaponName = "dagger"
    armour: ArmourName = "none"
    shield: bool = False
