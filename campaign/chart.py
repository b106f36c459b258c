"""Laying out the chart: ports, lanes, a course, and marks for ships."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Port, Route
from campaign.models.map import FOR_GOOD
from campaign.prepared import prepared

Point = tuple[float, float]
WITH_SECRETS = FOR_GOOD  # the day on which the GM's chart is drawn
CROWDED = 40  # with more ports than this, only names that have room are shown until it is enlarged
LETTER_WIDTH, LINE_HEIGHT = 7, 16

# Where a name stands beside its port, in ems.
LABELS = {
    "e": (0.9, 0.35, "start"),
    "w": (-0.8, 0.35, "end"),
    "n": (0, -0.8, "middle"),
    "s": (0, 1.5, "middle"),
    "nw": (0.35, -0.7, "end"),
    "ne": (0.5, -0.6, "start"),
}


class Dot(NamedTuple):
    """A port, as the chart needs it."""

    id: int
    name: str
    x: float
    y: float
    label: str = "e"
    is_retired: bool = False
    revealed_on: int = 0


class Marker(NamedTuple):
    name: str
    way: Sequence[int]  # the ports of her passage, or the one in which she lies
    along: float = 0
    is_wreck: bool = False


class Mark(NamedTuple):
    """Ships that are too close together to be drawn apart."""

    x: int
    y: int
    afloat: list[str]
    wrecks: list[str]

    @property
    def names(self) -> list[str]:
        return self.afloat + [f"{name} (lost)" for name in self.wrecks]


class Note(NamedTuple):
    """A few words beside a port's name."""

    text: str
    tone: str = ""


class Pin(NamedTuple):
    port: Dot
    label: tuple[float, float, str]
    state: str  # home, shut, secret, or nothing
    note: Note | None


@prepared
def _dots(campaign: Campaign, day: int) -> QuerySet[Port, tuple[Any, ...]]:
    return Port.objects.known_on(day).filter(campaign=campaign).values_list(*Dot._fields)


def _drawn(routes: QuerySet[Route]) -> QuerySet[Route, tuple[Any, ...]]:
    return routes.values_list("origin", "destination", "kind", "via")


@prepared
def _routes(campaign: Campaign) -> QuerySet[Route, tuple[Any, ...]]:
    return _drawn(Route.objects.filter(campaign=campaign))


@prepared
def _routes_from(ports: list[int]) -> QuerySet[Route, tuple[Any, ...]]:
    return _drawn(Route.objects.filter(origin__in=ports))


