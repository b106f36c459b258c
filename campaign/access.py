"""Fetching a row for a user. What is not his to see is a 404, as if it did not exist."""

from typing import TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from campaign.models import Campaign, Character, User

M = TypeVar("M", bound=Model)


class Request(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: User
    htmx: HtmxDetails


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__is_gm=True)


def campaign_run_by(user: User, campaign_id: int) -> Campaign:
    return get_object_or_404(campaigns_run_by(user).select_related("calendar"), pk=campaign_id)


def run_by(user: User, rows: QuerySet[M], pk: int) -> M:
    """A row of a campaign of which the user is a GM."""
    mine = rows.filter(campaign__in=campaigns_run_by(user))
    return get_object_or_404(mine.select_related("campaign__calendar"), pk=pk)


def character_played_by(user: User, character_id: int) -> Character:
    """A GM may act for anyone in his campaign."""
    return get_object_or_404(
        Character.objects.filter(_plays(user, "")).select_related("campaign__calendar", "home"),
        pk=character_id,
    )


def played_by(user: User, rows: QuerySet[M], pk: int, via: str = "character") -> M:
    """A row that belongs, through the field `via`, to a character whom the user may play."""
    mine = rows.filter(_plays(user, f"{via}__"))
    return get_object_or_404(mine.select_related(f"{via}__campaign__calendar"), pk=pk)


def _plays(user: User, path: str) -> Q:
    return Q((f"{path}player", user)) | Q((f"{path}campaign__in", campaigns_run_by(user)))
