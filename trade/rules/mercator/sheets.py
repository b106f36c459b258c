"""M13: a character, written as one line."""

import re
from random import Random
from typing import NamedTuple

LONGEST = 600
CHARACTERISTICS = (
    "Strength",
    "Dexterity",
    "Endurance",
    "Intelligence",
    "Education",
    "Social standing",
)
EXAMPLE = "Marcus Varro 798A65 Age 30 3 terms 150d Navigation-2, Dagger-1 Dagger, Cloak"

# Capitals may be run together with the name; small letters must stand apart, and hold a digit.
_SIX = re.compile(r"([0-9A-F]{6})(?!\w)|(?<!\w)((?=[a-f]*\d)[0-9a-f]{6})(?!\w)")
_FACTS = re.compile(
    r"[\s,;]*(?:age\s*(?P<age>\d{1,3}))?"
    r"[\s,;]*(?:(?P<terms>\d{1,2}(?:½|\.5)?)\s*terms?)?"
    r"[\s,;]*(?:(?P<cash>\d[\d,]{0,12})\s*(?:denarii|(?-i:d)))?",
    re.IGNORECASE,
)
_SKILL = re.compile(r"[\s,;]*([^\W\d][^\d,;]{1,40}?)[\s–-]*(\d)(?![\d])")


class Sheet(NamedTuple):
    name: str
    characteristics: tuple[int, ...]
    age: int | None
    terms: str
    cash: int
    skills: dict[str, int]
    possessions: list[str]

    def skill(self, name: str) -> int:
        return next((level for skill, level in self.skills.items() if skill.lower() == name), 0)

    @property
    def named_characteristics(self) -> list[tuple[str, int]]:
        return list(zip(CHARACTERISTICS, self.characteristics, strict=True))


def read_sheet(text: str) -> Sheet:
    line = " ".join(text.split())
    if len(line) > LONGEST:
        raise ValueError(f"A sheet has at most {LONGEST} characters.")
    six = _SIX.search(line)
    if not six:
        raise ValueError(f"A sheet needs six characteristics, each 1 to F, as in: {EXAMPLE}")
    characteristics = tuple(int(digit, 16) for digit in six[0])
    if 0 in characteristics:
        raise ValueError(f"No characteristic can be 0, as one is in {six[0]}.")
    facts = _FACTS.match(line, six.end())
    assert facts is not None
    skills, place = {}, facts.end()
    while skill := _SKILL.match(line, place):
        skills[skill[1].strip()], place = int(skill[2]), skill.end()
    return Sheet(
        name=line[: six.start()].strip(" ,:;"),
        characteristics=characteristics,
        age=int(facts["age"]) if facts["age"] else None,
        terms=facts["terms"] or "",
        cash=int((facts["cash"] or "0").replace(",", "")),
        skills=skills,
        possessions=[thing.strip() for thing in re.split("[,;]", line[place:]) if thing.strip()],
    )


_NAMES = (
    "Aristo Baro Callistus Demetrius Eutyches Felix Glaucus Hanno Isidorus Lysias Mago Nicanor "
    "Onesimus Philo Rufus Sosius Tryphon Urbanus Zeno"
)


def roll_sheet(seed: str, skill: str, level: int) -> str:
    """A hired hand. The same seed gives the same man, so that asking again finds no better."""
    random = Random(seed)
    six = "".join(f"{random.randint(1, 6) + random.randint(1, 6):X}" for _ in CHARACTERISTICS)
    name, terms = random.choice(_NAMES.split()), level + random.randint(1, 2)
    return f"{name} {six} Age {18 + 4 * terms} {terms} terms {skill.capitalize()}-{level}"
