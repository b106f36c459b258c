from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaign.chart import Dot, Drawing
from campaign.maps.plan import MapPlan


@dataclass
class Sketch(Drawing):
    """The chart as an import would leave it."""

    dots: Sequence[tuple[str, float, float]] = ()
    plan: MapPlan = field(default_factory=lambda: MapPlan(places=[], routes=[]))
    blank: Sequence[int] | None = None  # its size, if it is to be on a new blank sheet

    @property
    def sheet(self) -> str:
        return "blank" if self.blank else super().sheet

    @property
    def size(self) -> Sequence[int]:
        return self.blank or super().size

    @cached_property
    def ports(self) -> dict[int, Dot]:
        return {number: Dot(number, *dot) for number, dot in enumerate(self.dots)}

    def read_routes(self, between: Collection[int] | None = None) -> Sequence[tuple[Any, ...]]:
        ids = {dot.name.casefold(): dot.id for dot in self.ports.values()}
        return [
            (ids[route.origin.casefold()], ids[route.destination.casefold()], route.kind, [])
            for route in self.plan.routes
        ]
