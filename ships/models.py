from django.db import models

from campaign.models import Campaign, Character, Port
from campaign.models.base import Public
from campaign.prepared import prepared


class ShipType(Public):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ship_types")
    name = models.CharField(max_length=60)
    price = models.BigIntegerField()
    key = models.CharField(max_length=60, blank=True, help_text="The ready type that it began as.")
    note = models.CharField(max_length=200, blank=True)
    upkeep = models.BigIntegerField(default=0, help_text="For each month.")
    stigma = models.JSONField(default=dict, help_text="What owning one costs, by social class.")
    traits = models.JSONField(help_text="Figures that the rule system reads, by name.")
    travels = models.CharField(max_length=5, default="water")
    is_for_sale = models.BooleanField(default=True)

    class Meta:
        ordering = ["price", "name"]

    def __str__(self) -> str:
        return self.name


@prepared
def ship_types_of(campaign: Campaign) -> models.QuerySet[ShipType]:
    return ShipType.objects.filter(campaign=campaign)


class Ship(Public):
    """Told: a line in an owner's register. A ship that has sunk is at sea until he hears of it."""

    class Status(models.TextChoices):
        IN_PORT = "port"
        AT_SEA = "sea"
        LOST = "lost"
        SOLD = "sold"

    owner = models.ForeignKey(Character, models.CASCADE, related_name="ships", db_index=False)
    type = models.ForeignKey(ShipType, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=60)
    status = models.CharField(max_length=10, choices=Status, default=Status.IN_PORT)
    port = models.ForeignKey(
        Port, models.RESTRICT, related_name="+", help_text="Where she lies, or sailed from."
    )
    paid = models.BigIntegerField(default=0, help_text="What she cost her owner.")
    upkeep = models.BigIntegerField(
        default=0, help_text="Her type's, as it stood when she was last in port."
    )
    returned_on = models.IntegerField(null=True, help_text="When her last venture ended.")
    gone_on = models.IntegerField(null=True, help_text="When she was sold, or known to be lost.")
    details = models.JSONField(
        default=dict, help_text="Her crew and state, as the rules keep them."
    )
    cargo = models.BigIntegerField(default=0, help_text="Kept aboard from her last voyage.")
    formerly = models.ForeignKey(
        "self",
        models.DO_NOTHING,
        null=True,
        related_name="+",
        help_text="Her line in the register of the character who sold her.",
    )

    class Meta:
        ordering = ["name", "id"]
        indexes = [models.Index("owner", "status", "gone_on", name="ships_by_owner")]

    def __str__(self) -> str:
        return self.name


AFLOAT = [Ship.Status.IN_PORT, Ship.Status.AT_SEA]  # as far as her owner knows
GONE = [Ship.Status.LOST, Ship.Status.SOLD]


@prepared
def afloat(owner: Character) -> models.QuerySet[Ship]:
    return Ship.objects.filter(owner=owner, status__in=AFLOAT).select_related("type", "port")


def in_port(owner: Character) -> list[Ship]:
    return [ship for ship in afloat(owner) if ship.status == Ship.Status.IN_PORT]
