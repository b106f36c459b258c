"""Places as a file gives them, and where they go on a chart."""

from collections.abc import Sequence
from math import ceil, cos, radians, sqrt
from statistics import StatisticsError, fmean, linear_regression
from typing import NamedTuple

Point = tuple[float, float]
WIDTH, HEIGHT = 1_000, 700  # of a blank chart
MARGIN = 0.07


class Site(NamedTuple):
    row: int  # 0 for one that is on the map already
    name: str
    key: str = ""
    region: str = ""
    latitude: float | None = None
    longitude: float | None = None
    x: float | None = None
    y: float | None = None
    is_secret: bool = False
    ice_chance: int = 0

    @property
    def globe(self) -> Point | None:
        if self.longitude is None or self.latitude is None:
            return None
        return self.longitude, self.latitude

    @property
    def flat(self) -> Point | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


def size_for(sites: Sequence[Site]) -> tuple[int, int]:
    """A blank chart of their shape."""
    wide, high = _extent(_public(_flattened(sites)))
    return WIDTH, min(max(round(WIDTH * high / wide), 400), 1_000) if wide else HEIGHT


def positions(
    sites: Sequence[Site], size: Sequence[int], anchors: Sequence[Site], span: float | None
) -> dict[Site, Point]:
    """By X and Y on a picture `span` wide; or in line with ports placed earlier; or fitted."""
    if span and any(site.flat for site in sites):
        scale = size[0] / span
        found = {s: (flat[0] * scale, flat[1] * scale) for s in sites if (flat := s.flat)}
    else:
        found = _in_line_with(anchors, sites) or _fitted(_flattened(sites), size)
    unplaced = sorted((site for site in sites if site not in found), key=lambda s: s.is_secret)
    across = ceil(sqrt(sum(not site.is_secret for site in unplaced) or 1))
    grid = {site: (1.6 * (n % across), float(n // across)) for n, site in enumerate(unplaced)}
    found |= _fitted(grid, size)
    return {
        site: (round(min(max(x, 0), size[0]), 1), round(min(max(y, 0), size[1]), 1))
        for site, (x, y) in found.items()
    }


def _flattened(sites: Sequence[Site]) -> dict[Site, Point]:
    """With y downwards, and degrees of longitude shortened to their length at the middle."""
    flat = {site: point for site in sites if (point := site.flat)}
    globe = {site: point for site in sites if (point := site.globe)}
    if len(flat) >= len(globe):
        return flat
    squeeze = max(cos(radians(fmean(north for _, north in _public(globe)))), 0.2)
    return {site: (east * squeeze, -north) for site, (east, north) in globe.items()}


def _public(points: dict[Site, Point]) -> list[Point]:
    """The chart is fitted to these, or its empty parts would show where the secrets are."""
    return [point for site, point in points.items() if not site.is_secret] or list(points.values())


def _extent(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True) if points else ([0], [0])
    return max(xs) - min(xs), max(ys) - min(ys)


def _fitted(points: dict[Site, Point], size: Sequence[int]) -> dict[Site, Point]:
    if not points:
        return {}
    wide, high = _extent(_public(points))
    left, top = (min(axis) for axis in zip(*_public(points), strict=True))
    fits = [side / extent for side, extent in zip(size, (wide, high), strict=True) if extent > 1e-9]
    scale = min(fits, default=0) * (1 - 2 * MARGIN)
    return {
        site: (
            size[0] / 2 + (x - left - wide / 2) * scale,
            size[1] / 2 + (y - top - high / 2) * scale,
        )
        for site, (x, y) in points.items()
    }


def _in_line_with(anchors: Sequence[Site], sites: Sequence[Site]) -> dict[Site, Point]:
    public = (site for site in anchors if not site.is_secret)
    known = [(*globe, *flat) for site in public if (globe := site.globe) and (flat := site.flat)]
    try:
        across, down = (
            linear_regression([each[axis] for each in known], [each[axis + 2] for each in known])
            for axis in (0, 1)
        )
    except StatisticsError:  # fewer than two, or all in one line
        return {}
    return {
        site: (across.slope * globe[0] + across.intercept, down.slope * globe[1] + down.intercept)
        for site in sites
        if (globe := site.globe)
    }
