"""Routes proposed from where places are."""

from collections.abc import Sequence
from math import asin, cos, dist, radians, sin

from campaign.maps.sites import Point, Site
from campaign.maps.ways import MOST_DAYS, Way

MOST_PLACES = 700
EARTH_KM = 6_371


def propose(sites: Sequence[Site], speed: float, kind: str) -> list[Way]:
    """`speed` is in kilometres a day, or in the units of X and Y where there are no degrees."""
    ways, public = _nearest(sites, speed, kind), [site for site in sites if not site.is_secret]
    if len(public) == len(sites):
        return ways
    to_secrets = [way for way in ways if way.origin.is_secret or way.destination.is_secret]
    return _nearest(public, speed, kind) + to_secrets


def _nearest(sites: Sequence[Site], speed: float, kind: str) -> list[Way]:
    """Two places are joined unless a third is nearer to both. That leaves none cut off."""
    if len(sites) > MOST_PLACES:
        raise ValueError(f"Routes can be proposed for at most {MOST_PLACES} places.")
    on_globe = {site: _in_space(globe) for site in sites if (globe := site.globe)}
    points = on_globe or {site: flat for site in sites if (flat := site.flat)}
    if len(points) < min(len(sites), 2):
        raise ValueError("Routes cannot be proposed without latitude and longitude, or X and Y.")
    placed = list(points)
    apart = [[dist(one, other) for other in points.values()] for one in points.values()]
    ways = []
    for one, row in enumerate(apart):
        nearest = sorted(range(len(row)), key=row.__getitem__)
        for other in range(one + 1, len(row)):
            if not _has_one_between(nearest, row, apart[other], row[other]):
                far = 2 * EARTH_KM * asin(min(row[other] / 2, 1)) if on_globe else row[other]
                days = min(max(round(far / speed, 1), 0.1), MOST_DAYS)
                ends = placed[one], placed[other]
                ways += [Way(*ends, days, kind), Way(ends[1], ends[0], days, kind)]
    return ways


def _has_one_between(nearest: list[int], one: list[float], other: list[float], far: float) -> bool:
    for third in nearest:
        if one[third] >= far:
            return False
        if other[third] < far:
            return True
    return False


def _in_space(globe: Point) -> tuple[float, ...]:
    east, north = map(radians, globe)
    return cos(north) * cos(east), cos(north) * sin(east), sin(north)
