from django.db import models

from campaign.addresses import url
from campaign.models.accounts import User
from campaign.models.acts import Act
from campaign.models.base import Public
from campaign.models.campaigns import Campaign
from campaign.models.map import Port
from campaign.prepared import prepared


class Character(Public):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=60)
    home = models.ForeignKey(Port, models.RESTRICT, related_name="+")
    social_class = models.CharField(max_length=20, blank=True)
    stigma = models.CharField(max_length=200, blank=True, help_text="What owning a ship cost him.")
    details = models.JSONField(
        default=dict, help_text="His sheet and the like, as the rules keep them."
    )
    request = models.CharField(
        max_length=200, blank=True, help_text="A move that he asks of the GM."
    )
    purse = models.BigIntegerField(default=0, help_text="The sum of his purse entries.")
    own_day = models.IntegerField(null=True, help_text="Set while he does not follow the clock.")
    news_waits = models.BooleanField(
        default=False, help_text="His player has not looked since he was last told."
    )
    passed_at = models.IntegerField(
        null=True, help_text="The revision at which he had no orders to give."
    )

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("character", self.pk)

    @property
    def today(self) -> int:
        return self.campaign.day if self.own_day is None else self.own_day

    @property
    def lags(self) -> bool:
        return self.today < self.campaign.day


@prepared
def _characters(campaign: Campaign) -> models.QuerySet[Character]:
    return Character.objects.filter(campaign=campaign)


@prepared
def with_players(campaign: Campaign) -> models.QuerySet[Character]:
    return Character.objects.filter(campaign=campaign).select_related("player")


def characters_in(campaign: Campaign) -> dict[int, Character]:
    """By id, in the order of their names."""
    return {each.pk: each for each in _characters(campaign)}


class Stay(models.Model):
    """Where a character is from a day on. Of two stays on one day, the later row holds."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="stays", db_index=False)
    day = models.IntegerField()
    port = models.ForeignKey(Port, models.RESTRICT, null=True, related_name="+")
    aboard = models.BigIntegerField(null=True, help_text="The id of what he travels on.")
    note = models.CharField(max_length=120, blank=True)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="stays")

    class Meta:
        ordering = ["day", "id"]
        indexes = [models.Index("character", "day", name="stays_in_order")]
