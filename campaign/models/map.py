from django.db import models
from django.utils import timezone

from campaign.addresses import url
from campaign.models.base import Public, RichEncoder
from campaign.models.campaigns import Campaign
from campaign.prepared import prepared

FOR_GOOD = 2**31 - 1
FROM_THE_START = -1


class Ports(models.QuerySet["Port"]):
    def known_on(self, day: int) -> "Ports":
        """A secret port is known to nobody whose own date is before it was revealed."""
        return self.filter(revealed_on__lte=day)

    def charted_on(self, day: int) -> "Ports":
        return self.known_on(day).filter(is_retired=False)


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
    revealed_on = models.IntegerField(default=FROM_THE_START, help_text="FOR_GOOD while secret.")
    is_retired = models.BooleanField(default=False, help_text="Routes lead past it, uncounted.")
    key = models.CharField(max_length=60, blank=True, help_text="Its id in an imported file.")
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)

    objects = Ports.as_manager()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("port", self.pk)

    @property
    def is_secret(self) -> bool:
        return self.revealed_on == FOR_GOOD


@prepared
def ports_of(campaign: Campaign) -> models.QuerySet[Port]:
    return Port.objects.filter(campaign=campaign)


@prepared
def _charted(campaign: Campaign, day: int) -> models.QuerySet[Port]:
    return Port.objects.charted_on(day).filter(campaign=campaign)


def charted_ports(campaign: Campaign) -> list[Port]:
    return _charted(campaign, campaign.day)


def home_ports(campaign: Campaign) -> list[Port]:
    return [port for port in charted_ports(campaign) if port.can_be_home]


@prepared
def _names(campaign: Campaign, day: int) -> models.QuerySet[Port, tuple[int, str]]:
    return Port.objects.known_on(day).filter(campaign=campaign).values_list("pk", "name")


def port_names(campaign: Campaign, known_on: int) -> dict[int, str]:
    """`FOR_GOOD` names the secret ones too."""
    return dict(_names(campaign, known_on))


class Route(models.Model):
    """One way, so that the way back may take longer."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="routes")
    origin = models.ForeignKey(Port, models.CASCADE, related_name="routes", db_index=False)
    destination = models.ForeignKey(Port, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=5, default="sea")
    variety = models.CharField(max_length=20, blank=True, help_text="Such as coastal.")
    days = models.FloatField()
    via = models.JSONField(default=list, help_text="Points that it is drawn through.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(days__gt=0), name="takes_time"),
            models.UniqueConstraint(
                fields=["origin", "destination", "kind"], name="one_route_of_a_kind"
            ),
        ]


class Picture(models.Model):
    """The GM's own map, encoded afresh as WebP."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)
    data = models.BinaryField()


class Upload(Public):
    """Truth: the files of an import that the GM is looking over."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads")
    at = models.DateTimeField(default=timezone.now)
    tables = models.JSONField(encoder=RichEncoder)


class Closure(Public):
    """A public fact, and so a dated one: a character who lags has not yet heard of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="closures")
    port = models.ForeignKey(Port, models.CASCADE, related_name="+")
    first_day = models.IntegerField()
    last_day = models.IntegerField()
    announced_on = models.IntegerField()
    lifted_on = models.IntegerField(null=True)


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
