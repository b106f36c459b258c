import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.base import Public
from campaign.models.campaigns import Campaign
from campaign.models.characters import Character


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(Public):
    """The only way to an account. Using it up, or revoking it, closes it."""

    class Role(models.TextChoices):
        PLAYER = "player", "a player"
        GM = "gm", "a GM"
        HOST = "host"

    token = models.CharField(max_length=40, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="invitations")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    email = models.EmailField(blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def makes_character(self) -> bool:
        return self.role == self.Role.PLAYER and self.character_id is None

    @property
    def is_for_the_table(self) -> bool:
        """A link that many players may use. Every other invitation works once."""
        return self.makes_character and not self.email
