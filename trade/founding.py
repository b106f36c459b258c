"""Making a campaign, and changing its settings."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from pydantic.fields import FieldInfo

from campaign.deeds import locked, record
from campaign.ids import random_id
from campaign.invitations import invite
from campaign.models import Act, Calendar, Campaign, Condition, User
from campaign.models.map import FOR_GOOD, FROM_THE_START
from campaign.reckoning import Reckoning
from campaign.worlds import lay_out, ready_world
from ships.models import ShipType
from trade.moving import disclose_and_record
from trade.review import review_waiting_orders
from trade.rules.systems import SYSTEMS
from trade.worlds import system_of

MOST_CAMPAIGNS = 100


@transaction.atomic
def found_campaign(
    by: User,
    *,
    name: str,
    system: str,
    preset: str,
    reckoning: Reckoning,
    starting_purse: int,
    once: int | None = None,
) -> Campaign:
    """A repeat with the same `once` gives the campaign that it made."""
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    if once and (made := Campaign.objects.filter(pk=once, members__user=by).first()):
        return made
    if by.memberships.filter(is_gm=True).count() >= MOST_CAMPAIGNS:
        raise ValidationError(f"One account can run at most {MOST_CAMPAIGNS} campaigns.")
    setting = SYSTEMS[system].setting
    tables, ready = SYSTEMS[system].presets[preset], ready_world(setting.world)
    campaign = Campaign.objects.create(
        pk=once or random_id(),
        name=name,
        system=system,
        preset=preset,
        terms=tables.terms.model_dump(mode="json"),
        drawing=ready.drawing,
        classes=setting.classes,
        calendar=Calendar.objects.create(
            months=reckoning.months,
            weekdays=reckoning.weekdays,
            era=reckoning.era,
            epoch=reckoning.epoch,
        ),
        coin=ready.coin,
        starting_purse=starting_purse,
    )
    ports = lay_out(campaign, ready)
    Condition.objects.bulk_create(
        Condition(
            campaign=campaign,
            port=ports[name],
            day=FROM_THE_START,
            until=FOR_GOOD,
            changes={},
            was={},
            facts=facts,
        )
        for name, facts in setting.conditions.items()
    )
    ShipType.objects.bulk_create(
        ShipType(campaign=campaign, **hull.model_dump()) for hull in tables.hulls.values()
    )
    campaign.members.create(user=by, is_gm=True)
    record(campaign, by, f"Began {campaign}")
    invite(campaign, by)
    return campaign


def options_of(campaign: Campaign) -> dict[str, FieldInfo]:
    """The rule system's options: those of its terms that have titles."""
    fields = system_of(campaign).terms.model_fields
    return {name: field for name, field in fields.items() if field.title}


def change_settings(campaign: Campaign, by: User, **settings: Any) -> Act | None:
    """`settings` are fields of the campaign, and options. Voyages under way keep their terms."""
    with locked(campaign):
        options = options_of(campaign)
        was = {
            name: campaign.terms[name] if name in options else getattr(campaign, name)
            for name in settings
        }
        changed = {name: value for name, value in settings.items() if value != was[name]}
        if not changed:
            return None
        switches = {name: changed.get(name, campaign.terms[name]) for name in options}
        if "preset" in changed:
            tables = system_of(campaign).presets[changed["preset"]]
            campaign.terms = tables.terms.model_dump(mode="json")
        campaign.terms |= switches
        for name in changed.keys() - options.keys():
            setattr(campaign, name, changed[name])
        campaign.save()
        changes = "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in changed.items())
        batch = review_waiting_orders(campaign, by)
        return disclose_and_record(campaign, by, f"Changed the settings ({changes})", batch)
