"""Told: what a character has ordered, and what he has put into it."""

from django.db import models
from django.utils import timezone

from campaign.addresses import url
from campaign.models import Act, Campaign, Character, Port, User
from campaign.models.base import Public, RichEncoder
from ships.models import Ship


class Orders(Public):
    """Orders as they stand. Nothing that befalls the venture changes this row."""

    class Status(models.TextChoices):
        DRAFT = "draft"  # written while he lags, or to seek partners; he has paid nothing
        WAITING = "waiting"
        HELD = "held"  # unlawful as the world now stands; their money stays reserved
        SAILED = "sailed"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="orders", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="orders", db_index=False)
    ships: "models.ManyToManyField[Ship, Commission]" = models.ManyToManyField(
        Ship, through="Commission", related_name="+"
    )
    status = models.CharField(max_length=10, choices=Status)
    day = models.IntegerField(help_text="When they were last written, and so when they sail.")
    home = models.ForeignKey(Port, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=200)
    body = models.JSONField(encoder=RichEncoder, help_text="In the rule system's own shape.")
    summary = models.TextField()
    note = models.TextField(blank=True, help_text="Why they last changed, if not by their owner.")
    version = models.IntegerField(default=0)
    outlay = models.BigIntegerField(help_text="What all the stakes together must come to.")
    earliest = models.IntegerField()
    latest = models.IntegerField(help_text="After this day the venture is overdue.")
    repeats = models.IntegerField(
        default=0, db_default=0, help_text="How many more times they are to be given."
    )
    keep = models.BigIntegerField(
        default=0, db_default=0, help_text="What a repeat must leave in the purse."
    )
    is_locked = models.BooleanField(
        default=False, db_default=False, help_text="Their outcome was seen, and then undone."
    )
    act = models.ForeignKey(
        Act, models.CASCADE, null=True, related_name="+", help_text="Set on a repeat."
    )

    class Meta:
        verbose_name_plural = "orders"
        indexes = [
            models.Index("campaign", "status", "day", "id", name="orders_by_status"),
            models.Index("character", "day", name="orders_by_day"),
            models.Index("campaign", name="orders_standing", condition=models.Q(repeats__gt=0)),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url("orders", self.pk)

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    def state_on(self, day: int) -> str:
        """How they look to an owner who has had no news of them."""
        if self.status != self.Status.SAILED:
            return self.status
        return "overdue" if day > self.latest else "sea"

    @property
    def stamp(self) -> str:
        """What a form quotes, to show that its writer saw these orders before replacing them."""
        return f"{self.pk}.{self.version}" if self.is_open else ""


OPEN = [Orders.Status.DRAFT, Orders.Status.WAITING, Orders.Status.HELD]

REPEATED = "Given again by standing orders."


def version_author(by: User | str | None, note: str) -> str:
    return str(by or ("standing orders" if note == REPEATED else "a former member"))


class OrdersVersion(models.Model):
    """Orders as they once stood, with who entered them and the odds that he was shown."""

    orders = models.ForeignKey(Orders, models.CASCADE, related_name="versions")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="versions", db_index=False
    )
    status = models.CharField(max_length=10, choices=Orders.Status)
    day = models.IntegerField()
    body = models.JSONField(encoder=RichEncoder)
    summary = models.TextField()
    quote = models.JSONField(encoder=RichEncoder, null=True)
    note = models.TextField(blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index("campaign", "at", name="versions_in_order")]

    @property
    def author(self) -> str:
        return version_author(self.by, self.note)


class Commission(models.Model):
    """Puts a ship under orders."""

    orders = models.ForeignKey(Orders, models.CASCADE, related_name="commissions")
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="commissions")
    is_latest = models.BooleanField(default=True, help_text="Her present or last orders.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                "ship", condition=models.Q(is_latest=True), name="one_latest_commission"
            )
        ]


class Stake(models.Model):
    """A character's part in a venture. It is settled when he learns the result."""

    orders = models.ForeignKey(Orders, models.CASCADE, related_name="stakes", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="stakes", db_index=False)
    amount = models.BigIntegerField()
    settled_on = models.IntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("orders", "character", name="one_stake")]
        indexes = [models.Index("character", "settled_on", "id", name="stakes_by_owner")]


class StakeOffer(Public):
    """A stake that the owner proposes to another. It lapses when the orders sail."""

    orders = models.ForeignKey(Orders, models.CASCADE, related_name="offers", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="stake_offers")
    amount = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("orders", "character", name="one_offer")]


class ShipOffer(Public):
    """A ship that her owner offers to another character."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="offer")
    character = models.ForeignKey(Character, models.CASCADE, related_name="ship_offers")
    price = models.BigIntegerField()
    day = models.IntegerField(help_text="It holds for that day alone.")


class Call(Public):
    """What an owner aboard is shown in a port, for one week, and what he chooses there."""

    class Status(models.TextChoices):
        OPEN = "open"
        CHOSEN = "chosen"
        CLOSED = "closed"  # carried out, or overtaken by a ruling

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls", db_index=False)
    orders = models.ForeignKey(Orders, models.CASCADE, related_name="calls")
    port = models.ForeignKey(Port, models.RESTRICT, related_name="+")
    last_day = models.IntegerField()
    shown = models.JSONField(encoder=RichEncoder)
    status = models.CharField(max_length=10, choices=Status)
    choice = models.JSONField(null=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")

    class Meta:
        indexes = [models.Index("campaign", "last_day", name="calls_by_day")]

    def get_absolute_url(self) -> str:
        return url("call", self.pk)


def chosen_calls(campaign: Campaign, day: int) -> models.QuerySet[Call]:
    """Those that the next tick will carry out."""
    return Call.objects.filter(campaign=campaign, last_day__gte=day, status=Call.Status.CHOSEN)
