"""Checks on the registers of ships."""

from collections import Counter
from collections.abc import Iterator

from campaign.models import Campaign, PurseEntry
from ships.models import Ship


def ships_were_paid_for(campaign: Campaign) -> Iterator[str]:
    payments = PurseEntry.objects.filter(character__campaign=campaign, kind=PurseEntry.Kind.HULL)
    paid = Counter(payments.values_list("subject", flat=True))
    ships = Ship.objects.filter(owner__campaign=campaign, type__price__gt=0)
    for pk, name in ships.values_list("pk", "name"):
        if (times := paid.pop(pk, 0)) != 1:
            yield f"{name} was paid for {times} times"
    if paid:
        yield f"{len(paid)} ships were paid for, and are in no register"


def ships_were_sold_once(campaign: Campaign) -> Iterator[str]:
    sales = PurseEntry.objects.filter(character__campaign=campaign, kind=PurseEntry.Kind.SALE)
    sold = Ship.objects.filter(owner__campaign=campaign, status=Ship.Status.SOLD)
    # One that is handed back for nothing leaves no entry.
    if stray := Counter(sales.values_list("subject", flat=True)) - Counter(
        sold.values_list("pk", flat=True)
    ):
        yield f"{stray.total()} sales are of ships that are not marked as sold, or are repeats"


CHECKS = [ships_were_paid_for, ships_were_sold_once]
