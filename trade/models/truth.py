"""Truth: what has really happened. No request of a player's reads these tables."""

from django.db import models

from campaign.addresses import url
from campaign.models import Act, Campaign
from campaign.models.base import Public, RichEncoder
from ships.models import Ship
from trade.models.told import Orders


class Edition(models.Model):
    """A campaign's terms and map as they stood when some venture sailed. Never edited."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    terms = models.JSONField()
    ports = models.JSONField()
    routes = models.JSONField()
    ice = models.JSONField(default=list)
    facts = models.JSONField(default=list)
    act_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "digest", name="one_edition")]


class Venture(models.Model):
    orders = models.OneToOneField(Orders, models.CASCADE, primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ventures", db_index=False)
    edition = models.ForeignKey(Edition, models.RESTRICT, related_name="+")
    state = models.JSONField(encoder=RichEncoder, help_text="In the rule system's own shape.")
    chest = models.BigIntegerField(help_text="The sum of the money in its log.")
    ending = models.JSONField(null=True)
    held = models.JSONField(null=True, help_text="What it waits for the GM to decide.")
    due = models.IntegerField(
        null=True, help_text="When it next acts, or its news is ripe. Null once all are told."
    )
    act = models.ForeignKey(Act, models.CASCADE, related_name="ventures")

    class Meta:
        indexes = [models.Index("campaign", "due", name="ventures_due")]

    def get_absolute_url(self) -> str:
        return url("venture", self.campaign_id, self.pk)


class LogPage(models.Model):
    """What one act added to a venture's log: events, chest entries and rolls. Never edited."""

    venture = models.ForeignKey(Venture, models.CASCADE, related_name="pages")
    entries = models.JSONField(encoder=RichEncoder)
    rolls = models.JSONField()
    act = models.ForeignKey(Act, models.CASCADE, related_name="pages")

    class Meta:
        ordering = ["id"]


class Cargo(models.Model):
    """A lot that a venture carried, and what became of it. What is aboard is in its state."""

    venture = models.ForeignKey(Venture, models.CASCADE, related_name="cargoes")
    ship = models.ForeignKey(Ship, models.CASCADE, null=True, related_name="+")
    day = models.IntegerField()
    cost = models.BigIntegerField()
    fate = models.CharField(max_length=10)
    price = models.BigIntegerField()
    act = models.ForeignKey(Act, models.CASCADE, related_name="cargoes")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "cargoes"


class Override(models.Model):
    """The value that the GM gives to one of a venture's dice."""

    orders = models.ForeignKey(Orders, models.CASCADE, related_name="overrides", db_index=False)
    key = models.CharField(max_length=80)
    value = models.IntegerField()
    act = models.ForeignKey(Act, models.CASCADE, related_name="overrides")

    class Meta:
        constraints = [models.UniqueConstraint("orders", "key", name="one_override")]


class Encounter(Public):
    """Something that stops a venture until the GM decides it.

    One that blocked a tick is kept although the tick was not: the dice will bring it round again.
    """

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="encounters", db_index=False
    )
    orders = models.ForeignKey(Orders, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=80)
    hold = models.JSONField()
    house = models.JSONField(help_text="The log entries that the house rule would make.")
    ruling = models.JSONField(null=True, help_text="Null once decided means the house rule.")
    is_decided = models.BooleanField()
    is_played = models.BooleanField()
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="encounters")

    class Meta:
        constraints = [models.UniqueConstraint("orders", "key", name="one_encounter")]
        indexes = [models.Index("campaign", "is_played", name="encounters_to_play")]

    def get_absolute_url(self) -> str:
        return url("encounter", self.campaign_id, self.pk)
