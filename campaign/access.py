"""Fetching a row for a user. What is not his to see is a 404, as if it did not exist."""

from operator import attrgetter
from typing import TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from campaign.models import Campaign, Character, Member, User

M = TypeVar("M", bound=Model)


class Request(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: User
    htmx: HtmxDetails


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    if user.seeing_as:
        return Campaign.objects.none()
    return Campaign.objects.filter(members__user=user, members__is_gm=True)


def campaign_run_by(user: User, campaign_id: int) -> Campaign:
    return get_object_or_404(campaigns_run_by(user).select_related("calendar"), pk=campaign_id)


def membership(user: User, campaign_id: int) -> Member:
    members = user.memberships.select_related("campaign__calendar")
    return get_object_or_404(members, campaign=campaign_id)


def run_by(user: User, rows: QuerySet[M], pk: int) -> M:
    """A row of a campaign of which the user is a GM."""
    mine = rows.filter(campaign__in=campaigns_run_by(user))
    return get_object_or_404(mine.select_related("campaign__calendar"), pk=pk)


def own_characters(user: User) -> QuerySet[Character]:
    return Character.objects.filter(_owns(user, ""))


def character_played_by(user: User, character_id: int) -> Character:
    """A GM may act for anyone in his campaign."""
    mine = Character.objects.filter(_plays(user, "")).select_related("campaign__calendar", "home")
    return looked_at(get_object_or_404(mine, pk=character_id), user)


def played_by(user: User, rows: QuerySet[M], pk: int, via: str = "character") -> M:
    """A row that belongs, through the field `via`, to a character whom the user may play."""
    mine = rows.filter(_plays(user, f"{via}__"))
    row = get_object_or_404(mine.select_related(f"{via}__campaign__calendar"), pk=pk)
    looked_at(attrgetter(via.replace("__", "."))(row), user)
    return row


def looked_at(character: Character, by: User) -> Character:
    """Any page of his shows some of his news, and an undo must know that it was seen."""
    if character.news_waits and character.player_id == by.pk and not by.seeing_as:
        character.news_waits = False
        Character.objects.filter(pk=character.pk).update(news_waits=False)
    return character


def _owns(user: User, path: str) -> Q:
    return Q((f"{path}pk", user.seeing_as.pk) if user.seeing_as else (f"{path}player", user))


def _plays(user: User, path: str) -> Q:
    return _owns(user, path) | Q((f"{path}campaign__in", campaigns_run_by(user)))
