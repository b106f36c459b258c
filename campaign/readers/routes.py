"""A table of routes: a GM's own, or ORBIS's edges."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from campaign.maps.ways import LEAST_DAYS, MOST_DAYS, Way
from campaign.readers.columns import Cells, Matches, flag, match
from campaign.readers.files import FileError
from campaign.readers.tables import Row, Table

SYNONYMS = {
    "origin": ["from", "source", "origin", "from id", "from port", "start"],
    "destination": ["to", "target", "destination", "to id", "to port", "end"],
    "days": [
        "days",
        "days out",
        "days there",
        "out",
        "travel days",
        "travel time",
        "time",
        "weeks",
        "hours",
    ],
    "back": ["days back", "back", "return", "return days", "days return", "weeks back"],
    "kind": ["kind", "type", "mode", "route type", "by"],
    "is_one_way": ["one way", "oneway"],
    "distance": ["km", "distance", "miles", "length"],
}
LABELS = {"origin": "From", "destination": "To", "back": "Days back", "is_one_way": "One way"}
_KINDS = {
    "sea": "sea ocean ship boat coast coastal overseas slowcoast slowover ferry lake",
    "river": "river canal upstream downstream fastup fastdown",
    "road": "road land overland trail track caravan",
}
KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
USUAL_SPEED = 120  # km a day
ONE_WAY = {"no", "never", "one way", "one-way", "none"}
_DAYS_IN = {"day": 1, "d": 1, "week": 7, "wk": 7, "w": 7} | dict.fromkeys(
    ["hour", "hr", "h"], 1 / 24
)


def match_routes(table: Table) -> Matches:
    return match(table, SYNONYMS)


def read_routes(
    table: Table, matches: Matches, find: Callable[[str], Any], speed: float | None = None
) -> list[Way]:
    """`find` gives the place that a cell names. `speed` is for rows with only a distance.

    A route takes as long back as out, unless a column or another row says otherwise.
    """
    if not (matches.keys() >= {"origin", "destination"} and matches.keys() & {"days", "distance"}):
        headers = ", ".join(table.headers[:30])
        raise FileError(f"{table.name} needs columns for from, to and days. It has: {headers}.")
    cells = Cells(table, matches)
    given: list[Way] = []
    implied: list[Way] = []
    for row in cells.rows():
        cells.check_width(row)
        faults = len(cells.faults)
        origin, destination = (_end(cells, row, end, find) for end in ("origin", "destination"))
        word, days = cells.read(row, "kind", _kind) or "sea", _days_out(cells, row, speed)
        is_one_way = cells.text(row, "back").casefold() in ONE_WAY or cells.read(
            row, "is_one_way", partial(flag, word="one way")
        )
        back = None if is_one_way else cells.read(row, "back", partial(_days, cells, "back"))
        if days is None or len(cells.faults) > faults:
            continue
        if origin == destination:
            cells.fault(row, "destination", "the route ends where it begins.")
        variety = "" if word == KIND_OF[word] else word
        given.append(Way(origin, destination, days, KIND_OF[word], variety))
        if not is_one_way:
            home = Way(destination, origin, back or days, KIND_OF[word], variety)
            (implied if back is None else given).append(home)
    return list((_quickest(implied) | _quickest(given)).values())


def _quickest(ways: list[Way]) -> dict[tuple[Any, Any, str], Way]:
    found: dict[tuple[Any, Any, str], Way] = {}
    for way in ways:
        if way.days < found.setdefault(route := (way.origin, way.destination, way.kind), way).days:
            found[route] = way
    return found


def _end(cells: Cells, row: Row, meaning: str, find: Callable[[str], Any]) -> Any:
    try:
        return find(cells.text(row, meaning))
    except ValueError as error:
        cells.fault(row, meaning, f"“{cells.text(row, meaning)}” {error}")
        return None


def _kind(text: str) -> str:
    if (word := text.casefold().removeprefix("by ").removesuffix(" route")) in KIND_OF:
        return word
    raise ValueError("is not sea, river or road.")


def _days_out(cells: Cells, row: Row, speed: float | None) -> float | None:
    faults = len(cells.faults)
    days = cells.read(row, "days", partial(_days, cells, "days"))
    if days is None and speed:
        far = cells.read(row, "distance", lambda text: cells.number(text, "distance", 0, 10**6))
        days = None if far is None else min(max(round(far / speed, 3), LEAST_DAYS), MOST_DAYS)
    if days is None and faults == len(cells.faults):
        meaning = "days" if "days" in cells.matches else "distance"
        cells.fault(row, meaning, "give the days, or a distance and a speed.")
    return days


def _days(cells: Cells, meaning: str, text: str) -> float:
    """The unit is the cell's, or its column's, or that of the days out."""
    number, said = re.split(r"(?<=[\d.½¼¾]) ?(?=[a-zA-Z]+\.?$)|$", text, maxsplit=1)[:2]
    if said and not _unit(said):
        raise ValueError("is not a number of days, weeks or hours.")
    headers = [cells.header(each) for each in (meaning, "days") if each in cells.matches]
    unit = next(filter(None, map(_unit, [said, *headers])), 1)
    if not said and re.search(r"(?i)month|year|minute|\bmins?\b", " ".join(headers)):
        raise ValueError("is under a heading that is not in days, weeks or hours.")
    days = round(cells.number(number, meaning, LEAST_DAYS, MOST_DAYS) * unit, 3)
    if not LEAST_DAYS <= days <= MOST_DAYS:
        raise ValueError(f"is not between {LEAST_DAYS} and {MOST_DAYS} days.")
    return days


@lru_cache
def _unit(words: str) -> float | None:
    found = (word.removesuffix("s") for word in re.findall(r"[a-z]+", words.casefold()))
    return next((_DAYS_IN[word] for word in found if word in _DAYS_IN), None)
