"""The tables of an import, sorted into places and routes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from campaign.maps.sites import Site
from campaign.readers import places, routes
from campaign.readers.files import File
from campaign.readers.tables import Table, read_tables

KNOWN = {name for kind in (places, routes) for names in kind.SYNONYMS.values() for name in names}


class MapTables(NamedTuple):
    places: Table | None
    routes: Table | None


def sort_tables(of_places: File | None, of_routes: File | None) -> MapTables:
    """By their headers, or failing that, by the box that each file was put in."""
    first, second = (read_tables(file, KNOWN) if file else [] for file in (of_places, of_routes))

    def has_ends(table: Table) -> bool:
        return routes.match_routes(table).keys() >= {"origin", "destination"}

    with_ends = [table for table in second + first if has_ends(table)]
    others = [table for table in first + second if not has_ends(table)]
    named = [table for table in others if "name" in places.match_places(table)]
    place_table = next(iter(named + [table for table in first if table in others]), None)
    spare = [table for table in second + first[1:] if table is not place_table]
    return MapTables(place_table, next(iter(with_ends + spare[: len(second)]), None))


def finder(sites: Sequence[Site], on_the_map: Iterable[Site]) -> Callable[[str], Site]:
    """Finds what a route names: in the file before the map, and by id before name."""
    index: list[dict[str, list[Site]]] = []
    for some in sites, list(on_the_map):
        by_key, by_name = defaultdict(list), defaultdict(list)
        for site in some:
            by_key[site.key.casefold()].append(site)
            by_name[site.name.casefold()].append(site)
        index += [by_key, by_name]

    def find(text: str) -> Site:
        wanted = places.key_of(text).casefold()
        for each in index:
            if wanted and (found := each.get(wanted) or each.get(text.casefold())):
                if len(found) > 1:
                    raise ValueError("is the name of several places. Name this one by its id.")
                return found[0]
        raise ValueError("is not one of the places.")

    return find
