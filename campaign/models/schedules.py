from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import dateformat, timezone

from campaign.models.campaigns import Campaign
from campaign.prepared import prepared
from campaign.timetable import Timetable

LEAST_GAP = timedelta(hours=12)  # players have at least this long for their orders


class Schedule(models.Model):
    """Turns that run by themselves. Players can know all of it but the notice."""

    class Unit(models.TextChoices):
        DAY = "day"
        WEEK = "week"
        MONTH = "month"

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    count = models.PositiveIntegerField()
    unit = models.CharField(max_length=5, choices=Unit)
    weekdays = models.JSONField()
    at = models.TimeField()
    zone = models.CharField(max_length=60)
    every_weeks = models.PositiveIntegerField(default=1)
    first_week = models.DateField()
    is_reviewed = models.BooleanField(
        default=False, help_text="A turn waits for a GM to commit it."
    )
    remind_hours = models.PositiveIntegerField(
        default=24, help_text="Before the deadline; 0 for none."
    )
    next_at = models.DateTimeField(db_index=True)
    is_paused = models.BooleanField(default=False)
    is_held = models.BooleanField(default=False, help_text="A turn is waiting to be reviewed.")
    reminded_for = models.DateTimeField(null=True)
    notice = models.CharField(max_length=300, blank=True, help_text="For the GM's dashboard.")

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.weekdays, self.at, self.zone, self.every_weeks, self.first_week)

    @property
    def days(self) -> int:
        """The length of the next turn."""
        if self.unit != self.Unit.MONTH:
            return self.count * (7 if self.unit == self.Unit.WEEK else 1)
        day = self.campaign.day
        for _ in range(self.count):
            day = self.campaign.reckoning.month_after(day)
        return day - self.campaign.day

    def give_time_for_orders(self) -> None:
        if self.next_at < (soonest := timezone.now() + LEAST_GAP):
            self.next_at = self.timetable.next_after(soonest)

    def on_the_clock_of(self, zone: str, moment: datetime | None = None) -> str:
        """The deadline, or another moment, in a reader's time zone if he has named one."""
        zone = zone or self.zone
        local = (moment or self.next_at).astimezone(ZoneInfo(zone))
        return f"{dateformat.format(local, 'l j F, H:i')} ({zone.replace('_', ' ')})"

    def deadline_in(self, zone: str) -> str:
        if self.is_held:
            return "The deadline has passed, and the GM is looking over the turn."
        if self.is_paused:
            return "Turns are paused."
        return f"Orders are due by {self.on_the_clock_of(zone)}."


@prepared
def _schedules(campaign: Campaign) -> models.QuerySet[Schedule]:
    return Schedule.objects.filter(campaign=campaign)


schedule_of = _schedules.first
