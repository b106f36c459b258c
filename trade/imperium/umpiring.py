"""The umpire changes the Roman world, from a date."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db.models import Q

from campaign.conditions import Facts, change_facts, drop_change, facts_on, patched
from campaign.deeds import locked, record
from campaign.models import Act, Campaign, Condition, User
from trade.review import review_waiting_orders
from trade.rules.imperium.areas import news_of
from trade.worlds import terms_of


def change_world(
    campaign: Campaign, by: User, day: int, changes: Mapping[int, Facts]
) -> Act | None:
    """`changes` are by port. What is already so on that day is passed over."""
    with locked(campaign):
        if day < campaign.day:
            today = campaign.date(campaign.day)
            raise ValidationError({"day": f"The past cannot be changed; today is {today}."})
        facts, names, said = facts_on(campaign, day), campaign.ports.in_bulk(), []
        for port, changed in changes.items():
            if (after := patched(facts[port], changed)) != facts[port]:
                change_facts(campaign, port, day, changed)
                news = news_of(facts[port], after, campaign.reckoning, terms_of(campaign))
                said.append(f"{names[port]}: {' '.join(news)}")
        if not said:
            return None
        text = f"From {campaign.date(day)}. {' '.join(said)}"
        if day > campaign.day:  # whatever is waiting now will have sailed by then
            return record(campaign, by, text)
        touched = (
            Q()
            if changes.get(campaign.home_port_id or 0)
            else Q(body__area__in=[port for port in changes if changes[port]])
        )
        return record(campaign, by, text, review_waiting_orders(campaign, by, touched))


def drop_planned_change(condition: Condition, by: User) -> None:
    campaign = condition.campaign
    with locked(campaign):
        if planned := campaign.conditions.filter(pk=condition.pk, day__gt=campaign.day).first():
            drop_change(planned)
            date = campaign.date(planned.day)
            record(campaign, by, f"Dropped the change planned for {planned.port} on {date}")
