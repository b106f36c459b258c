"""Told: a character's purse and his reports. No row here is dated after his own date."""

from django.db import models

from campaign.addresses import url
from campaign.models.acts import Act
from campaign.models.base import Public, RichEncoder
from campaign.models.characters import Character


class PurseEntry(models.Model):
    """Never edited. The id gives the order of booking, and is never shown."""

    class Kind(models.TextChoices):
        GRANT = "grant"  # the starting purse, and what the GM gives or takes
        HULL = "hull"
        SALE = "sale"
        UPKEEP = "upkeep"
        FEE = "fee"
        STAKE = "stake"
        PROCEEDS = "proceeds"
        PAYMENT = "payment"  # between characters

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    day = models.IntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()
    memo = models.CharField(max_length=300)
    subject = models.BigIntegerField(null=True, help_text="The id of what it paid for.")
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="entries")

    class Meta:
        indexes = [
            models.Index("character", "id", name="entries_in_order"),
            models.Index("character", "day", name="entries_by_day"),
        ]


class Report(Public):
    class Kind(models.TextChoices):
        RETURN = "return"
        LOSS = "loss"
        LOG = "log"  # a day's events, for someone who was there
        HELD = "held"  # orders that cannot go on as they stand
        RUMOUR = "rumour"
        NOTE = "note"  # from the GM

    character = models.ForeignKey(Character, models.CASCADE, related_name="reports", db_index=False)
    day = models.IntegerField(help_text="When he learnt it.")
    kind = models.CharField(max_length=10, choices=Kind)
    headline = models.CharField(max_length=300)
    log = models.JSONField(encoder=RichEncoder, help_text="Entries: day, text, and money.")
    accounts = models.JSONField(encoder=RichEncoder, help_text="Labelled sums: his profit.")
    proceeds = models.BigIntegerField(help_text="What it put in his purse.")
    subject = models.BigIntegerField(null=True, help_text="The id of what it reports on.")
    seen = models.BooleanField(default=False)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="reports")

    class Meta:
        ordering = ["-day", "headline", "id"]
        indexes = [
            models.Index("character", "day", name="reports_in_order"),
            models.Index("character", name="reports_unseen", condition=models.Q(seen=False)),
        ]

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        return url("report", self.pk)

    @property
    def profit(self) -> int:
        return sum(amount for _, amount in self.accounts)
