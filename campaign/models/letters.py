from django.db import models

from campaign.addresses import url
from campaign.models.base import Public
from campaign.models.campaigns import Campaign, Member


class Letter(Public):
    """The outbox. A digest carries reports, and any letter may have words of its own.

    One with no campaign is account mail, which no GM sees.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"
        UNSENT = "unsent", "Not sent"  # mail was off, and it will not go later

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="letters", db_index=False
    )
    to = models.EmailField()
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="+", help_text="Set if he can turn it off."
    )
    act_id = models.BigIntegerField(null=True, db_index=True, help_text="That of a digest.")
    report_ids = models.JSONField(default=list)
    subject = models.CharField(max_length=250)
    text = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status)
    written_at = models.DateTimeField()
    due_at = models.DateTimeField(help_text="Until then it is in grace, leased, or backing off.")
    attempts = models.IntegerField()
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        indexes = [
            models.Index("campaign", "written_at", name="letters_in_order"),
            models.Index("due_at", name="letters_waiting", condition=models.Q(status="waiting")),
            models.Index("campaign", name="letters_failing", condition=~models.Q(error="")),
        ]

    @property
    def is_digest(self) -> bool:
        return self.act_id is not None

    def get_absolute_url(self) -> str:
        return url("letter", self.pk)
