"""Monthly upkeep. It follows the register, so a purse cannot tell that a ship has sunk."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, QuerySet, Sum

from campaign import bulk
from campaign.ledger import book
from campaign.models import Campaign, Character, PurseEntry
from campaign.prepared import prepared
from ships.models import AFLOAT, Ship


@prepared
def _fleets(campaign: Campaign) -> QuerySet[Ship, tuple[Any, ...]]:
    kept = Ship.objects.filter(owner__campaign=campaign, status__in=AFLOAT, upkeep__gt=0)
    return kept.values_list("owner").annotate(Count("pk"), Sum("upkeep")).order_by("owner")


@prepared
def _charges(owners: list[int], since: int) -> QuerySet[PurseEntry, tuple[int, int]]:
    monthly = PurseEntry.objects.filter(kind=PurseEntry.Kind.UPKEEP, subject=None)
    return monthly.filter(character__in=owners, day__gt=since).values_list("character", "day")


class Upkeep:
    """Charged on the first of each month, for the month just ended, up to each owner's own date."""

    def __init__(
        self, campaign: Campaign, batch: bulk.Batch, paid_to: Mapping[int, int], since: int
    ) -> None:
        """`paid_to` is each character's date before this act. No loss is older than `since`."""
        self.reckoning, self.batch = campaign.reckoning, batch
        self.ships: Counter[int] = Counter()
        self.monthly: Counter[int] = Counter()
        self.next_due: dict[int, int] = {}
        self.charged_on: dict[int, list[int]] = defaultdict(list)
        for owner, ships, monthly in _fleets(campaign):
            self.ships[owner], self.monthly[owner] = ships, int(monthly)
            self.next_due[owner] = self.reckoning.month_of(paid_to[owner]).days.stop
        if since < campaign.day:
            for owner, day in _charges(list(self.next_due), since):
                self.charged_on[owner].append(day)

    def owners_due(self, day: int) -> list[int]:
        return [owner for owner, due in self.next_due.items() if due <= day]

    def charge(self, owner: Character, up_to: int) -> None:
        while (day := self.next_due.get(owner.id)) is not None and day <= up_to:
            ships, month = self.ships[owner.id], self.reckoning.month_of(day - 1)
            memo = f"Upkeep of {ships} ship{'s' * (ships != 1)} for {month.name}"
            book(self.batch, owner, day, PurseEntry.Kind.UPKEEP, -self.monthly[owner.id], memo)
            self.charged_on[owner.id].append(day)
            self.next_due[owner.id] = self.reckoning.month_of(day).days.stop

    def change(self, owner: Character, was: int, now: int, day: int) -> None:
        """A ship is home, and from now on pays what her type has come to cost."""
        self.ships[owner.id] += bool(now) - bool(was)
        self.monthly[owner.id] += now - was
        self.next_due.setdefault(owner.id, self.reckoning.month_of(max(day, owner.today)).days.stop)

    def last_charged(self, owner: Character) -> int:
        return max(self.charged_on[owner.id])

    def strike_off(self, owner: Character, monthly: int, lost_on: int) -> int:
        """A ship is known to be lost. Gives what has been charged for her since she was."""
        if not monthly:
            return 0
        self.ships[owner.id] -= 1
        self.monthly[owner.id] -= monthly
        return monthly * sum(day > lost_on for day in self.charged_on[owner.id])


def owed_on_sale(ship: Ship) -> int:
    """For the part of this month in which he has had her, or an idle fleet would cost nothing."""
    owner = ship.owner
    is_first = owner.campaign.reckoning.month_of(owner.today).days.start == owner.today
    bought_today = owner.entries.filter(day=owner.today, subject=ship.pk)
    return 0 if is_first or bought_today.exists() else ship.upkeep
