"""`argosy audit`: every app's checks over every campaign, with counts and totals."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypedDict

from django.db.models import QuerySet, Sum

import campaign.audit
import ships.audit
import trade.audit
from campaign.models import Campaign, PurseEntry, Report
from campaign.site.stored.schema import snapshot
from ships.models import Ship
from trade.models import Cargo, Stake

CHECKS = [*campaign.audit.CHECKS, *ships.audit.CHECKS, *trade.audit.CHECKS]


class Findings(TypedDict):
    ok: bool
    counts: dict[str, int]
    totals: dict[str, int]
    faults: list[str]


def audit() -> Findings:
    counts: Counter[str] = Counter(campaigns=0)
    totals: Counter[str] = Counter()
    faults = []
    with snapshot():
        for each in Campaign.objects.order_by("id"):
            faults += [f"{each}: {fault}" for fault in faults_of(each)]
            counts.update(_counts(each))
            totals.update(_totals(each))
    return Findings(ok=not faults, counts=dict(counts), totals=dict(totals), faults=faults)


def faults_of(campaign: Campaign) -> Iterator[str]:
    for check in CHECKS:
        yield from check(campaign)


def as_text(findings: Findings) -> str:
    lines = []
    for figures in findings["counts"], findings["totals"]:
        lines += [f"{name.replace('_', ' '):<20}{value:>16,}" for name, value in figures.items()]
        lines.append("")
    lines += [f"FAULT {fault}" for fault in findings["faults"]] or ["The books balance."]
    return "\n".join(lines)


def _counts(campaign: Campaign) -> dict[str, int]:
    return {
        "campaigns": 1,
        "characters": campaign.characters.count(),
        "ships": Ship.objects.filter(owner__campaign=campaign).count(),
        "orders": campaign.orders.count(),
        "ventures": campaign.ventures.count(),
        "ventures_open": campaign.ventures.exclude(due=None).count(),
        "ticks": campaign.acts.exclude(to_day=None).count(),
        "purse_entries": PurseEntry.objects.filter(character__campaign=campaign).count(),
        "reports": Report.objects.filter(character__campaign=campaign).count(),
        "letters": campaign.letters.count(),
    }


def _totals(campaign: Campaign) -> dict[str, int]:
    entries = PurseEntry.objects.filter(character__campaign=campaign)
    return {
        **{
            f"{kind}_entries": _sum(entries.filter(kind=kind), "amount")
            for kind in PurseEntry.Kind.values
        },
        "in_purses": _sum(campaign.characters.all(), "purse"),
        "reserved": _sum(
            Stake.objects.filter(orders__campaign=campaign, orders__venture=None), "amount"
        ),
        "in_chests": _sum(campaign.ventures.exclude(due=None), "chest"),
        "cargo_lost": _sum(Cargo.objects.filter(venture__campaign=campaign, fate="lost"), "cost"),
    }


def _sum(rows: QuerySet[Any], field: str) -> int:
    return int(rows.aggregate(total=Sum(field, default=0))["total"])
