"""A plan of the places that the GM picks out of a file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf

from campaign.maps.plan import LONGEST_NAME, MOST_ROUTES, Link, MapPlan, Place
from campaign.maps.sites import Point, Site
from campaign.maps.ways import KINDS, MOST_DAYS, Way, ways_through

MOST_JOINED = 20_000
_CARRIED = ("region", "key", "latitude", "longitude", "is_secret", "ice_chance")


def distinct_names(sites: Sequence[Site]) -> dict[Site, str]:
    """Orders name ports, so a name that repeats is given its region, or else a number.

    Public places are named first, and as if the secret ones were not there.
    """
    names: dict[Site, str] = {}
    for is_secret in False, True:
        some = [site for site in sites if site.is_secret == is_secret]
        names |= _named(some, {name.casefold() for name in names.values()})
    return names


def _named(sites: Sequence[Site], taken: set[str]) -> dict[Site, str]:
    times = Counter([*taken, *(site.name.casefold() for site in sites)])
    in_region = Counter((site.name.casefold(), site.region) for site in sites)
    taken, tried, names = taken | {name for name in times if times[name] == 1}, Counter[str](), {}
    for site in sites:
        name, folded = site.name, site.name.casefold()
        if times[folded] > 1:
            if site.region and in_region[folded, site.region] == 1:
                name = f"{name} ({site.region})"[:LONGEST_NAME]
            while name.casefold() in taken:
                tried[folded] += 1
                name = f"{site.name[: LONGEST_NAME - 6]} {tried[folded] + 1}"
        taken.add(name.casefold())
        names[site] = name
    return names


def plan_of(
    picked: Mapping[Site, Point], names: Mapping[Site, str], ways: Sequence[Way]
) -> MapPlan:
    """`names` has the picked places, and those on the map. Routes through others are joined up."""
    every = sorted([*_joined_up(ways, names), *ways], key=lambda way: -way.days)
    quickest = {
        (way.origin, way.destination, way.kind): way
        for way in every
        if way.origin in names and way.destination in names
    }
    if len(quickest) > MOST_ROUTES:
        raise ValueError(f"That makes more than {MOST_ROUTES:,} routes, counting each way.")
    return MapPlan(
        places=[
            Place(name=names[site], x=x, y=y, **{name: getattr(site, name) for name in _CARRIED})
            for site, (x, y) in picked.items()
        ],
        routes=[
            Link.model_construct(
                origin=names[start],
                destination=names[end],
                days=days,
                kind=kind,
                variety=variety,
                via=[],
            )
            for start, end, days, kind, variety in quickest.values()
            if names[start].casefold() != names[end].casefold()
        ],
    )


def _joined_up(ways: Sequence[Way], kept: Mapping[Site, str]) -> Iterator[Way]:
    """A way by both sea and river counts as a river, if it is quicker than by sea alone."""
    by_sea: dict[tuple[Site, Site], float] = {}
    for kind, travels in ("sea", "sea"), ("river", "water"), ("road", "road"):
        usable = [way for way in ways if way.kind in KINDS[travels]]
        for way in _needed(usable, _few_enough(ways_through(usable, kept)), kept):
            if way.days <= MOST_DAYS and (kind != "river" or way.days < by_sea.get(way[:2], inf)):
                yield way._replace(kind=kind)
            if kind == "sea":
                by_sea[way[:2]] = way.days


def _few_enough(ways: Iterable[Way]) -> Iterator[Way]:
    for number, way in enumerate(ways):
        if number > MOST_JOINED:
            raise ValueError(
                "So many routes run through the places left out that they cannot be joined up. "
                "Pick fewer places, or all."
            )
        yield way


def _needed(direct: Sequence[Way], joined: Iterable[Way], kept: Mapping[Site, str]) -> list[Way]:
    """Those that no way through a third kept place beats. A secret place beats none."""
    joined, ids = list(joined), {site: number for number, site in enumerate(kept)}
    days: list[dict[int, float]] = [{} for _ in kept]
    for origin, destination, taken, *_ in [*direct, *joined]:
        if origin in kept and destination in kept:
            row, end = days[ids[origin]], ids[destination]
            row[end] = min(taken, row.get(end, taken))
    open_days = [{} if site.is_secret else days[number] for site, number in ids.items()]

    def is_beaten(origin: int, destination: int, taken: float) -> bool:
        ways = days[origin].items()
        return any(first + open_days[third].get(destination, inf) <= taken for third, first in ways)

    return [way for way in joined if not is_beaten(ids[way.origin], ids[way.destination], way.days)]
