"""Taking back the last tick."""

from collections import defaultdict
from textwrap import shorten
from typing import Any, NamedTuple

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign.bulk import Batch, in_lots
from campaign.collector import collector_paused
from campaign.deeds import locked, record
from campaign.mail import compose
from campaign.mail.outbox import post_words
from campaign.models import Act, Campaign, Character, Letter, Overwritten, Report, User
from campaign.models.characters import characters_in
from campaign.prepared import prepared
from campaign.whereabouts import whereabouts_of
from trade.models import Commission, Edition, Orders, StakeOffer


class Known(NamedTuple):
    """What the tick told a character, and how far it has got to his player."""

    character: Character
    headlines: list[str]
    has_looked: bool
    was_mailed: bool

    @property
    def is_seen(self) -> bool:
        return self.has_looked or self.was_mailed


@prepared
def _ticks(campaign: Campaign) -> QuerySet[Act]:
    return Act.objects.filter(campaign=campaign, kind=Act.Kind.TICK).order_by("-at")


last_tick = _ticks.first


@prepared
def _touched_repeats(tick: Act) -> QuerySet[Orders]:
    return Orders.objects.filter(Q(is_locked=True) | Q(overrides__isnull=False), act=tick)


# A repeat that the tick gave would take its lock, and any dice that were set, away with it.
barring_repeat = _touched_repeats.first


def can_undo(campaign: Campaign, tick: Act | None) -> bool:
    return (
        tick is not None
        and (tick.deeds, tick.to_day) == (campaign.deeds, campaign.day)
        and not campaign.is_over
        and not barring_repeat(tick)
    )


@prepared
def _headlines(tick: Act) -> QuerySet[Report, tuple[int, str]]:
    told = Report.objects.filter(act=tick).order_by("day", "headline")
    return told.values_list("character", "headline")


@prepared
def _mailed(tick: int) -> QuerySet[Letter, Any]:
    return Letter.objects.filter(_HAS_GONE, act_id=tick).values_list("member__user", flat=True)


def known_of(tick: Act) -> list[Known]:
    headlines, mailed = defaultdict(list), set(_mailed(tick.pk)) - {None}
    for character, headline in _headlines(tick):
        headlines[character].append(headline)
    return [
        Known(each, headlines[each.pk], not each.news_waits, each.player_id in mailed)
        for each in characters_in(tick.campaign).values()
        if each.pk in headlines
    ]


# One that a worker has in hand, and has not failed with, must be taken to have gone.
_HAS_GONE = Q(status=Letter.Status.SENT) | Q(status=Letter.Status.WAITING, attempts__gt=0, error="")


def _letters(tick: Act) -> QuerySet[Letter]:
    return Letter.objects.filter(act_id=tick.pk)


@collector_paused()
def undo(campaign: Campaign, by: User, revision: int) -> Act:
    """All that the tick made goes, and all that it overwrote comes back. The dice stay the same."""
    with locked(campaign, outside_the_game=True):
        tick = last_tick(campaign)
        if revision != campaign.revision:
            raise ValidationError("The clock has moved since you looked, so nothing was undone.")
        if tick is None or not can_undo(campaign, tick):
            raise ValidationError("Something has been done since that advance, so it stands.")
        _letters(tick).exclude(_HAS_GONE).update(status=Letter.Status.UNSENT)  # against a worker
        seen = [each for each in known_of(tick) if each.is_seen]
        foreseen = _foreseen(tick, [each.character for each in seen])
        to, back = campaign.date(campaign.day), campaign.date(tick.day)
        text = f"Undid the advance to {to}, back to {back}."
        text += "".join(
            f" {each.character} had seen: {shorten('; '.join(each.headlines), 100)}."
            for each in seen
        )
        _correct_sent_letters(tick)
        # These lapsed as the ships sailed. Revived, they could pass on a loss that was seen.
        StakeOffer.objects.filter(orders__venture__act=tick).delete()
        take_back(tick)
        for some in in_lots(foreseen):
            Orders.objects.filter(pk__in=some).update(is_locked=True)
        Campaign.objects.filter(pk=campaign.pk).update(undos=F("undos") + 1)
        campaign.refresh_from_db()
        campaign.characters.filter(passed_at=tick.revision).update(passed_at=campaign.revision)
        return record(campaign, by, text, kind=Act.Kind.UNDO)


def _foreseen(tick: Act, witnesses: list[Character]) -> list[int]:
    """Their own orders, whose end they were told of or whose course they saw from on board.

    Those that sailed earlier count too, since another undo may bring them back to port. What a
    partner saw locks nothing, or the lock would tell the owner that the venture had ended.
    """
    told = tick.reports.filter(character__in=witnesses)
    is_his = Exists(Orders.objects.filter(pk=OuterRef("subject"), character=OuterRef("character")))
    ended = told.filter(is_his, kind__in=[Report.Kind.RETURN, Report.Kind.LOSS])
    logged = set(told.filter(kind=Report.Kind.LOG).values_list("character", flat=True))
    places = whereabouts_of((each for each in witnesses if each.pk in logged), tick.day)
    aboard = {character: each.on(tick.day).aboard for character, each in places.items()}
    sailing = Commission.objects.filter(ship__in=aboard.values(), is_latest=True)
    watched = [
        orders
        for orders, owner, ship in sailing.values_list("orders", "orders__character", "ship")
        if aboard.get(owner) == ship
    ]
    return [*filter(None, ended.values_list("subject", flat=True)), *watched]


def _correct_sent_letters(tick: Act) -> None:
    """Each is followed by another. Their reports are about to go, so they keep their words."""
    campaign = tick.campaign
    for letter in (
        _letters(tick).filter(_HAS_GONE).select_related("campaign__calendar", "member__user")
    ):
        if letter.member and letter.member.wants_mail:
            subject = f"{campaign}: the clock is turned back"
            text = f"The GM has gone back to {campaign.date(tick.day)}. Disregard your last letter."
            post_words(letter.member.user.email, subject, text, campaign, member=letter.member)
        words = compose.text_of(compose.contents_of(letter))
        _letters(tick).filter(pk=letter.pk).update(
            text=words, report_ids=[], act_id=None, status=Letter.Status.SENT
        )


def take_back(tick: Act) -> None:
    batch, pk = Batch(), tick.pk
    for label, rows in tick.overwritten.values_list("table", "rows"):
        model = apps.get_model(label)
        for key, row in rows.items():
            batch.update(model, int(key), {}, row)
    _letters(tick).delete()
    Act.objects.filter(pk=pk).delete()
    Edition.objects.filter(campaign=tick.campaign_id, act_id=pk).delete()
    batch.write()
    Campaign.objects.filter(pk=tick.campaign_id).update(day=tick.day, revision=F("revision") + 1)


def forget_what_stands() -> None:
    """What a tick overwrote is of no use once a deed has followed it."""
    Overwritten.objects.exclude(act__deeds=F("act__campaign__deeds")).delete()


def free_orders(orders: Orders, by: User) -> None:
    campaign = orders.campaign
    with locked(campaign, outside_the_game=True):
        if Orders.objects.filter(pk=orders.pk, is_locked=True).update(is_locked=False):
            record(campaign, by, f"Freed {orders}, for {orders.character} to change")
