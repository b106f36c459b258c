"""Ticks."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from pydantic_core import to_jsonable_python

from campaign.deeds import locked, record
from campaign.models import Act, Campaign, User
from trade.holds import UndecidedError
from trade.models import Encounter
from trade.resolver import Resolver
from trade.rules.contract import WEEK

MOST_DAYS = 520 * WEEK
WEEKS_TO_WAIT_FOR_NEWS = 104


class ClockMovedError(ValidationError):
    """The tick was asked for from a page that the clock has since left behind."""


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tick keeps all that it makes, so searching it for garbage only makes large ones slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_collector_paused()
def advance_clock(
    campaign: Campaign, by: User, days: int, revision: int, house_rule: bool = False
) -> Act:
    """`revision` is the campaign's, as the GM saw it. With `house_rule`, no ship is held."""
    if not 1 <= days <= MOST_DAYS:
        raise ValidationError(
            f"The clock moves by anything from 1 day to {MOST_DAYS // WEEK} weeks."
        )
    with _ticking(campaign, revision, days, house_rule) as resolver:
        resolver.play_to(campaign.day + days)
        return _commit(resolver, by)


@_collector_paused()
def advance_to_news(campaign: Campaign, by: User, revision: int, house_rule: bool = False) -> Act:
    """Whole weeks, until a report is delivered. Stopping for a hidden event would betray it."""
    with _ticking(campaign, revision, WEEKS_TO_WAIT_FOR_NEWS * WEEK, house_rule) as resolver:
        for _ in range(WEEKS_TO_WAIT_FOR_NEWS):
            resolver.play_to(resolver.day + WEEK)
            resolver.holds.check(resolver.day)
            if resolver.disclosure.delivered:
                return _commit(resolver, by)
        absent = ", ".join(sorted(map(str, resolver.disclosure.still_owed())))
        why = f"It cannot find {absent}: change a place or a date." if absent else "No ship is out."
        raise ValidationError(
            f"No news would reach anyone in {WEEKS_TO_WAIT_FOR_NEWS} weeks, "
            f"so the clock has not moved. {why}"
        )


@contextmanager
def _ticking(campaign: Campaign, revision: int, days: int, house_rule: bool) -> Iterator[Resolver]:
    with _queueing_the_undecided(campaign), transaction.atomic():
        # A lock alone would let simultaneous ticks run one after another.
        as_seen = Campaign.objects.filter(pk=campaign.pk, revision=revision)
        if not as_seen.update(revision=F("revision") + 1):
            raise ClockMovedError("The clock had moved already, so it was not moved again.")
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_related("calendar"))
        due = campaign.ventures.filter(due__lte=campaign.day + days)
        try:
            yield Resolver(campaign, due, sail=True, house_rule=house_rule)
        except BaseException:
            campaign.revision = revision
            raise


@contextmanager
def _queueing_the_undecided(campaign: Campaign) -> Iterator[None]:
    """The tick is refused whole, since to stop short of a hidden event would betray it."""
    try:
        yield
    except UndecidedError as refusal:
        with locked(campaign):
            for row in to_jsonable_python(refusal.encounters):
                Encounter.objects.update_or_create(
                    orders_id=row["orders_id"], key=row["key"], defaults=row
                )
        raise


def _commit(resolver: Resolver, by: User) -> Act:
    campaign, day = resolver.campaign, resolver.day
    resolver.holds.check(day)
    text = f"Advanced from {campaign.date(campaign.day)} to {campaign.date(day)}"
    tick = record(campaign, by, text, resolver.finish(), to_day=day)
    campaign.day = day
    campaign.save(update_fields=["day"])
    return tick
