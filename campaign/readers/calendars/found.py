"""What the readers of calendars share: loose parts of a file, and finishing the calendar."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from campaign.calendars.checks import LAST_YEAR, LONGEST_NAME, MOST_MONTHS, checked
from campaign.calendars.months import Month, Season
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.seasons import SEASONS
from campaign.readers.files import tidied

Name = Annotated[
    str,
    AfterValidator(lambda name: tidied(re.sub("[,;]", " ", name))[: LONGEST_NAME - 8].strip()),
]
Year = Annotated[int, Field(ge=-LAST_YEAR, le=LAST_YEAR)]
Small = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
FEW = Field(max_length=MOST_MONTHS)


class Part(BaseModel):
    """Keys that mean nothing to us are passed over, and a null is a key left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value not in (None, "")}


@dataclass
class Found:
    name: str
    tool: str
    reckoning: Reckoning  # day 0 is the file's own today
    notes: list[str]  # what is not carried over, or is only proposed


class Today(NamedTuple):
    year: int
    month: int  # a place in the list of months
    day: int  # a place in the month, from 0


class Turn(NamedTuple):
    """The day of the year on which one of the file's seasons begins."""

    day: float
    name: str


def distinct(names: Iterable[str], blank: str) -> list[str]:
    """Dates are typed by name, so a name that comes again is lettered: Feast, Feast (b)."""
    seen: Counter[str] = Counter()
    found = []
    for name in (f"{blank} {each}" if each.isdecimal() else each or blank for each in names):
        rounds, letter = divmod(seen[name.casefold()], 26)
        suffix = f" ({chr(97 + letter) * (rounds + 1)})"
        found.append(name + suffix * bool(seen[name.casefold()]))
        seen[name.casefold()] += 1
    return found


def present(**parts: Any) -> list[str]:
    """A note that names those of a file's other parts that are not empty."""
    names = [name.replace("_", " ") for name, part in parts.items() if part]
    return [f"{', '.join(names).capitalize()}."] if names else []


def dated_turn(months: Sequence[Month], month: int, day: int, name: str) -> Turn:
    return Turn(sum(each.days for each in months[:month] if not each.years) + day, name)


def periodic_turns(first: float, seasons: Sequence[tuple[str, float]]) -> list[Turn]:
    starts = accumulate((length for _, length in seasons), initial=first)
    return [Turn(start, name) for start, (name, _) in zip(starts, seasons, strict=False)]


def finished(found: Found, today: Today | None, turns: Sequence[Turn]) -> Found:
    """Give each month a season, check the calendar, and make the file's today its day 0."""
    months, note = _with_seasons(found.reckoning.months, turns)
    reckoning = checked(replace(found.reckoning, months=months))
    notes = [*found.notes, f"{note} Check them, and the sailing seasons."]
    day = reckoning.day_at(*today) if today else None
    if day is None:
        notes.append("The file's date is missing, or is not in its calendar. Type today's.")
        day = reckoning.days_of((today and today.year) or 1).start
    return replace(found, reckoning=reckoning.beginning_on(day), notes=notes)


def _season_called(name: str) -> Season | None:
    plain = name.casefold().replace("fall", "autumn")
    return next((season for season in SEASONS if season in plain), None)


def _with_seasons(months: Sequence[Month], turns: Sequence[Turn]) -> tuple[list[Month], str]:
    """By the file's seasons if it has our four, or else by quarters around its winter."""
    year = sum(month.days for month in months if not month.years) or 1
    known = [(turn.day % year, season) for turn in turns if (season := _season_called(turn.name))]
    note = "Seasons that begin in mid-month: each month has the one at its middle."
    if len({season for _, season in known}) < len(SEASONS):
        winter = next((day for day, season in known if season == "winter"), -year / 12)
        known = [((winter + year * n / 4) % year, SEASONS[n - 1]) for n in range(4)]
        note = "The file does not have our four seasons, so those of the months are a proposal."
    known.sort()
    seasoned = []
    for index, month in enumerate(months):
        middle = dated_turn(months, index, 0, "").day + month.days / 2
        _, season = max((each for each in known if each[0] <= middle), default=known[-1])
        seasoned.append(replace(month, season=season))
    return seasoned, note


def anchor_week(found: Found, year: int, weekday: int) -> None:
    """Turn the running week so that it stands at `weekday` as that year opens."""
    reckoning = found.reckoning
    free = [replace(month, first_weekday=None) for month in reckoning.months]
    stands = replace(reckoning, months=free).year(year)[0].first_weekday
    turned = (reckoning.first_weekday + weekday - stands) % len(reckoning.weekdays)
    found.reckoning = replace(reckoning, first_weekday=turned)
