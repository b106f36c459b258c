"""Calendars from other tools. Each has a small reader, and all end in one Reckoning."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from campaign.calendars.checks import checked
from campaign.calendars.reckoning import Reckoning
from campaign.readers.calendars import calendarium, fantasy_calendar, simple_calendar
from campaign.readers.calendars.found import Found
from campaign.readers.files import FileError, faults_named

Reader = Callable[[Any], Found]


def read_calendar(document: Any, which: str = "") -> Found:
    """Of a file with several: the one with that name or number, or else the first."""
    calendars = _calendars_in(document)
    if not calendars:
        raise FileError(
            "The file holds no calendar from Fantasy-Calendar, Simple Calendar or Calendarium."
        )
    names = [str(each.get("name") or "unnamed")[:60] for _, each in calendars]
    listed = ", ".join(f"{number}. {name}" for number, name in enumerate(names[:20], 1))
    chosen = [
        n for n, name in enumerate(names) if which.casefold() in ("", name.casefold(), str(n + 1))
    ]
    if not chosen:
        raise FileError(f"The file has no calendar called {which}. It has: {listed}.")
    read, calendar = calendars[chosen[0]]
    with faults_named():
        found = read(calendar)
    if len(calendars) > 1:
        found.notes.append(f"The file's other calendars. It has: {listed}.")
    if document is not calendar and any(document.get(key) for key in ("notes", "events")):
        found.notes.append("Notes and events.")
    return found


def _read_ours(calendar: Any) -> Found:
    return Found("", "Argosy", checked(TypeAdapter(Reckoning).validate_python(calendar)), [])


def _calendars_in(document: Any) -> list[tuple[Reader, dict[str, Any]]]:
    match document:
        case {"argosy_world": _, "calendar": dict(ours)}:
            return [(_read_ours, ours)]
        case {"static_data": {"year_data": _}}:
            return [(fantasy_calendar.read, document)]
        case {"calendar": {"months": _} as preset}:
            return [(simple_calendar.read, dict(preset))]
        case {"months": list(), "weekdays": list(), "year": dict()}:
            return [(simple_calendar.read, document)]
        case {"monthSettings": _}:
            return [(simple_calendar.read_first_version, document)]
        case {"static": {"months": _}}:
            return [(calendarium.read, document)]
        case {"calendars": list(several)}:
            return [
                (calendarium.read if "static" in each else simple_calendar.read, each)
                for each in several
                if isinstance(each, dict)
            ]
    return []
