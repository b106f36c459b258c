"""Laying out the chart: ports, lanes, a course, and marks for ships."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import NamedTuple

from campaign.models import Campaign, Port

OFFING = 16  # how far to seaward of a port its ships are drawn
MARK_SPACING = 16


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


class Pin(NamedTuple):
    port: Port
    stops: str
    is_shut: bool


@dataclass
class Drawing:
    campaign: Campaign
    markers: Sequence[Marker] = ()
    shut: Collection[int] = ()
    home: int | None = None
    stops: Sequence[int] = ()

    @property
    def backdrop(self) -> str:
        return f"campaign/worlds/{self.campaign.world}.svg"

    @cached_property
    def ports(self) -> dict[int, Port]:
        return {port.pk: port for port in self.campaign.ports.all()}

    @property
    def pins(self) -> list[Pin]:
        return [
            Pin(
                port,
                ", ".join(str(number) for number, stop in enumerate(self.stops, 1) if stop == pk),
                pk in self.shut,
            )
            for pk, port in self.ports.items()
        ]

    @property
    def lanes(self) -> str:
        ends = {
            tuple(sorted(ends))
            for ends in self.campaign.routes.values_list("origin", "destination")
        }
        points = sorted(sorted(map(self._offing, pair)) for pair in ends)
        return "".join("M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*one, *other) for one, other in points)

    @property
    def course(self) -> list[str]:
        """A curve for each leg. The longer the leg, the further out it stands; home, furthest."""
        if self.home is None or not self.stops:
            return []
        calls = [self.home, *(stop for stop in self.stops if stop in self.ports), self.home]
        curves = []
        for origin, destination in pairwise(calls):
            (x0, y0), (x1, y1) = self._offing(origin), self._offing(destination)
            bow = 14 + dist((x0, y0), (x1, y1)) * 0.22 + 22 * (destination == self.home)
            west = min(x0, x1) - bow
            curves.append(
                f"M{x0:.0f} {y0:.0f}C{west:.0f} {y0:.0f} {west:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"
            )
        return curves

    @property
    def marks(self) -> list[Mark]:
        near = defaultdict(list)
        for marker in self.markers:
            x, y = self._place(marker)
            near[round(y / MARK_SPACING)].append((x, marker))
        return [
            Mark(
                round(min(x for x, _ in group)),
                row * MARK_SPACING,
                [marker.name for _, marker in group if not marker.is_wreck],
                [marker.name for _, marker in group if marker.is_wreck],
            )
            for row, group in sorted(near.items())
        ]

    def _offing(self, port: int) -> tuple[float, float]:
        return self.ports[port].x - OFFING, self.ports[port].y

    def _place(self, marker: Marker) -> tuple[float, float]:
        leg, part = divmod(marker.along * (len(marker.way) - 1), 1)
        x0, y0 = self._offing(marker.way[int(leg)])
        x1, y1 = self._offing(marker.way[min(int(leg) + 1, len(marker.way) - 1)])
        return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
