"""Checks on the registers of ships."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from campaign.models import Campaign, PurseEntry
from ships.models import Ship


def ships_were_paid_for(campaign: Campaign) -> Iterator[str]:
    payments = PurseEntry.objects.filter(character__campaign=campaign, kind=PurseEntry.Kind.HULL)
    booked = dict(payments.values_list("subject").annotate(Sum("amount")))
    for pk, name, paid in Ship.objects.filter(owner__campaign=campaign).values_list(
        "pk", "name", "paid"
    ):
        if (taken := -booked.pop(pk, 0)) != paid:
            yield f"{name} cost {paid:,}, and took {taken:,} from a purse"
    if booked:
        yield f"{len(booked)} ships were paid for, and are in no register"


def ships_were_sold_once(campaign: Campaign) -> Iterator[str]:
    sales = PurseEntry.objects.filter(character__campaign=campaign, kind=PurseEntry.Kind.SALE)
    sold = Ship.objects.filter(owner__campaign=campaign, status=Ship.Status.SOLD)
    # One that is handed back for nothing leaves no entry.
    if stray := Counter(sales.values_list("subject", flat=True)) - Counter(
        sold.values_list("pk", flat=True)
    ):
        yield f"{stray.total()} sales are of ships that are not marked as sold, or are repeats"


CHECKS = [ships_were_paid_for, ships_were_sold_once]
