"""The GM changes the calendar. Days are renamed, and no event moves."""

from django.core.exceptions import ValidationError

from campaign.calendars.reckoning import Reckoning
from campaign.deeds import locked, record
from campaign.models import Calendar, Campaign, User
from trade.review import review_waiting_orders


def change_calendar(campaign: Campaign, by: User, reckoning: Reckoning, seen_day: int) -> None:
    with locked(campaign):
        if seen_day != campaign.day:
            raise ValidationError(
                f"The clock moved to {campaign.date(campaign.day)} while you were writing. "
                "Check today's date, and save again."
            )
        if reckoning == campaign.reckoning:
            return
        was = campaign.date(campaign.day)
        campaign.calendar = Calendar(pk=campaign.calendar_id, shape=reckoning)
        campaign.calendar.save()
        text = f"Changed the calendar. Today was {was}, and is {campaign.date(campaign.day)}"
        record(campaign, by, text, review_waiting_orders(campaign, by))
