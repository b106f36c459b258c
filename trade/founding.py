"""Making a campaign, and changing its settings."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from campaign.backdrops import store_picture
from campaign.calendars.reckoning import Reckoning
from campaign.deeds import locked, record
from campaign.ids import random_id
from campaign.invitations import invite
from campaign.models import Act, Calendar, Campaign, User
from campaign.worlds import ready_world
from ships.models import ShipType
from trade.house_rules import row_of
from trade.mapping import settle
from trade.moving import disclose_and_record
from trade.review import review_waiting_orders
from trade.rules.systems import SYSTEMS
from trade.rules.world_file import KeyedHull, WorldFile
from trade.worlds import system_of

MOST_CAMPAIGNS = 100


def check_may_found_another(user: User) -> None:
    if user.memberships.filter(is_gm=True).count() >= MOST_CAMPAIGNS:
        raise ValidationError(f"One account can run at most {MOST_CAMPAIGNS} campaigns.")


def founded_already(by: User, once: int | None) -> Campaign | None:
    """It locks his account, so that the second of two clicks waits to find what the first made."""
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    return Campaign.objects.filter(pk=once, members__user=by).first() if once else None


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
    """In the rule system's ready world."""
    setting, tables = SYSTEMS[system].setting, SYSTEMS[system].presets[preset]
    ready = ready_world(setting.world)
    places = [
        place.model_copy(update={"facts": setting.conditions.get(place.name)})
        for place in ready.map.places
    ]
    world = WorldFile(
        system=system,
        preset=preset,
        coin=ready.coin,
        starting_purse=starting_purse,
        calendar=reckoning,
        terms=tables.terms.model_dump(),
        ship_types=[KeyedHull(key=key, **dict(hull)) for key, hull in tables.hulls.items()],
        map=ready.map.model_copy(update={"places": places}),
    )
    return found_in(world, by, name, once)


@transaction.atomic
def found_in(world: WorldFile, by: User, name: str, once: int | None = None) -> Campaign:
    """A repeat with the same `once` gives the campaign that it made."""
    if made := founded_already(by, once):
        return made
    check_may_found_another(by)
    campaign = Campaign.objects.create(
        pk=once or random_id(),
        name=name,
        drawing=world.map.drawing,
        drawing_size=world.map.size,
        classes=SYSTEMS[world.system].setting.classes,
        calendar=Calendar.objects.create(shape=world.calendar),
        **world.model_dump(
            include={"system", "preset", "terms", "coin", "starting_purse", "meeting"}
        ),
    )
    settle(campaign, world.map, world.map.home)
    if world.picture:
        store_picture(campaign, world.picture)
    ShipType.objects.bulk_create(
        ShipType(campaign=campaign, **row_of(campaign, hull)) for hull in world.ship_types
    )
    campaign.members.create(user=by, is_gm=True)
    record(campaign, by, f"Began {campaign}")
    invite(campaign, by)
    return campaign


def change_settings(campaign: Campaign, by: User, **settings: Any) -> Act | None:
    """Another preset replaces those terms in which the two differ, and leaves the others."""
    with locked(campaign):
        changed = {name: new for name, new in settings.items() if new != getattr(campaign, name)}
        if not changed:
            return None
        if "preset" in changed:
            was, now = (
                system_of(campaign).presets[key].terms.model_dump(mode="json")
                for key in (campaign.preset, changed["preset"])
            )
            campaign.terms |= {name: value for name, value in now.items() if value != was[name]}
        for name, value in changed.items():
            setattr(campaign, name, value)
        campaign.save()
        changes = "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in changed.items())
        batch = review_waiting_orders(campaign, by)
        return disclose_and_record(campaign, by, f"Changed the settings ({changes})", batch)
