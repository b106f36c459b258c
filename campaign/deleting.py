"""Deleting a campaign, or an account."""

import logging

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from campaign.access import campaigns_run_by
from campaign.deeds import locked
from campaign.models import Campaign, Invitation, Letter, User
from campaign.models.accounts import IS_FORMER

logger = logging.getLogger(__name__)


def delete_campaign(campaign: Campaign) -> None:
    with locked(campaign):
        calendar, pk = campaign.calendar, campaign.pk
        authors = [
            campaign.acts.values("by"),
            campaign.versions.values("by"),
            campaign.calls.values("by"),
        ]
        wrote = Q(*(("pk__in", each) for each in authors), _connector=Q.OR)
        User.objects.filter(wrote, IS_FORMER, memberships=None).delete()
        campaign.delete()
        calendar.delete()
    logger.info("Campaign %s is deleted", pk)


def run_alone_by(user: User) -> list[Campaign]:
    run = campaigns_run_by(user)
    return [each for each in run if each.members.filter(is_gm=True).count() == 1]


@transaction.atomic
def delete_account(user: User) -> None:
    """His characters stay with their campaigns, and what he wrote is by "a former member"."""
    for campaign in Campaign.objects.filter(members__user=user).order_by("pk"):
        with locked(campaign, outside_the_game=True):
            campaign.invitations.filter(by=user).exclude(role="player").update(is_open=False)
    if alone := run_alone_by(user):
        raise ValidationError(
            f"You are the only GM of {', '.join(map(str, alone))}. "
            "Make someone else a GM, or delete the campaign under its Settings."
        )
    others = User.objects.exclude(pk=user.pk).exclude(IS_FORMER)
    if user.is_host and others.exists() and not others.filter(is_host=True).exists():
        raise ValidationError(
            "You are this server's only host. Make someone else one first, under "
            "“Choose who may make campaigns” on your list of campaigns."
        )
    Letter.objects.filter(Q(to=user.email) | Q(member__user=user)).delete()
    Invitation.objects.filter(email=user.email).delete()
    logger.info("Account %s is deleted", user.pk)
    user.delete()
