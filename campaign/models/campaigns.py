import secrets
from functools import cached_property

from django.db import models
from pydantic import TypeAdapter

from campaign.addresses import url
from campaign.calendars.reckoning import Reckoning
from campaign.encoding import remembered
from campaign.models.accounts import User
from campaign.models.base import Public, RichEncoder
from campaign.prepared import prepared

_reckoning_of = remembered(TypeAdapter(Reckoning).validate_python)


def new_secret() -> str:
    return secrets.token_hex(32)


class Calendar(models.Model):
    shape = models.JSONField(encoder=RichEncoder, help_text="A Reckoning.")

    @cached_property
    def reckoning(self) -> Reckoning:
        return _reckoning_of(self.shape)


class Campaign(Public):
    class Meeting(models.TextChoices):
        IN_PORT = "port", "When owner and ship are in one port"
        ANYWHERE = "anywhere", "The same day, anywhere"

    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20)
    preset = models.CharField(max_length=40, help_text="The tables that `terms` began as.")
    terms = models.JSONField(encoder=RichEncoder)
    drawing = models.CharField(max_length=40, help_text="Names the backdrop of the chart.")
    drawing_size = models.JSONField(
        default=list, help_text="Width and height, in the units of ports' places."
    )
    classes = models.JSONField(default=list, help_text="The social classes that its rules know.")
    calendar = models.OneToOneField(Calendar, models.PROTECT)
    coin = models.CharField(max_length=20)
    starting_purse = models.BigIntegerField()
    home_port = models.ForeignKey("Port", models.SET_NULL, null=True, related_name="+")
    meeting = models.CharField(max_length=10, choices=Meeting, default=Meeting.IN_PORT)
    day = models.IntegerField(default=0)
    revision = models.IntegerField(default=0, help_text="Rises whenever the clock is moved.")
    deeds = models.IntegerField(default=0, help_text="Rises with each deed that bars an undo.")
    undos = models.IntegerField(default=0)
    is_practice = models.BooleanField(default=False, help_text="A copy, which sends no mail.")
    is_over = models.BooleanField(default=False, help_text="The truth is open to every member.")
    secret = models.CharField(max_length=64, default=new_secret, help_text="Keys the dice.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("dashboard", self.pk)

    @property
    def reckoning(self) -> Reckoning:
        return self.calendar.reckoning

    def date(self, day: int) -> str:
        return self.reckoning.name(day)

    def coins(self, amount: float) -> str:
        return f"{round(amount):,} {self.coin}".replace("-", "−", amount < 0)


class Member(Public):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    wants_mail = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "user", name="one_membership")]


@prepared
def members_of(campaign: Campaign) -> models.QuerySet[Member]:
    return Member.objects.filter(campaign=campaign).select_related("user").order_by("user__name")
