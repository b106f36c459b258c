"""M15: a boarding fight, played to its end."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from trade.rules.mercator.arms import Kit
from trade.rules.mercator.crew import BEST_SKILL, Crew
from trade.rules.mercator.sheets import read_sheet
from trade.rules.mercator.terms import Terms

MOST_ROUNDS = 40
PIRATE_KIT = Kit(weapon="shortsword", armour="leather")

Result = Literal["driven off", "plundered", "taken"]
_sheet = lru_cache(read_sheet)


@dataclass(slots=True)
class Fighter:
    body: list[int]  # strength, dexterity and endurance, as wounds leave them
    skill: int
    kit: Kit
    blows: int = 0
    recovering: bool = False
    is_wounded: bool = False

    @property
    def stands(self) -> bool:
        return min(self.body) > 0


class Fight(NamedTuple):
    result: Result
    rounds: list[str]


class Melee:
    """The fight's many dice all follow from one stored roll, the seed."""

    def __init__(self, terms: Terms, seed: int) -> None:
        self.terms, self.random = terms, Random(seed)

    def throw(self, dice: int) -> int:
        total = dice
        for _ in range(dice):
            total += int(self.random.random() * 6)
        return total

    def play(self, crew: Crew) -> Fight:
        ours = muster(crew)
        theirs = [
            Fighter([7, 7, 7], 1, PIRATE_KIT)
            for _ in range(self.throw(2) + self.terms.pirates_besides)
        ]
        rounds = [f"{len(theirs)} pirates came against {len(ours)} of ours."]
        leadership = min(crew.skill("mate"), 2)
        for number in range(1, MOST_ROUNDS + 1):
            if not (us := _standing(ours)):
                return Fight("taken", rounds)
            them = _standing(theirs)
            for side, foes in (us, them), (them, us):  # both strike before either falls
                for place, fighter in enumerate(side):
                    if not place % self.terms.weapons[fighter.kit.weapon].crew or number > 1:
                        self.attack(fighter, foes[place % len(foes)], opening=number == 1)
            left, foes_left = len(_standing(ours)), len(_standing(theirs))
            rounds.append(f"Round {number}: {left} of ours and {foes_left} of theirs still stood.")
            if self.breaks(foes_left, len(theirs), 0):
                return Fight("driven off", [*rounds, "The pirates broke."])
            if self.breaks(left, len(ours), leadership):
                result: Result = "taken" if left * 3 <= len(ours) else "plundered"
                return Fight(result, [*rounds, "Our people gave way."])
        return Fight("driven off", [*rounds, "Both sides were spent, and the pirates drew off."])

    def breaks(self, standing: int, men: int, leadership: int) -> bool:
        """A side tests its morale each round, once it has lost a quarter."""
        return not standing or (
            standing * 4 <= men * 3 and self.throw(2) + leadership < self.terms.stands_on
        )

    def attack(self, fighter: Fighter, foe: Fighter, opening: bool) -> None:
        weapon = self.terms.weapons[fighter.kit.weapon]
        if fighter.recovering:
            fighter.recovering = False
        elif opening and weapon.use == "thrown":
            fighter.recovering = fighter.kit.weapon == "javelin"
            if self.throw(2) + fighter.body[1] + fighter.skill >= self.terms.thrown_hits_on:
                self.wound(foe, weapon.thrown_damage)
        elif opening == (weapon.use == "shot"):
            self.strike(fighter, foe, fighter.kit, parried=not opening)
        elif not opening:
            self.strike(fighter, foe, Kit(), parried=True)  # archers draw their daggers

    def strike(self, fighter: Fighter, foe: Fighter, kit: Kit, parried: bool) -> None:
        weapon = self.terms.weapons[kit.weapon]
        fighter.blows += 1
        tired = self.terms.tired if fighter.blows > fighter.body[2] else 0
        against = getattr(weapon, self.terms.armours[foe.kit.armour].counts_as)
        if (
            self.throw(2) + fighter.skill + against + tired - self.parry(foe) * parried
            >= self.terms.hits_on
        ):
            self.wound(foe, weapon.damage)

    def parry(self, fighter: Fighter) -> int:
        """M14: only with a shield, and not by skill with a bow."""
        is_archer = self.terms.weapons[fighter.kit.weapon].use == "shot"
        return fighter.skill if fighter.kit.shield and not is_archer else 0

    def wound(self, foe: Fighter, dice: int) -> None:
        """The first wound falls on one characteristic; later dice, on whichever is highest."""
        if not foe.is_wounded:
            foe.is_wounded = True
            foe.body[self.throw(1) % 3] -= self.throw(dice)
            return
        for _ in range(dice):
            foe.body[foe.body.index(max(foe.body))] -= self.throw(1)


def muster(crew: Crew) -> list[Fighter]:
    fighters = []
    for hands in crew.hands:
        if kit := crew.kit_of(hands):
            body, skill = (7, 7, 7), int(hands.post == "guard")
            if hands.sheet:
                sheet = _sheet(hands.sheet)
                strength, dexterity, endurance, *_ = sheet.characteristics
                body, skill = (
                    (strength, dexterity, endurance),
                    min(sheet.skill(kit.weapon), BEST_SKILL),
                )
            fighters += [Fighter(list(body), skill, kit) for _ in range(hands.count)]
    return fighters


def _standing(side: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in side if fighter.stands]
