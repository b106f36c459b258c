"""Profit by route and by ship, beside what was quoted. Only Told is read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F

from campaign.models import Campaign, Character, Report
from campaign.models.map import port_names
from ships.models import Ship
from trade.models import Commission, OrdersVersion, Stake
from trade.register import HULLS_LOST
from trade.worlds import system_of


@dataclass
class Tally:
    voyages: int = 0
    lost: int = 0
    losses_quoted: float = 0
    profit: float = 0  # hulls aside
    quoted: float = 0

    @property
    def luck(self) -> float:
        return self.profit - self.quoted


class Profits(NamedTuple):
    by_route: list[tuple[str, Tally]]
    by_ship: list[tuple[str, Tally]]
    whole: Tally
    has_more: bool


def profits_of(
    campaign: Campaign, characters: Sequence[Character], today: int, latest: int
) -> Profits:
    """Of the `latest` results told. A fleet's is shared equally among its ships."""
    told = Report.objects.filter(
        character__in=characters, kind__in=[Report.Kind.RETURN, Report.Kind.LOSS]
    )
    results = list(
        told.order_by("-day", "-id").values_list("subject", "character", "kind", "accounts")[
            : latest + 1
        ]
    )
    ids = {row[0] for row in results[:latest]}
    versions = OrdersVersion.objects.filter(orders__in=ids, quote__isnull=False)
    quotes = {
        pk: rest
        for pk, *rest in versions.values_list(
            "orders", "quote__mean_profit", "quote__p_lost", "quote__spread__0"
        )
    }
    stakes = Stake.objects.filter(orders__in=ids, character__in=characters).annotate(
        outlay=F("orders__outlay")
    )
    shares = {
        (pk, holder): (amount / outlay if outlay else 1, home, body)
        for pk, holder, amount, outlay, home, body in stakes.values_list(
            "orders", "character", "amount", "outlay", "orders__home", "orders__body"
        )
    }
    ships = defaultdict(list)
    sunk, holders = set(), {each.name for each in characters}
    for pk, name, owner, status, is_last in Commission.objects.filter(orders__in=ids).values_list(
        "orders", "ship__name", "ship__owner__name", "ship__status", "is_latest"
    ):
        ships[pk].append(name if {owner} == holders else f"{name} ({owner})")
        if is_last and status == Ship.Status.LOST and owner in holders:  # his own register alone
            sunk.add((pk, ships[pk][-1]))
    names, calls_of = (
        port_names(campaign, today),
        system_of(campaign).calls,
    )
    by_route, by_ship, whole = (
        defaultdict[str, Tally](Tally),
        defaultdict[str, Tally](Tally),
        Tally(),
    )
    for subject, holder, kind, accounts in results[:latest]:
        pk = subject or 0
        (share, home, body), (mean, p_lost, was_quoted) = shares[pk, holder], quotes[pk]
        profit = sum(amount for label, amount in accounts if label != HULLS_LOST)
        stops = (
            ", ".join(names.get(port, "elsewhere") for port in calls_of(body))
            or "wherever she would"
        )
        fleet = ships[pk] or ["Others' ships"]
        parts = [(by_route[f"{names.get(home, 'Elsewhere')} to {stops}"], 1.0), (whole, 1.0)]
        for tally, part in parts + [(by_ship[name], 1 / len(fleet)) for name in fleet]:
            tally.voyages += 1
            tally.lost += kind == Report.Kind.LOSS
            tally.profit += profit * part
            # A voyage decided port by port has no quote, and so is neither lucky nor unlucky.
            is_quoted = was_quoted is not None or mean
            tally.quoted += (mean * share if is_quoted else profit) * part
            tally.losses_quoted += p_lost
        for name in fleet if kind == Report.Kind.RETURN else ():
            by_ship[name].lost += (pk, name) in sunk
    routes, fleets = (
        sorted(each.items(), key=lambda row: (-row[1].profit, row[0]))
        for each in (by_route, by_ship)
    )
    return Profits(routes, fleets, whole, len(results) > latest)
