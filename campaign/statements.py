"""Ledgers, and each turn's changes, as rows for a spreadsheet."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet, Sum

from campaign.models import Campaign, PurseEntry
from campaign.prepared import prepared
from campaign.sheets import Cell

KINDS = dict(PurseEntry.Kind.choices)


@prepared
def entries_where(*values: Any, lookups: tuple[str, ...], order: str) -> QuerySet[Any, Any]:
    # The needless bound makes SQLite take the index of ids, and so stop at the end of a page.
    entries = PurseEntry.objects.filter(id__gt=0, **dict(zip(lookups, values, strict=True)))
    return entries.order_by(order).values_list(
        "character__name", "day", "kind", "memo", "amount", "balance"
    )


def ledger_rows(campaign: Campaign, entries: Iterable[Any]) -> Iterator[Sequence[Cell]]:
    yield "Character", "Date", "Day", "Kind", "Entry", "Amount", "Purse"
    for name, day, kind, *rest in entries:
        yield name, campaign.date(day), day, KINDS[kind], *rest


def turn_rows(campaign: Campaign) -> Iterator[Sequence[Cell]]:
    """A turn is a tick, with all that was spent or given since the tick before. For GMs alone."""
    yield "Turn", "From", "To", "Character", *KINDS.values(), "Net change", "Purse"
    ticks = list(
        campaign.acts.exclude(to_day=None).order_by("day").values_list("pk", "day", "to_day")
    )
    places, starts = {tick[0]: n for n, tick in enumerate(ticks)}, [tick[1] for tick in ticks]
    entries = PurseEntry.objects.filter(character__campaign=campaign)
    sums: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for act, day, name, kind, amount in entries.values_list(
        "act", "day", "character__name", "kind"
    ).annotate(Sum("amount")):
        sums[places.get(act, bisect_left(starts, day)), name][kind] += int(amount)
    purses, date = Counter[str](), campaign.date
    for (place, name), by_kind in sorted(sums.items()):
        _, start, end = ticks[place] if place < len(ticks) else (0, campaign.day, None)
        purses[name] += by_kind.total()
        turn = place + 1, date(start), "not yet run" if end is None else date(end)
        yield *turn, name, *(by_kind[kind] for kind in KINDS), by_kind.total(), purses[name]
