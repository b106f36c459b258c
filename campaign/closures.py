"""Closures of ports."""

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Closure


def closures_standing_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those in force or to come, as far as had been announced by that day."""
    return campaign.closures.filter(
        Q(lifted_on=None) | Q(lifted_on__gt=day), announced_on__lte=day, last_day__gte=day
    ).order_by("first_day", "last_day", "port")


def closures_known_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those of the ports on a player's chart."""
    standing = closures_standing_on(campaign, day)
    return standing.filter(port__revealed_on__lte=day, port__is_retired=False)
