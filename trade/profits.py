"""Profit by route and by ship, beside what was quoted. Only Told is read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec import Raw, Struct, json

from campaign.models import Campaign, Character, Report
from campaign.models.map import port_names
from campaign.prepared import Rows, prepared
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

    def add(self, is_lost: bool, p_lost: float, profit: float, quoted: float) -> None:
        self.voyages += 1
        self.lost += is_lost
        self.losses_quoted += p_lost
        self.profit += profit
        self.quoted += quoted

    @property
    def luck(self) -> float:
        return self.profit - self.quoted


class Profits(NamedTuple):
    by_route: list[tuple[str, Tally]]
    by_ship: list[tuple[str, Tally]]
    whole: Tally


@prepared
def _results(characters: list[int], since: int) -> Rows:
    kinds = [Report.Kind.RETURN, Report.Kind.LOSS]
    told = Report.objects.filter(character__in=characters, kind__in=kinds, day__gte=since)
    return told.order_by().values_list("subject", "character", "kind", "accounts")


@prepared
def _stakes(orders: list[int]) -> Rows:
    of_orders = "orders__outlay", "orders__home", "orders__body"
    return Stake.objects.filter(orders__in=orders).values_list(
        "orders", "character", "amount", *of_orders
    )


class Odds(Struct):
    """The part of a quote that is wanted here."""

    p_lost: float
    mean_profit: float
    spread: list[Raw]


@prepared
def _quotes(orders: list[int]) -> Rows:
    versions = OrdersVersion.objects.filter(orders__in=orders, quote__isnull=False)
    return versions.values_list("orders", Cast("quote", TextField()))


@prepared
def _ships(orders: list[int]) -> Rows:
    of_ship = "ship", "ship__name", "ship__owner__name", "ship__status"
    return Commission.objects.filter(orders__in=orders).values_list("orders", *of_ship, "is_latest")


class Sent(NamedTuple):
    ship: int
    label: str
    sank: bool


def _fleets(orders: list[int], characters: Sequence[Character]) -> dict[int, list[Sent]]:
    """A ship is known to have sunk from her owner's register alone."""
    fleets, holders = defaultdict(list), {each.name for each in characters}
    for pk, ship, name, owner, status, is_last in _ships(orders):
        label = name if {owner} == holders else f"{name} ({owner})"
        sank = is_last and owner in holders and status == Ship.Status.LOST
        fleets[pk].append(Sent(ship, label, sank))
    return fleets


def profits_of(
    campaign: Campaign, characters: Sequence[Character], today: int, since: int
) -> Profits:
    """Of the results told since that day. A fleet's is shared equally among its ships."""
    results = _results([each.pk for each in characters], since)
    ids = [row[0] for row in results]
    quotes, fleets = dict(_quotes(ids)), _fleets(ids, characters)
    stakes = {row[:2]: row[2:] for row in _stakes(ids)}
    names, calls_of = port_names(campaign, today), system_of(campaign).calls
    by_route, by_ship = defaultdict[str, Tally](Tally), defaultdict[tuple[int, str], Tally](Tally)
    whole = Tally()
    for pk, holder, kind, accounts in results:
        (staked, outlay, home, body), quote = stakes[pk, holder], json.decode(quotes[pk], type=Odds)
        is_lost, p_lost = kind == "loss", quote.p_lost
        profit = sum(amount for label, amount in accounts if label != HULLS_LOST)
        # A voyage decided port by port has no quote, and so is neither lucky nor unlucky.
        is_quoted = quote.spread or quote.mean_profit
        quoted = quote.mean_profit * (staked / outlay if outlay else 1) if is_quoted else profit
        stops = ", ".join(names.get(port, "elsewhere") for port in calls_of(body))
        route = f"{names.get(home, 'Elsewhere')} to {stops or 'wherever she would'}"
        for tally in whole, by_route[route]:
            tally.add(is_lost, p_lost, profit, quoted)
        fleet = fleets.get(pk) or [Sent(0, "Others' ships", False)]
        for ship, label, sank in fleet:
            by_ship[ship, label].add(
                is_lost or sank, p_lost, profit / len(fleet), quoted / len(fleet)
            )
    ships = ((label, tally) for (_, label), tally in sorted(by_ship.items()))
    return Profits(_best_first(by_route.items()), _best_first(ships), whole)


def _best_first(rows: Iterable[tuple[str, Tally]]) -> list[tuple[str, Tally]]:
    return sorted(rows, key=lambda row: (-round(row[1].profit), row[0]))
