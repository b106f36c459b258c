"""Ticks."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from campaign.collector import collector_paused
from campaign.deeds import locked, read_again
from campaign.encoding import from_json, to_json
from campaign.models import Act, Campaign, Report, Schedule, User
from campaign.models.schedules import schedule_of
from trade.holds import UndecidedError
from trade.models import Encounter
from trade.resolver import Resolver
from trade.rules.contract import WEEK
from trade.standing import conclude

MOST_DAYS = 520 * WEEK
WEEKS_TO_WAIT_FOR_NEWS = 104
STRIDE = 13 * WEEK  # how often a long tick says how far it has got


class ClockMovedError(ValidationError):
    """The tick was asked for from a page that the clock has since left behind."""


class NotAsPreviewedError(ValidationError):
    pass


@collector_paused()
def advance_clock(
    campaign: Campaign,
    by: User | None,
    days: int | None,
    revision: int,
    house_rule: bool = False,
    previewed: str = "",
) -> Act:
    """With no `days`, until the next news. `revision` is the campaign's, as the GM saw it.

    With `house_rule`, no ship is held. With `previewed`, it happens only as that preview had it.
    """
    steps = advancing(campaign, by, days, revision, house_rule, previewed)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            tick: Act = end.value
            return tick


def advancing(
    campaign: Campaign,
    by: User | None,
    days: int | None,
    revision: int,
    house_rule: bool = False,
    previewed: str = "",
) -> Generator[int, None, Act]:
    """`advance_clock`, giving the days played as it goes. Closing it undoes them."""
    with ticking(campaign, days, revision, house_rule) as resolver:
        yield from play(resolver, days)
        tick = commit(resolver, by)
        if previewed and previewed != outcome_of(resolver):
            raise NotAsPreviewedError(
                "Something has changed since that preview, so the clock has not moved. "
                "This is how things stand now."
            )
        return tick


@contextmanager
def ticking(
    campaign: Campaign, days: int | None, revision: int, house_rule: bool
) -> Iterator[Resolver]:
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise ValidationError(
            f"The clock moves by anything from 1 day to {MOST_DAYS // WEEK} weeks."
        )
    with _queueing_the_undecided(campaign), transaction.atomic():
        # A lock alone would let simultaneous ticks run one after another.
        as_seen = Campaign.objects.filter(pk=campaign.pk, revision=revision)
        if not as_seen.update(revision=F("revision") + 1):
            raise ClockMovedError("The clock had moved already, so it was not moved again.")
        read_again(campaign)
        day = campaign.day
        try:
            if campaign.is_over:
                raise ValidationError("The campaign is over. Reopen it under Settings.")
            last_day = day + (days or WEEKS_TO_WAIT_FOR_NEWS * WEEK)
            yield Resolver(campaign, due_by=last_day, sail=True, house_rule=house_rule)
        except BaseException:
            campaign.revision, campaign.day = revision, day
            raise


def play(resolver: Resolver, days: int | None) -> Iterator[int]:
    """Until news, it goes by whole weeks: stopping for a hidden event would betray it."""
    start, most = resolver.day, days or WEEKS_TO_WAIT_FOR_NEWS * WEEK
    stride = STRIDE if days else WEEK
    for played in [*range(stride, most, stride), most]:
        resolver.play_to(start + played)
        yield played
        if days is None or played == days:
            resolver.holds.check(resolver.day)
            if days or resolver.disclosure.delivered:
                return
    absent = ", ".join(sorted(map(str, resolver.disclosure.still_owed())))
    why = f"It cannot find {absent}: change a place or a date." if absent else "No ship is out."
    raise ValidationError(
        f"No news would reach anyone in {WEEKS_TO_WAIT_FOR_NEWS} weeks, "
        f"so the clock has not moved. {why}"
    )


def outcome_of(resolver: Resolver) -> str:
    """A digest of what was committed, and of who was told what."""
    played = [(each.id, each.log[each.logged :], each.due) for each in resolver.ventures]
    told = [
        (report["character_id"], report["day"], report["proceeds"])
        for report in resolver.batch.written[Report]
    ]
    return sha256(to_json([resolver.day, played, told])).hexdigest()


def commit(resolver: Resolver, by: User | None) -> Act:
    campaign, was = resolver.campaign, resolver.campaign.day
    campaign.day = resolver.day
    campaign.save(update_fields=["day"])
    if (held := schedule_of(campaign)) and held.is_held:
        held.give_time_for_orders()
        held.save(update_fields=["next_at"])
        resolver.batch.update(Schedule, campaign.pk, {"is_held": True}, {"is_held": False})
    return conclude(
        resolver,
        by,
        f"Advanced from {campaign.date(was)} to {campaign.date(campaign.day)}",
        kind=Act.Kind.TICK,
        day=was,
        to_day=campaign.day,
        revision=campaign.revision - 1,
        deeds=campaign.deeds,
    )


@contextmanager
def _queueing_the_undecided(campaign: Campaign) -> Iterator[None]:
    """The tick is refused whole, since to stop short of a hidden event would betray it."""
    try:
        yield
    except UndecidedError as refusal:
        with locked(campaign, outside_the_game=True):
            for row in from_json(to_json(refusal.encounters)):
                Encounter.objects.update_or_create(
                    orders_id=row["orders_id"], key=row["key"], defaults=row
                )
        raise
