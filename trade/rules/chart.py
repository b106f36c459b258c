"""The map as the rules see it: named ports, and the quickest way between two of them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import networkx as nx


class Passage(NamedTuple):
    days: int
    ports: list[int]  # both ends included

    @property
    def bypassed(self) -> int:
        return len(self.ports) - 2


class Chart:
    def __init__(self, names: Mapping[int, str], routes: Iterable[tuple[int, int, int]]) -> None:
        """`routes` are one-way: (origin, destination, days)."""
        self.names = names
        self._graph: nx.DiGraph[int] = nx.DiGraph()
        self._graph.add_nodes_from(names)
        self._graph.add_weighted_edges_from(routes)
        self._passages: dict[tuple[int, int], Passage] = {}

    def joins(self, origin: int, destination: int) -> bool:
        return nx.has_path(self._graph, origin, destination)

    def neighbours(self, port: int) -> list[int]:
        return list(self._graph[port])

    def passage(self, origin: int, destination: int) -> Passage:
        ends = origin, destination
        if ends not in self._passages:
            days, ports = nx.bidirectional_dijkstra(self._graph, *ends)
            self._passages[ends] = Passage(int(days), ports)
        return self._passages[ends]
