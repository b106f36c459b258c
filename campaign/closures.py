"""Ports that the GM closes for a time."""

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from campaign.deeds import locked, record
from campaign.models import Campaign, Closure, Port, User


def closures_known_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those in force or to come, as far as anyone has heard by that day."""
    return campaign.closures.filter(
        Q(lifted_on=None) | Q(lifted_on__gt=day), announced_on__lte=day, last_day__gte=day
    ).order_by("first_day", "last_day", "port")


def close_port(campaign: Campaign, by: User, port: Port, first_day: int, last_day: int) -> None:
    with locked(campaign):
        if first_day < campaign.day:
            today = campaign.date(campaign.day)
            raise ValidationError({"first_day": f"That day is past; today is {today}."})
        if last_day < first_day:
            raise ValidationError({"last_day": "The last day comes before the first."})
        _, is_new = campaign.closures.get_or_create(
            port=port,
            first_day=first_day,
            last_day=last_day,
            lifted_on=None,
            defaults={"announced_on": campaign.day},
        )
        if is_new:
            dates = f"{campaign.date(first_day)} to {campaign.date(last_day)}"
            record(campaign, by, f"Closed {port} from {dates}")


def lift(closure: Closure, by: User) -> None:
    campaign = closure.campaign
    with locked(campaign):
        if Closure.objects.filter(pk=closure.pk, lifted_on=None).update(lifted_on=campaign.day):
            record(campaign, by, f"Lifted the closure of {closure.port}")
