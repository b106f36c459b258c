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
    label = models.CharField(max_length=2, default="e", help_text="The side that its name is on.")
    can_be_home = models.BooleanField(default=True)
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
    via = models.JSONField(default=list, help_text="Points that it is drawn through.")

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


FOR_GOOD = 2**31 - 1
FROM_THE_START = -1


class Condition(Public):
    """The public facts about a port, from `day` up to but not including `until`."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="conditions", db_index=False
    )
    port = models.ForeignKey(Port, models.CASCADE, related_name="+", db_index=False)
    day = models.IntegerField()
    until = models.IntegerField()
    changes = models.JSONField(help_text="What the GM changed on that day.")
    was = models.JSONField(help_text="The facts on the day before.")
    facts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("port", "day", name="one_condition_a_day")]
        indexes = [
            models.Index("campaign", "until", name="conditions_in_force"),
            models.Index("campaign", "day", name="conditions_in_order"),
        ]
