"""`argosy inspect`: what an import would read from a file. It needs no database."""

import json
import sys
from pathlib import Path
from typing import Any

from campaign.calendars.checks import LAST_YEAR
from campaign.calendars.reckoning import Reckoning
from campaign.readers import places, routes
from campaign.readers.calendars import read_calendar
from campaign.readers.files import (
    MOST_WORLD_BYTES,
    File,
    FileError,
    check_size,
    faults_named,
    is_world,
    json_of,
    text_of,
)
from campaign.readers.maps import finder, sort_tables
from campaign.readers.tables import WORKBOOK

Findings = dict[str, Any]


def inspect(path: Path, *, as_json: bool, days: int, year: int | None) -> int:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_WORLD_BYTES + 1)  # others are held to less, once known
        check_size(len(data), MOST_WORLD_BYTES)
        findings = _read(File(path.name, data), days, year)
    except (FileError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        for line in str(cause).splitlines():
            print(line if line.startswith(path.name) else f"{path}: {line}", file=sys.stderr)
        return 2
    print(json.dumps(findings) if as_json else _as_text(findings))
    return 0


def _read(file: File, days: int, year: int | None) -> Findings:
    if not _is_json(file):
        check_size(len(file.data))
        return _tables(file)
    document = json_of(file.data)
    if is_world(document):
        return _world(document, days, year)
    check_size(len(file.data))
    found = read_calendar(document)
    about = {"kind": "calendar", "tool": found.tool, "name": found.name}
    return about | _calendar(found.reckoning, days, year) | {"not_carried_over": found.notes}


def _is_json(file: File) -> bool:
    if file.data.startswith(WORKBOOK):
        return False
    return file.name.lower().endswith(".json") or text_of(file.data).lstrip().startswith(("{", "["))


def _world(document: Any, days: int, year: int | None) -> Findings:
    from trade.rules.world_file import read_world

    world = read_world(document)
    return {
        "kind": "world",
        "system": world.system,
        **_calendar(world.calendar, days, year),
        "ports": [_port(place) for place in world.map.places],
        "routes": [
            _route(each.origin, each.destination, each.days, each.kind) for each in world.map.routes
        ],
    }


def _calendar(reckoning: Reckoning, days: int, year: int | None) -> Findings:
    if abs(days) > 10**12 or max(abs(reckoning.date(days).year), abs(year or 0)) > LAST_YEAR:
        raise FileError(f"Years stop at {LAST_YEAR:,}.")
    today = reckoning.date(days)
    year = today.year if year is None else year
    with faults_named():
        leaves = reckoning.year(year)
    return {
        "today": {
            "year": today.year,
            "month": today.month.name,
            "day": today.number,
            "weekday": today.weekday,
            "written": reckoning.name(days),
        },
        "year": year,
        "year_length": len(reckoning.days_of(year)),
        "months": [
            {"name": leaf.month.name, "days": len(leaf.days), "season": leaf.month.season}
            for leaf in leaves
        ],
        "weekdays": list(reckoning.weekdays),
    }


def _tables(file: File) -> Findings:
    """With no places beside them, the ends of routes are given as they are written."""
    of_places, of_routes = sort_tables(file, None)
    findings: Findings = {"kind": "places" if of_places else "routes"}
    sites = places.read_places(of_places, places.match_places(of_places)) if of_places else []
    if of_places:
        findings["ports"] = [_port(site) for site in sites]
    if of_routes:
        find = finder(sites, ()) if sites else _as_written
        ways = routes.read_routes(
            of_routes, routes.match_routes(of_routes), find, routes.USUAL_SPEED
        )
        findings["routes"] = [
            _route(*(getattr(end, "name", end) for end in way[:2]), way.days, way.kind)
            for way in ways
        ]
    return findings


def _as_written(text: str) -> str:
    if not text:
        raise ValueError("names no place.")
    return places.key_of(text)


def _port(place: Any) -> Findings:
    return {
        name: getattr(place, name) for name in ("name", "latitude", "longitude", "region", "x", "y")
    }


def _route(*route: Any) -> Findings:
    return dict(zip(("from", "to", "days", "kind"), route, strict=True))


def _as_text(findings: Findings) -> str:
    lines = []
    if today := findings.get("today"):
        lines += [
            f"Today is {today['weekday'] or 'a festival'}, {today['written']}.",
            f"The week: {', '.join(findings['weekdays'])}.",
            f"The year {findings['year']} has {findings['year_length']} days:",
            *(
                f"  {month['name']}, {month['days']}, {month['season']}"
                for month in findings["months"]
            ),
            *(f"Not carried over: {note}" for note in findings.get("not_carried_over", ())),
        ]
    for kind in filter(findings.__contains__, ("ports", "routes")):
        lines.append(f"{kind.capitalize()}: {len(findings[kind]):,}")
        lines += [
            "  " + ", ".join(str(value) for value in each.values() if value not in (None, ""))
            for each in findings[kind]
        ]
    return "\n".join(lines)
