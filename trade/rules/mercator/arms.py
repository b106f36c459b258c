"""M14. Damage, the modifiers against armour, and weapons' prices are house values."""

from typing import Literal, NamedTuple

from trade.rules.contract import Strict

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

SHIELD_PRICE = 20
THROWN_HITS_ON = 18


class Weapon(NamedTuple):
    price: int
    damage: int  # dice
    against: tuple[int, int, int, int]  # no armour, jack, mesh, cloth
    use: Literal["hand", "thrown", "shot"] = "hand"  # the last two open the fight
    thrown_damage: int = 0
    crew: int = 1


_SPEAR = (1, 0, -2, -2)
WEAPONS: dict[WeaponName, Weapon] = {
    "dagger": Weapon(0, 2, (0, -1, -4, -4), "thrown", thrown_damage=2),
    "shortsword": Weapon(30, 2, (1, 0, -3, -3)),
    "sword": Weapon(60, 2, (3, 2, -2, -3)),
    "spear": Weapon(10, 2, _SPEAR),
    "javelin": Weapon(10, 2, (0, -1, -3, -3), "thrown", thrown_damage=3),  # a spear at -1
    "sling": Weapon(2, 2, (0, -1, -3, -4), "shot"),
    "self bow": Weapon(30, 1, (1, 0, -2, -3), "shot"),
    "recurve bow": Weapon(75, 2, (2, 1, -1, -2), "shot"),
    "arcuballista": Weapon(100, 3, (3, 3, 1, 0), "shot", crew=3),  # the price is for each man
}


class Armour(NamedTuple):
    price: int
    counts_as: int  # a place in Weapon.against


ARMOURS: dict[ArmourName, Armour] = {
    "none": Armour(0, 0),
    "leather": Armour(20, 1),
    "chainmail": Armour(400, 2),
    "scale": Armour(600, 2),
    "segmentata": Armour(1_000, 3),
}


class Kit(Strict):
    weapon: WeaponName = "dagger"
    armour: ArmourName = "none"
    shield: bool = False

    @property
    def prices(self) -> dict[str, int]:
        return {
            self.weapon: WEAPONS[self.weapon].price,
            f"{self.armour} armour": ARMOURS[self.armour].price,
            "shield" if self.shield else "no shield": SHIELD_PRICE * self.shield,
        }
