"""Routes, and what travels on them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any, Literal, NamedTuple

import networkx as nx

Kind = Literal["sea", "river", "road"]
Travels = Literal["water", "sea", "river", "road"]
KINDS: dict[str, frozenset[str]] = {
    "water": frozenset({"sea", "river"}),
    "sea": frozenset({"sea"}),
    "river": frozenset({"river"}),
    "road": frozenset({"road"}),
}
LEAST_DAYS, MOST_DAYS = 0.001, 999


class Way(NamedTuple):
    """A route in one direction, between ports that are known by ids or by names."""

    origin: Any
    destination: Any
    days: float
    kind: str = "sea"
    variety: str = ""  # a file's finer word for its kind, such as coastal


def ways_through(ways: Iterable[Way], kept: Container[Any]) -> Iterator[Way]:
    """The quickest way between kept ports that leads through others, and others alone."""
    entries = defaultdict(list)
    inner: nx.DiGraph[Any] = nx.DiGraph()
    for way in sorted(ways, key=lambda way: -way.days):  # so that the quickest of a pair stays
        if way.origin not in kept:
            inner.add_edge(way.origin, way.destination, weight=way.days)
        elif way.destination not in kept:
            entries[way.origin].append(way)
    for origin, first_ways in entries.items():
        inner.add_weighted_edges_from(way[:3] for way in first_ways)
        days = nx.single_source_dijkstra_path_length(inner, origin)
        inner.remove_edges_from(way[:2] for way in first_ways)
        yield from (
            Way(origin, end, round(days[end], 3)) for end in days if end in kept and end != origin
        )
