"""Where characters are, day by day."""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaign import bulk
from campaign.models import Campaign, Character, Stay

WRECKED = "shipwrecked"

_day = attrgetter("day")


class Spot(NamedTuple):
    """A stay, in memory. With neither a port nor anything to be aboard, he is away."""

    day: int
    port: int | None
    aboard: int | None = None
    note: str = ""


class Whereabouts:
    def __init__(self, home: int) -> None:
        self.at_home = Spot(0, home)
        self.spots: list[Spot] = []

    def add(self, spot: Spot) -> None:
        insort(self.spots, spot, key=_day)

    def on(self, day: int) -> Spot:
        index = bisect_right(self.spots, day, key=_day)
        return self.spots[index - 1] if index else self.at_home

    def from_day(self, day: int) -> Iterator[tuple[int, Spot]]:
        """Where he is on this day, and on each later day on which that changes."""
        yield day, self.on(day)
        for spot in self.spots[bisect_right(self.spots, day, key=_day) :]:
            yield spot.day, self.on(spot.day)


def whereabouts_of(characters: QuerySet[Character], since: int) -> dict[int, Whereabouts]:
    """By character, and true from the day `since` on. Older stays are not read."""
    standing = Stay.objects.filter(character=OuterRef("pk"), day__lte=since).order_by("-day", "-id")
    rows = list(
        bulk.read(
            characters.annotate(stay=Subquery(standing.values("pk")[:1])), "id", "home", "stay"
        )
    )
    found = {character: Whereabouts(home) for character, home, _ in rows}
    stays = Stay.objects.filter(
        Q(pk__in=[stay for *_, stay in rows if stay]) | Q(character__in=list(found), day__gt=since)
    )
    for character, *spot in bulk.read(stays, "character", *Spot._fields):
        found[character].add(Spot(*spot))
    return found


def whereabouts_in(
    campaign: Campaign, earlier: Iterable[tuple[int, int]]
) -> dict[int, Whereabouts]:
    """Everyone's from today on. `earlier` names characters whose past matters, and from when."""
    found = whereabouts_of(campaign.characters.all(), campaign.day)
    if past := [(character, day) for character, day in earlier if day < campaign.day]:
        those = campaign.characters.filter(pk__in={character for character, _ in past})
        found |= whereabouts_of(those, min(day for _, day in past))
    return found


def spot_of(character: Character) -> Spot:
    """On his own date."""
    stays = character.stays.filter(day__lte=character.today).values_list(*Spot._fields)
    return Spot(*(stays.last() or (0, character.home_id)))
