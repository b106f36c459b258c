from django.db import models
from django.utils import timezone

from campaign.addresses import url
from campaign.models.accounts import User
from campaign.models.base import Public, RichEncoder
from campaign.models.campaigns import Campaign


def act_author(by: User | str | None, to_day: int | None) -> str:
    return str(by or ("the schedule" if to_day else "a former member"))


class Act(Public):
    """Truth: something that a GM did, or let in. A tick is an act that moved the clock.

    Rows name the act that made them.
    """

    class Kind(models.TextChoices):
        OTHER = ""
        TICK = "tick"
        ROLL = "roll"  # a GM set a die
        UNDO = "undo"

    kind = models.CharField(max_length=4, choices=Kind, blank=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="acts", db_index=False)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    day = models.IntegerField()
    to_day = models.IntegerField(null=True, help_text="Where a tick left the clock.")
    revision = models.IntegerField(null=True, help_text="The campaign's, before a tick.")
    deeds = models.IntegerField(null=True, help_text="The campaign's, at a tick.")
    text = models.TextField()

    class Meta:
        indexes = [models.Index("campaign", "at", name="acts_in_order")]

    def __str__(self) -> str:
        """A tick's dates are put in today's calendar."""
        if self.to_day is None:
            return self.text
        return f"Advanced from {self.campaign.date(self.day)} to {self.campaign.date(self.to_day)}"

    @property
    def author(self) -> str:
        return act_author(self.by, self.to_day)

    def get_absolute_url(self) -> str:
        return url("act", self.campaign_id, self.pk)


class Overwritten(models.Model):
    """Truth: what some rows of one table held before a tick, for an undo to put back."""

    act = models.ForeignKey(Act, models.CASCADE, related_name="overwritten")
    table = models.CharField(max_length=60)
    rows = models.JSONField(encoder=RichEncoder, help_text="Their columns, by their ids.")
