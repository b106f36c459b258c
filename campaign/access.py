"""Fetching a row for a user. What is not his to see is a 404, as if it did not exist."""

from functools import reduce
from typing import Any, TypeVar, cast

from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django_htmx.middleware import HtmxDetails

from campaign.models import Campaign, Character, Member, User
from campaign.prepared import prepared

M = TypeVar("M", bound=Model)
Related = tuple[str, ...]


class Request(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: User
    htmx: HtmxDetails


def found(row: M | None) -> M:
    if row is None:
        raise Http404
    return row


def _run(user: User | int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__is_gm=True)


@prepared
def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    return _run(user).select_related("calendar").order_by("name")


@prepared
def _membership(user: User, campaign_id: int) -> QuerySet[Member]:
    members = Member.objects.filter(user=user, campaign=campaign_id)
    return members.select_related("campaign__calendar")


def membership(user: User, campaign_id: int) -> Member:
    return found(_membership.first(user, campaign_id))


def is_gm(user: User, campaign_id: int) -> bool:
    member = None if user.seeing_as else _membership.first(user, campaign_id)
    return member is not None and member.is_gm


def campaign_run_by(user: User, campaign_id: int) -> Campaign:
    member = membership(user, campaign_id)
    return found(member.campaign if member.is_gm and not user.seeing_as else None)


@prepared
def _run_by(user: User, pk: int, *, model: type[Model], related: Related) -> QuerySet[Any]:
    mine = model._default_manager.filter(pk=pk, campaign__in=_run(user))
    return mine.select_related("campaign__calendar", *related)


def run_by(user: User, model: type[M], pk: int, *related: str) -> M:
    """A row of a campaign of which the user is a GM."""
    row: M | None = (
        None if user.seeing_as else _run_by.first(user, pk, model=model, related=related)
    )
    return found(row)


def own_characters(user: User) -> QuerySet[Character]:
    return Character.objects.filter(Q(pk=user.seeing_as.pk) if user.seeing_as else Q(player=user))


@prepared
def _played_by(
    viewer: int,
    pk: int,
    *,
    model: type[Model],
    path: str,
    related: Related,
    seen: bool,
) -> QuerySet[Any]:
    """The viewer is a user, or when he is `seen` as, a character."""
    if seen:
        his = Q((f"{path}pk", viewer))
    else:
        his = Q((f"{path}player", viewer)) | Q((f"{path}campaign__in", _run(viewer)))
    rows = model._default_manager.filter(his, pk=pk)
    return rows.select_related(f"{path}campaign__calendar", *related)


def played_by(user: User, model: type[M], pk: int, *related: str, via: str = "character") -> M:
    """A row that belongs, through the field `via`, to a character whom the user may play.

    A GM may act for anyone in his campaign.
    """
    viewer, path, seen = (user.seeing_as or user).pk, via and f"{via}__", bool(user.seeing_as)
    row: M = found(_played_by.first(viewer, pk, model=model, path=path, related=related, seen=seen))
    looked_at(reduce(getattr, via.split("__") if via else [], cast(Any, row)), user)
    return row


def character_played_by(user: User, character_id: int) -> Character:
    return played_by(user, Character, character_id, "home", via="")


def looked_at(character: Character, by: User) -> Character:
    """Any page of his shows some of his news, and an undo must know that it was seen."""
    if character.news_waits and character.player_id == by.pk and not by.seeing_as:
        character.news_waits = False
        Character.objects.filter(pk=character.pk).update(news_waits=False)
    return character
