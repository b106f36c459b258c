from django.db import models
from django.utils import timezone

from campaign.models.base import Public
from campaign.models.campaigns import Member
from campaign.models.characters import Character


class Token(Public):
    """Lets a program act in one campaign: as one character, or with none, as a GM."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
