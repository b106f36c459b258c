"""Turns on a schedule, and reminders of them."""

import logging
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.deeds import locked, record
from campaign.ids import id_for
from campaign.mail.outbox import post_words, tell_gms
from campaign.models import Campaign, Letter, Schedule, User
from campaign.models.schedules import schedule_of
from trade.board import OWING, board
from trade.clock import advance_clock

logger = logging.getLogger(__name__)
LATE = timedelta(minutes=15)
LONGEST_EXTENSION = timedelta(days=90)


def set_schedule(campaign: Campaign, by: User, **terms: Any) -> Schedule:
    """A deadline that was extended stands, unless the timetable itself is changed."""
    with locked(campaign, outside_the_game=True):
        now, old = timezone.now(), schedule_of(campaign)
        schedule = schedule_of(campaign) or Schedule(campaign=campaign)
        for name, value in terms.items():
            setattr(schedule, name, value)
        if old is None or old.timetable != schedule.timetable:
            schedule.first_week = now.date()
            schedule.next_at = schedule.timetable._replace(every_weeks=1).next_after(now)
            schedule.first_week = schedule.next_at.astimezone(ZoneInfo(schedule.zone)).date()
        schedule.save()
        record(
            campaign,
            by,
            f"Set the schedule. The next turn is on {schedule.on_the_clock_of(by.time_zone)}",
        )
        return schedule


def _locked_schedule(campaign: Campaign) -> Schedule:
    if (schedule := schedule_of(campaign)) is None:
        raise ValidationError("There is no schedule.")
    schedule.campaign = campaign
    return schedule


def pause(campaign: Campaign, by: User, is_paused: bool) -> None:
    """A turn that was missed meanwhile is not made up."""
    with locked(campaign, outside_the_game=True):
        schedule = _locked_schedule(campaign)
        if schedule.is_paused != is_paused:
            if not is_paused and schedule.next_at <= timezone.now():
                schedule.give_time_for_orders()
            schedule.is_paused, schedule.notice = is_paused, ""
            schedule.save()
            record(campaign, by, f"{'Paused' if is_paused else 'Resumed'} the turns")


def extend(campaign: Campaign, by: User, more: timedelta, seen: datetime) -> None:
    """A turn that is held is opened again, for that long from now. `seen` is the deadline shown."""
    with locked(campaign, outside_the_game=True):
        schedule = _locked_schedule(campaign)
        if schedule.next_at != seen:
            raise ValidationError("The deadline had changed already, so it was not moved again.")
        if more > LONGEST_EXTENSION:
            raise ValidationError(
                f"The most is {LONGEST_EXTENSION.days} days. Pause the turns instead."
            )
        now = timezone.now().replace(second=0, microsecond=0)
        schedule.next_at = (now if schedule.is_held else max(schedule.next_at, now)) + more
        schedule.is_held = False
        schedule.save()
        record(campaign, by, f"Extended the deadline to {schedule.on_the_clock_of(by.time_zone)}")


def stop_schedule(campaign: Campaign, by: User) -> None:
    with locked(campaign, outside_the_game=True):
        if Schedule.objects.filter(campaign=campaign).delete()[0]:
            record(campaign, by, "Ended the schedule")


def _running() -> QuerySet[Schedule]:
    running = Schedule.objects.filter(is_paused=False, campaign__is_over=False)
    return running.select_related("campaign__calendar")


def pause_overdue(notice: str) -> int:
    return _running().filter(next_at__lte=timezone.now()).update(is_paused=True, notice=notice)


def keep_schedules() -> None:
    """Run each turn that is due, and send each reminder."""
    now = timezone.now()
    for schedule in _running().filter(next_at__lte=now + timedelta(weeks=1)):
        reminding = schedule.next_at - timedelta(hours=schedule.remind_hours)
        try:
            if schedule.next_at <= now:
                _run_turn(schedule.campaign)
            elif reminding <= now and schedule.reminded_for != schedule.next_at:
                _remind_once(schedule)
        except (OperationalError, InterfaceError):
            raise
        except Exception:  # it would only fail again, and hold up other campaigns
            logger.exception("A turn failed, and its schedule is paused")
            _give_up(schedule.campaign)


def _run_turn(campaign: Campaign) -> None:
    """However many turns were missed, one is run."""
    with locked(campaign, outside_the_game=True):
        now = timezone.now()
        if (schedule := _running().filter(campaign=campaign, next_at__lte=now).first()) is None:
            return
        due, was_held = schedule.next_at, schedule.is_held
        schedule.give_time_for_orders()
        schedule.is_held, schedule.notice = was_held or schedule.is_reviewed, ""
        if now - due > LATE:
            schedule.notice = (
                f"Argosy was not running on {schedule.on_the_clock_of('', due)}, when a turn "
                "was due. One turn has fallen since, and no more will be made up."
            )
            tell_gms(campaign, "a turn is late", schedule.notice, campaign.get_absolute_url())
        schedule.save()
        if schedule.is_held:
            text = f"A turn {'still ' * was_held}waits for you. Nobody is told until you commit it."
            tell_gms(campaign, "a turn to review", text, reverse("preview", args=[campaign.pk]))
        else:
            advance_clock(campaign, None, schedule.days, campaign.revision, house_rule=True)
    logger.info("A turn of campaign %s is %s", campaign.pk, "held" if schedule.is_held else "run")


def _give_up(campaign: Campaign) -> None:
    notice = "A turn could not be run, so turns are paused. Try it from the preview, to see why."
    with locked(campaign, outside_the_game=True):
        Schedule.objects.filter(campaign=campaign).update(is_paused=True, notice=notice)
        tell_gms(campaign, "turns are paused", notice, campaign.get_absolute_url())


def _remind_once(schedule: Schedule) -> None:
    with locked(schedule.campaign, outside_the_game=True):
        same = _running().filter(pk=schedule.pk, next_at=schedule.next_at, is_held=False)
        if same.exclude(reminded_for=schedule.next_at).update(reminded_for=schedule.next_at):
            remind(schedule.campaign)


def remind(campaign: Campaign) -> int:
    """Write to each player who owes orders, at most once an hour. Gives how many."""
    with locked(campaign, outside_the_game=True):
        schedule, written = schedule_of(campaign), 0
        if schedule and schedule.is_held:
            return 0
        owing = [row.character for row in board(campaign) if row.state == OWING]
        for member in campaign.members.filter(wants_mail=True).select_related("user"):
            his = [each for each in owing if each.player_id == member.user_id]
            pk = id_for(f"reminder/{member.pk}/{timezone.now():%Y %j %H}")
            if his and not Letter.objects.filter(pk=pk).exists():
                lines = [f"{each} has given no orders for this turn of {campaign}." for each in his]
                lines += [schedule.deadline_in(member.user.time_zone)] if schedule else []
                lines += [settings.PUBLIC_URL + each.get_absolute_url() for each in his]
                subject = f"{campaign}: your orders are awaited"
                post_words(
                    member.user.email, subject, "\n".join(lines), campaign, pk=pk, member=member
                )
                written += 1
        return written
