"""A table of places: a GM's own, Azgaar's burgs, or ORBIS's nodes."""

import re
from functools import partial

from campaign.maps.plan import LONGEST_NAME, MOST_PLACES
from campaign.maps.sites import Site
from campaign.readers.columns import Cells, Matches, flag, match
from campaign.readers.files import FileError
from campaign.readers.tables import Row, Table

SYNONYMS = {
    "name": ["name", "burg", "label", "port name", "place name", "place", "town", "city", "port"],
    "key": ["id", "orbis id", "key", "code", "node"],
    "region": ["region", "state", "province", "country", "realm", "nation"],
    "latitude": ["latitude", "lat"],
    "longitude": ["longitude", "lon", "long", "lng"],
    "x": ["x"],
    "y": ["y"],
    "is_port": ["port", "is port"],
    "is_secret": ["secret", "is secret", "hidden"],
    "ice_chance": ["ice", "ice chance"],
}
LABELS = {
    "key": "Id",
    "x": "X, across",
    "y": "Y, down",
    "is_port": "Is a port",
    "is_secret": "Is secret",
    "ice_chance": "Chance of ice",
}
STATELESS = "Neutrals"  # Azgaar's
FURTHEST = 10**9


def match_places(table: Table) -> Matches:
    """X and Y alone are longitude and latitude, as ORBIS has them, if they look like degrees."""
    matches = match(table, SYNONYMS)
    if matches.keys() & {"x", "y", "latitude", "longitude"} == {"x", "y"}:
        degrees = {"longitude": matches["x"], "latitude": matches["y"]}
        cells = Cells(table, degrees)
        found = [
            cells.read(row, axis, partial(_degrees, cells, axis))
            for row in table.rows
            for axis in degrees
        ]
        if len(cells.faults) * 10 < len(found) and any(each % 1 for each in found if each):
            return {key: matches[key] for key in matches.keys() - {"x", "y"}} | degrees
    return matches


def read_places(table: Table, matches: Matches) -> list[Site]:
    """If a column says which are ports, only those."""
    if "name" not in matches:
        headers = ", ".join(table.headers[:30])
        raise FileError(f"{table.name} has no column of names. Its columns are: {headers}.")
    for pair in ("latitude", "longitude"), ("x", "y"):
        if len(matches.keys() & pair) == 1:
            raise FileError(
                f"{table.name} needs columns for both {' and '.join(pair)}, or neither."
            )
    if len(table.rows) > MOST_PLACES:
        raise FileError(f"{table.name} has more than {MOST_PLACES:,} places.")
    cells, sites = Cells(table, matches), []
    keys: dict[str, int] = {}
    for row in cells.rows():
        if "is_port" not in matches:
            cells.check_width(row)
        elif not cells.read(row, "is_port", partial(flag, word="port")):
            continue
        sites.append(site := _site(cells, row))
        if site.key and keys.setdefault(site.key, row.number) != row.number:
            cells.fault(row, "key", f"row {keys[site.key]} has the id {site.key} too.")
    if not sites:
        raise FileError(f"{table.name} marks no place as a port.")
    return sites


def key_of(text: str) -> str:
    """A spreadsheet may have made 50001 into 50001.0, or 50,001."""
    is_number = re.fullmatch(r"\d{1,3}([, ]\d{3})+|\d+[.,]00?", text)
    return re.sub(r"[.,]00?$|\D", "", text) if is_number else text[:LONGEST_NAME]


def _site(cells: Cells, row: Row) -> Site:
    def pair(one: str, other: str, reader: "partial[float]") -> tuple[float | None, ...]:
        faults = len(cells.faults)
        found = {axis: cells.read(row, axis, partial(reader, axis)) for axis in (one, other)}
        blank = [axis for axis in found if found[axis] is None]
        if len(blank) == 1 and faults == len(cells.faults):
            cells.fault(row, blank[0], "it is blank, and the other half of the position is not.")
        return tuple(found.values())

    name, region = cells.text(row, "name"), cells.text(row, "region")
    if not 1 <= len(name) <= LONGEST_NAME:
        cells.fault(row, "name", f"a name has from 1 to {LONGEST_NAME} letters.")
    latitude, longitude = pair("latitude", "longitude", partial(_degrees, cells))
    x, y = pair("x", "y", partial(_units, cells))
    ice = cells.read(row, "ice_chance", partial(_percent, cells))
    return Site(
        row.number,
        name,
        key_of(cells.text(row, "key")),
        "" if region == STATELESS else region[:LONGEST_NAME],
        latitude,
        longitude,
        x,
        y,
        is_secret=bool(cells.read(row, "is_secret", partial(flag, word="secret"))),
        ice_chance=round(ice or 0),
    )


def _degrees(cells: Cells, axis: str, text: str) -> float:
    """'44.25', '44,25', '44.25° S' or '44°15′S'."""
    most, up, down = (90, "N", "S") if axis == "latitude" else (180, "E", "W")
    whole, *parts = re.split("[°'′’\"″”] ?", text.upper().strip(f"{up}{down}°'′’\"″” "), maxsplit=2)
    number = cells.number(whole, axis, -most, most)
    rest = sum(cells.number(part, axis, 0, 60) / 60**n for n, part in enumerate(parts, 1))
    sign = -1 if down in text.upper() or whole.startswith(("-", "−")) else 1
    return float(sign * min(abs(number) + rest, most))


def _units(cells: Cells, axis: str, text: str) -> float:
    return cells.number(text, axis, -FURTHEST, FURTHEST)


def _percent(cells: Cells, text: str) -> float:
    if 0 < (number := cells.number(text.strip("% "), "ice_chance", 0, 100)) < 1:
        raise ValueError(f"is under 1 in a hundred. For {number:.0%}, write {number * 100:.0f}.")
    return number
