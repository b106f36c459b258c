"""When turns fall, by the clock on the wall."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones


class Timetable(NamedTuple):
    weekdays: Collection[int]  # Monday is 0
    at: time
    zone: str
    every_weeks: int
    first_week: date  # any day of it

    def next_after(self, moment: datetime) -> datetime:
        """An hour that the clocks skip is put off by as much; one that they repeat is its first."""
        zone = ZoneInfo(self.zone)
        monday = self.first_week - timedelta(self.first_week.weekday())
        days = (moment.astimezone(zone).date() + timedelta(n) for n in count(-1))
        turns = (
            datetime.combine(day, self.at, zone).astimezone(UTC)
            for day in days
            if day.weekday() in self.weekdays and (day - monday).days // 7 % self.every_weeks == 0
        )
        return next(turn for turn in turns if turn > moment)


@cache
def zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


def read_zone(text: str) -> str:
    """'Europe/Berlin', 'europe/berlin' or 'Berlin'."""
    wanted = text.strip().casefold().replace(" ", "_")
    whole = [name for name in zone_names() if name.casefold() == wanted]
    found = whole or [name for name in zone_names() if name.casefold().endswith(f"/{wanted}")]
    if len(found) != 1:
        raise ValueError(
            f"Give a zone by its name, such as {' or '.join(found) or 'Europe/Berlin'}."
        )
    return found[0]
