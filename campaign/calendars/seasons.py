"""Seasons, and how the sea is in each month."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import get_args

from campaign.calendars.months import Month, Sailing, Season

SEASONS: tuple[Season, ...] = get_args(Season)
SAILING: tuple[Sailing, ...] = get_args(Sailing)[1:]
# How the sea is in each third of a season. For our own year: closed from November to February.
_SEA_BY_THIRDS = {
    "spring": ("half", "open", "open"),
    "summer": ("open", "open", "open"),
    "autumn": ("open", "half", "closed"),
    "winter": ("closed", "closed", "closed"),
}


def sailing_seasons(months: Sequence[Month]) -> dict[str, str]:
    """By month: what it says itself, or else by where its middle falls in its season."""
    found = {}
    turn = next((n for n, month in enumerate(months) if month.season != months[n - 1].season), 0)
    for season, group in groupby([*months[turn:], *months[:turn]], attrgetter("season")):
        run, before = list(group), 0
        for month in run:
            third = (3 * (2 * before + month.days)) // (2 * sum(each.days for each in run))
            found[month.name] = month.sailing or _SEA_BY_THIRDS[season][third]
            before += month.days
    return {month.name: found[month.name] for month in months}
