from django.db import models

from campaign.models.base import Public
from campaign.models.campaigns import Campaign


class Port(Public):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ports")
    name = models.CharField(max_length=60)
    region = models.CharField(max_length=60, blank=True)
    position = models.IntegerField(help_text="Its place in lists.")
    x = models.FloatField()
    y = models.FloatField()
    ice_chance = models.PositiveSmallIntegerField(default=0, help_text="Percent, a winter month.")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Route(models.Model):
    """One way, so that the way back may take longer."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="routes")
    origin = models.ForeignKey(Port, models.CASCADE, related_name="+")
    destination = models.ForeignKey(Port, models.CASCADE, related_name="+")
    days = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=models.Q(days__gt=0), name="takes_time")]


class Closure(Public):
    """A public fact, and so a dated one: a character who lags has not yet heard of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="closures")
    port = models.ForeignKey(Port, models.CASCADE, related_name="+")
    first_day = models.IntegerField()
    last_day = models.IntegerField()
    announced_on = models.IntegerField()
    lifted_on = models.IntegerField(null=True)
