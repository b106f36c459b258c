"""The map as the rules see it: named ports, and the quickest way between two of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import networkx as nx

from campaign.maps.ways import KINDS, Way, ways_through

# Weights are whole numbers, so that ties are exact. Of two ways as quick, that of fewer legs wins.
_PARTS_OF_A_DAY, _LEGS = 1_000, 100_000


class Passage(NamedTuple):
    exact_days: float
    ports: list[int]  # both ends included

    @property
    def days(self) -> int:
        """She arrives on the day in which the way ends."""
        return ceil(self.exact_days)

    @property
    def bypassed(self) -> int:
        return len(self.ports) - 2


class Chart:
    def __init__(
        self,
        names: Mapping[int, str],
        routes: Iterable[Sequence[Any]],
        kinds: frozenset[str] = KINDS["water"],
    ) -> None:
        """Each route is a Way. One through a port with no name leads past it, uncounted."""
        self.names, self._routes, self._kinds = names, list(routes), kinds
        self._passages: dict[tuple[int, int], Passage | None] = {}
        self._others: dict[frozenset[str], Chart] = {}

    def by(self, kinds: frozenset[str]) -> "Chart":
        """The same ports, joined by those kinds, or varieties, of route."""
        if kinds != self._kinds and kinds not in self._others:
            self._others[kinds] = Chart(self.names, self._routes, kinds)
        return self._others.get(kinds, self)

    def joins(self, origin: int, destination: int) -> bool:
        return self._quickest(origin, destination) is not None

    def neighbours(self, port: int) -> list[int]:
        return list(self._graph[port]) if port in self.names else []

    def days_from(self, origin: int) -> dict[int, float]:
        """To each port that can be reached, nearest first."""
        if origin not in self.names:
            return {}
        weights = nx.single_source_dijkstra_path_length(self._graph, origin)
        return {port: weight // _LEGS / _PARTS_OF_A_DAY for port, weight in weights.items()}

    @property
    def varieties(self) -> list[str]:
        return sorted({Way(*route).variety for route in self._routes} - {""})

    @property
    def has_choices(self) -> bool:
        """Whether some two ports are joined in more than one way."""
        pairs = {(min(ends), max(ends)) for ends in self._graph.edges}
        return len(pairs) > len(self.names) - nx.number_weakly_connected_components(self._graph)

    def passage(self, origin: int, destination: int, via: int | None = None) -> Passage:
        if via is not None:
            first, second = self.passage(origin, via), self.passage(via, destination)
            days = round(first.exact_days + second.exact_days, 3)
            return Passage(days, first.ports + second.ports[1:])
        found = self._quickest(origin, destination)
        assert found is not None, "orders are checked against the chart that they sail by"
        return found

    def _quickest(self, origin: int, destination: int) -> Passage | None:
        ends = origin, destination
        if ends not in self._passages:
            try:
                weight, ports = nx.bidirectional_dijkstra(self._graph, *ends)
                self._passages[ends] = Passage(weight // _LEGS / _PARTS_OF_A_DAY, ports)
            except (nx.NetworkXNoPath, nx.NodeNotFound):
                self._passages[ends] = None
        return self._passages[ends]

    @cached_property
    def _graph(self) -> "nx.DiGraph[int]":
        names = self.names
        every = (Way(*route) for route in self._routes)
        ways = [way for way in every if way.kind in self._kinds or way.variety in self._kinds]
        ways += list(ways_through(ways, names))
        weights: dict[tuple[int, int], int] = {}
        for origin, destination, days, *_ in ways:
            if origin in names and destination in names:
                weight = round(days * _PARTS_OF_A_DAY) * _LEGS + 1
                weights[origin, destination] = min(
                    weight, weights.get((origin, destination), weight)
                )
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(names)
        graph.add_weighted_edges_from((*ends, weight) for ends, weight in weights.items())
        return graph