@dataclass
class Drawing:
    campaign: Campaign
    day: int  # it has the ports that are known by then
    markers: Sequence[Marker] = ()
    shut: Collection[int] = ()
    home: int | None = None
    legs: Sequence[Sequence[int]] = ()  # the ports along each, ends included
    returns: bool = True  # whether the last leg is the way home
    is_overland: bool = False
    notes: Mapping[int, Note] = field(default_factory=dict)

    @property
    def sheet(self) -> str:
        return self.campaign.drawing

    @property
    def size(self) -> Sequence[int]:
        size: Sequence[int] = self.campaign.drawing_size
        return size

    @property
    def offing(self) -> int:
        """How far west of a port its ships lie, on the chart whose sea is all to the west."""
        return 16 * (self.sheet == "coast")

    @cached_property
    def ports(self) -> dict[int, Dot]:
        return {row[0]: Dot(*row) for row in _dots(self.campaign, self.day)}

    @property
    def is_crowded(self) -> bool:
        return len(self.ports) > CROWDED

    def read_routes(self, between: Collection[int] | None = None) -> Sequence[tuple[Any, ...]]:
        return _routes(self.campaign) if between is None else _routes_from(list(between))

    @cached_property
    def pins(self) -> list[Pin]:
        """The ports whose names are shown. A home's is, and then each that still has room."""
        taken: set[tuple[int, int]] = set()
        pins = []
        for port in sorted(self.ports.values(), key=lambda port: port.id != self.home):
            left, row = port.x // LINE_HEIGHT, round(port.y / LINE_HEIGHT)
            cells = len(port.name) * LETTER_WIDTH // LINE_HEIGHT + 2
            room = {(int(left) + n, row + above) for n in range(cells) for above in (0, 1)}
            if not port.is_retired and not (self.is_crowded and room & taken):
                taken |= room
                pins.append(
                    Pin(port, self._label(port), self._state(port), self.notes.get(port.id))
                )
        return pins

    @property
    def small_pins(self) -> list[tuple[Dot, str]]:
        """The others, each with its state."""
        named = {pin.port.id for pin in self.pins}
        others = (port for port in self.ports.values() if port.id not in named)
        return [(port, self._state(port)) for port in others if not port.is_retired]

    def _label(self, port: Dot) -> tuple[float, float, str]:
        """On a GM's own sheet, a name that would run off the right edge is put on the left."""
        is_near_edge = self.sheet in ("blank", "picture") and port.x > 0.8 * self.size[0]
        return LABELS["w" if is_near_edge and port.label == "e" else port.label]

    def _state(self, port: Dot) -> str:
        if port.revealed_on == FOR_GOOD:
            return "secret"
        return "shut" if port.id in self.shut else "home" if port.id == self.home else ""

    @property
    def lanes(self) -> list[tuple[str, str]]:
        """For each kind of route, one path."""
        lines: dict[str, dict[frozenset[int], str]] = defaultdict(dict)
        for origin, destination, kind, via in self.read_routes():
            ends = frozenset((origin, destination))
            if ends not in lines[kind] and origin in self.ports and destination in self.ports:
                west = self.offing * (kind == "sea")
                lines[kind][ends] = _path(
                    [self._at(origin, west), *via, self._at(destination, west)]
                )
        return [(kind, "".join(paths.values())) for kind, paths in sorted(lines.items()) if paths]

    @property
    def course(self) -> list[str]:
        return [self._leg(way) for way in self.legs if self.ports.keys() >= set(way)]

    @property
    def stops(self) -> list[tuple[Dot, str]]:
        """Each port of call, with its numbers in the course."""
        numbers = defaultdict(list)
        for number, way in enumerate(self.legs[: -1 if self.returns else None], 1):
            numbers[way[-1]].append(str(number))
        return [(self.ports[pk], ", ".join(its)) for pk, its in numbers.items() if pk in self.ports]

    def _leg(self, way: Sequence[int]) -> str:
        if self.is_overland:
            return _path([self._at(port, 0) for port in way])
        if not self.offing:
            return _path([point for ends in pairwise(way) for point in self._line(*ends)])
        # The longer the leg, the further out to sea it stands, so that legs do not overlap.
        (x0, y0), (x1, y1) = ends = self._at(way[0], self.offing), self._at(way[-1], self.offing)
        west = min(x0, x1) - 14 - dist(*ends) * 0.22 - 22 * (way[-1] == self.home)
        return f"M{x0:.0f} {y0:.0f}C{west:.0f} {y0:.0f} {west:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"

    @property
    def marks(self) -> list[Mark]:
        width, near = self.size[0] if self.offing else 70, defaultdict(list)
        for marker in self.markers:
            x, y = self._place(marker)
            near[round(y / LINE_HEIGHT), x // width].append((x, marker))
        return [
            Mark(
                round(group[0][0]),
                row * LINE_HEIGHT,
                [marker.name for _, marker in group if not marker.is_wreck],
                [marker.name for _, marker in group if marker.is_wreck],
            )
            for (row, _), group in sorted(near.items())
        ]

    @cached_property
    def _bends(self) -> dict[tuple[int, int], list[Point]]:
        ways = [*self.legs, *(marker.way for marker in self.markers)]
        routes = self.read_routes({port for way in ways for port in way[:-1]})
        return {(start, end): via for start, end, kind, via in routes if kind != "road"}

    def _line(self, origin: int, destination: int) -> list[Point]:
        start, end = self._at(origin, self.offing), self._at(destination, self.offing)
        return [start, *self._bends.get((origin, destination), ()), end]

    def _at(self, port: int, west: int) -> Point:
        return self.ports[port].x - west, self.ports[port].y

    def _place(self, marker: Marker) -> Point:
        leg, part = divmod(min(marker.along, 1) * (len(marker.way) - 1), 1)
        ends = marker.way[int(leg) : int(leg) + 2]
        line = self._line(ends[0], ends[-1])
        left = part * sum(dist(*stretch) for stretch in pairwise(line))
        for (x0, y0), (x1, y1) in pairwise(line):
            if left < (length := dist((x0, y0), (x1, y1))):
                return x0 + (x1 - x0) * left / length, y0 + (y1 - y0) * left / length
            left -= length
        return line[0]


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
