"""A whole map comes in: beside the old one, or in its place. It is all or nothing."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaign import bulk
from campaign.deeds import locked
from campaign.maps.plan import LONGEST_NAME, MapPlan
from campaign.models import Campaign, Port, Stay, Upload, User
from campaign.readers.maps import MapTables
from campaign.whereabouts import spot_of
from ships.models import AFLOAT, Ship
from trade.mapping import remapping, settle
from trade.models.told import OPEN

UPLOADS_KEPT = 3


def keep_upload(campaign: Campaign, tables: MapTables) -> Upload:
    with locked(campaign, outside_the_game=True):
        older = campaign.uploads.order_by("-at").values_list("pk", flat=True)[UPLOADS_KEPT - 1 :]
        campaign.uploads.filter(pk__in=list(older)).delete()
        return campaign.uploads.create(tables=tables)


def add_to_map(campaign: Campaign, by: User, plan: MapPlan) -> None:
    known = {name.casefold() for name in campaign.ports.values_list("name", flat=True)}
    new = [place for place in plan.places if place.name.casefold() not in known]
    with remapping(campaign, by, f"Imported {_counted(plan.model_copy(update={'places': new}))}"):
        known = {name.casefold() for name in campaign.ports.values_list("name", flat=True)}
        known |= {place.name.casefold() for place in plan.places}
        if any({r.origin.casefold(), r.destination.casefold()} - known for r in plan.routes):
            raise ValidationError("The map has changed since you looked. Try again.")
        settle(campaign, plan)


def replace_map(
    campaign: Campaign, by: User, plan: MapPlan, home: str, size: Sequence[int]
) -> None:
    """Everyone and every ship comes to the new home. Old ports that have a history are retired."""
    with remapping(campaign, by, f"Began a new map, of {_counted(plan)}"):
        if campaign.ventures.exclude(due=None).exists() or campaign.orders.filter(status__in=OPEN):
            raise ValidationError(
                "A map can be replaced only when no orders wait, and every voyage is over and "
                "told. Until then, add to the map."
            )
        old = campaign.ports.filter(position__lte=_retire_all(campaign, plan))
        new_home = settle(campaign, plan, home)[home]
        ships = Ship.objects.filter(owner__campaign=campaign)
        if campaign.orders.exists():
            _bring_everyone(campaign, new_home)
            ships.filter(status__in=AFLOAT).update(port=new_home)
        else:
            Stay.objects.filter(port__in=old).update(port=new_home)
            ships.update(port=new_home)
            campaign.characters.update(home=new_home)
            old.delete()
        if campaign.drawing != "picture":
            campaign.drawing, campaign.drawing_size = "blank", size
            campaign.save(update_fields=["drawing", "drawing_size"])


def _counted(plan: MapPlan) -> str:
    return f"{len(plan.places):,} places and {len(plan.routes):,} routes, counting each way"


def _retire_all(campaign: Campaign, plan: MapPlan) -> int:
    """Gives the last of their positions. Those whose names are wanted again are renamed."""
    campaign.routes.all().delete()
    campaign.ports.update(is_retired=True, key="")
    old = list(campaign.ports.values_list("pk", "name", "position"))
    wanted, batch = {place.name.casefold() for place in plan.places}, bulk.Batch()
    for pk, name, position in old:
        if name.casefold() in wanted:
            batch.update(
                Port, pk, {}, {"name": f"{name[: LONGEST_NAME - 14]} (old, {position + 1})"}
            )
    batch.write()
    return max(position for *_, position in old)


def _bring_everyone(campaign: Campaign, home: int) -> None:
    for character in campaign.characters.all():
        spot = spot_of(character)
        character.stays.filter(day__gt=character.today, port__isnull=False).update(port=home)
        if not character.stays.filter(day=0).exists():
            character.stays.create(day=0, port_id=character.home_id)
        if spot.port:
            character.stays.create(day=character.today, port_id=home, aboard=spot.aboard)
    campaign.characters.update(home=home)
