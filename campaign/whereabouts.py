"""Where characters are, day by day."""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.models import Character, Stay
from campaign.prepared import prepared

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


@prepared
def _stays(characters: list[int], since: int) -> QuerySet[Stay, tuple[Any, ...]]:
    """The one that each was in on that day, and all after it."""
    standing = Stay.objects.filter(character=OuterRef("pk"), day__lte=since).order_by("-day", "-id")
    each = Character.objects.filter(pk__in=characters).values(
        stay=Subquery(standing.values("pk")[:1])
    )
    later = Stay.objects.filter(character__in=characters, day__gt=since).values("pk")
    wanted = each.order_by().union(later.order_by(), all=True)
    return Stay.objects.filter(pk__in=wanted).values_list("character", *Spot._fields)


def whereabouts_of(characters: Iterable[Character], since: int) -> dict[int, Whereabouts]:
    """By character, and true from the day `since` on. Older stays are not read."""
    found = {each.pk: Whereabouts(each.home_id) for each in characters}
    for character, *spot in _stays(list(found), since):
        found[character].add(Spot(*spot))
    return found


def whereabouts_in(
    characters: Mapping[int, Character], today: int, earlier: Iterable[tuple[int, int]]
) -> dict[int, Whereabouts]:
    """Everyone's from today on. `earlier` names characters whose past matters, and from when."""
    found = whereabouts_of(characters.values(), today)
    if past := [(character, day) for character, day in earlier if day < today]:
        those = {characters[character] for character, _ in past}
        found |= whereabouts_of(those, min(day for _, day in past))
    return found


def spot_of(character: Character) -> Spot:
    """On his own date."""
    return whereabouts_of([character], character.today)[character.pk].on(character.today)
