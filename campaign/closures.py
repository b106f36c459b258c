"""Closures of ports."""

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Closure
from campaign.prepared import prepared


def _standing(campaign: Campaign, day: int) -> QuerySet[Closure]:
    unlifted = Closure.objects.filter(Q(lifted_on=None) | Q(lifted_on__gt=day), campaign=campaign)
    standing = unlifted.filter(announced_on__lte=day, last_day__gte=day)
    return standing.select_related("port").order_by("first_day", "last_day", "port")


@prepared
def closures_standing_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those in force or to come, as far as had been announced by that day."""
    return _standing(campaign, day)


@prepared
def closures_known_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those of the ports on a player's chart."""
    return _standing(campaign, day).filter(port__revealed_on__lte=day, port__is_retired=False)
