"""Which closures of ports a character has heard of."""

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Closure


def closures_known_on(campaign: Campaign, day: int) -> QuerySet[Closure]:
    """Those in force or to come, as far as anyone has heard by that day."""
    return campaign.closures.filter(
        Q(lifted_on=None) | Q(lifted_on__gt=day),
        announced_on__lte=day,
        last_day__gte=day,
        port__revealed_on__lte=day,
        port__is_retired=False,
    ).order_by("first_day", "last_day", "port")
