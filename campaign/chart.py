"""Laying out the chart: ports, lanes, a course, and marks for ships."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import NamedTuple

from campaign.models import Campaign, Port

Point = tuple[float, float]


class Sheet(NamedTuple):
    """How ships and courses are drawn on one of the backdrops."""

    width: int
    height: int
    offing: int  # how far west of a port its ships lie, on a chart whose sea is all to the west
    crowding: tuple[int, int]  # ships in one cell of this size share a mark


SHEETS = {"coast": Sheet(360, 530, 16, (360, 16)), "mediterranean": Sheet(760, 380, 0, (70, 16))}
LABELS = {
    "e": (12, 5, "start"),
    "w": (-9, 4, "end"),
    "n": (0, -9, "middle"),
    "s": (0, 17, "middle"),
    "nw": (4, -8, "end"),
    "ne": (6, -7, "start"),
}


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
    port: Port
    label: tuple[int, int, str]
    stops: str
    is_shut: bool
    note: Note | None


@dataclass
class Drawing:
    campaign: Campaign
    markers: Sequence[Marker] = ()
    shut: Collection[int] = ()
    home: int | None = None
    stops: Sequence[int] = ()
    returns: bool = True  # whether a last leg leads from the stops back home
    notes: Mapping[int, Note] = field(default_factory=dict)

    @property
    def sheet(self) -> Sheet:
        return SHEETS[self.campaign.drawing]

    @property
    def backdrop(self) -> str:
        return f"campaign/worlds/{self.campaign.drawing}.svg"

    @cached_property
    def ports(self) -> dict[int, Port]:
        return {port.pk: port for port in self.campaign.ports.all()}

    @property
    def pins(self) -> list[Pin]:
        return [
            Pin(
                port,
                LABELS[port.label],
                ", ".join(str(number) for number, stop in enumerate(self.stops, 1) if stop == pk),
                pk in self.shut,
                self.notes.get(pk),
            )
            for pk, port in self.ports.items()
        ]

    @property
    def lanes(self) -> str:
        one_way = [
            ends for ends in self._lines if ends[::-1] not in self._lines or ends < ends[::-1]
        ]
        return "".join(_path(self._lines[ends]) for ends in one_way)

    @property
    def course(self) -> list[str]:
        """A line for each leg; the last is the way home."""
        if self.home is None or not self.stops:
            return []
        calls = [
            self.home,
            *(stop for stop in self.stops if stop in self.ports),
            *[self.home] * self.returns,
        ]
        return [self._leg(origin, destination) for origin, destination in pairwise(calls)]

    def _leg(self, origin: int, destination: int) -> str:
        (x0, y0), (x1, y1) = ends = self._offing(origin), self._offing(destination)
        if not self.sheet.offing:
            return _path(self._lines.get((origin, destination), ends))
        # The longer the leg, the further out to sea it stands, so that legs do not overlap.
        west = min(x0, x1) - 14 - dist(*ends) * 0.22 - 22 * (destination == self.home)
        return f"M{x0:.0f} {y0:.0f}C{west:.0f} {y0:.0f} {west:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"

    @property
    def marks(self) -> list[Mark]:
        (width, height), near = self.sheet.crowding, defaultdict(list)
        for marker in self.markers:
            x, y = self._place(marker)
            near[round(y / height), x // width].append((x, marker))
        return [
            Mark(
                round(group[0][0]),
                row * height,
                [marker.name for _, marker in group if not marker.is_wreck],
                [marker.name for _, marker in group if marker.is_wreck],
            )
            for (row, _), group in sorted(near.items())
        ]

    @cached_property
    def _lines(self) -> dict[tuple[int, int], list[Point]]:
        return {
            (origin, destination): [self._offing(origin), *via, self._offing(destination)]
            for origin, destination, via in self.campaign.routes.values_list(
                "origin", "destination", "via"
            )
        }

    def _offing(self, port: int) -> Point:
        return self.ports[port].x - self.sheet.offing, self.ports[port].y

    def _place(self, marker: Marker) -> Point:
        leg, part = divmod(marker.along * (len(marker.way) - 1), 1)
        ends = marker.way[int(leg) : int(leg) + 2]
        line = self._lines.get((ends[0], ends[-1]), [])
        left = part * sum(dist(*stretch) for stretch in pairwise(line))
        for (x0, y0), (x1, y1) in pairwise(line):
            if left < (length := dist((x0, y0), (x1, y1))):
                return x0 + (x1 - x0) * left / length, y0 + (y1 - y0) * left / length
            left -= length
        return self._offing(ends[0])


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
