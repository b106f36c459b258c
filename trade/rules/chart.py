"""The map as the rules see it: named ports, and the quickest way between two of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from math import ceil
from typing import Any, NamedTuple

import networkx as nx

from campaign.maps.ways import KINDS, Way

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
        self._way = lru_cache(4096)(self._find_way)
        self._other = lru_cache(4)(partial(Chart, names, self._routes))

    def by(self, kinds: frozenset[str]) -> "Chart":
        """The same ports, joined by those kinds, or varieties, of route."""
        return self if kinds == self._kinds else self._other(kinds)

    def joins(self, origin: int, destination: int, via: int | None = None) -> bool:
        return self._way(origin, destination, via) is not None

    def neighbours(self, port: int) -> list[int]:
        """The next ports in any direction, past those with no name."""
        found, passing = {}, [port] * (port in self.names)
        for each in passing:
            for near in self._graph[each]:
                if near not in found and near != port:
                    found[near] = near in self.names
                    passing += [near] * (not found[near])
        return [near for near, is_named in found.items() if is_named]

    def days_from(self, origin: int) -> dict[int, float]:
        """To each port that can be reached, nearest first."""
        if origin not in self.names:
            return {}
        weights = nx.single_source_dijkstra_path_length(self._graph, origin)
        return {
            port: weight // _LEGS / _PARTS_OF_A_DAY
            for port, weight in weights.items()
            if port in self.names
        }

    @cached_property
    def varieties(self) -> list[str]:
        return sorted({Way(*route).variety for route in self._routes} - {""})

    @cached_property
    def has_choices(self) -> bool:
        """Whether some two ports are joined in more than one way."""
        pairs = {(min(ends), max(ends)) for ends in self._graph.edges}
        return len(pairs) > len(self._graph) - nx.number_weakly_connected_components(self._graph)

    def passage(self, origin: int, destination: int, via: int | None = None) -> Passage:
        found = self._way(origin, destination, via)
        assert found is not None, "orders are checked against the chart that they sail by"
        return found

    def _find_way(self, origin: int, destination: int, via: int | None) -> Passage | None:
        """By way of a port, she passes none twice: doubling back would count them twice."""
        if origin not in self.names or destination not in self.names:
            return None
        try:
            if via is None or via in (origin, destination):
                weight, ports = nx.bidirectional_dijkstra(self._graph, origin, destination)
            else:
                there, first = self._avoiding({destination}, origin, via)
                onward, second = self._avoiding(set(first[:-1]), via, destination)
                weight, ports = there + onward, first + second[1:]
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return None
        named = [port for port in ports if port in self.names]
        return Passage(weight // _LEGS / _PARTS_OF_A_DAY, named)

    def _avoiding(self, ports: set[int], origin: int, destination: int) -> tuple[float, list[int]]:
        def weight(start: int, end: int, route: Mapping[str, Any]) -> float | None:
            return None if start in ports or end in ports else route["weight"]

        return nx.bidirectional_dijkstra(self._graph, origin, destination, weight)

    @cached_property
    def _graph(self) -> "nx.DiGraph[int]":
        names = self.names
        every = (Way(*route) for route in self._routes)
        ways = [way for way in every if way.kind in self._kinds or way.variety in self._kinds]

        weights: dict[tuple[int, int], int] = {}
        for origin, destination, days, *_ in ways:
            weight = round(days * _PARTS_OF_A_DAY) * _LEGS + (destination in names)
            weights[origin, destination] = min(weight, weights.get((origin, destination), weight))
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(names)
        graph.add_weighted_edges_from((*ends, weight) for ends, weight in weights.items())
        return graph
