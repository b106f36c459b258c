"""The GM closes a port for a time, and opens it again."""

from django.core.exceptions import ValidationError

from campaign.deeds import locked, record
from campaign.models import Campaign, Closure, Port, User
from trade.review import review_waiting_orders


def close_port(campaign: Campaign, by: User, port: Port, first_day: int, last_day: int) -> None:
    with locked(campaign):
        if first_day < campaign.day:
            today = campaign.date(campaign.day)
            raise ValidationError({"first_day": f"That day is past; today is {today}."})
        if last_day < first_day:
            raise ValidationError({"last_day": "The last day comes before the first."})
        _, is_new = campaign.closures.get_or_create(
            port=port,
            first_day=first_day,
            last_day=last_day,
            lifted_on=None,
            defaults={"announced_on": campaign.day},
        )
        if is_new:
            dates = f"{campaign.date(first_day)} to {campaign.date(last_day)}"
            record(campaign, by, f"Closed {port} from {dates}", review_waiting_orders(campaign, by))


def lift(closure: Closure, by: User) -> None:
    campaign = closure.campaign
    with locked(campaign):
        if Closure.objects.filter(pk=closure.pk, lifted_on=None).update(lifted_on=campaign.day):
            record(
                campaign,
                by,
                f"Lifted the closure of {closure.port}",
                review_waiting_orders(campaign, by),
            )
