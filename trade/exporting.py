"""A campaign's world as it stands today, secret ports and all."""

from campaign.conditions import facts_on
from campaign.deeds import locked
from campaign.maps.plan import Link, Place
from campaign.models import Campaign, Picture
from trade.rules.world_file import KeyedHull, WorldFile


def world_of(campaign: Campaign) -> WorldFile:
    with locked(campaign, outside_the_game=True):
        picture = Picture.objects.filter(campaign=campaign).first()
        return WorldFile.model_validate(
            {
                **{
                    name: getattr(campaign, name)
                    for name in ("system", "preset", "coin", "starting_purse", "meeting", "terms")
                },
                "calendar": campaign.reckoning.beginning_on(campaign.day),
                "ship_types": list(campaign.ship_types.values(*KeyedHull.model_fields)),
                "map": _map_of(campaign),
                "picture": picture and bytes(picture.data),
            }
        )


def _map_of(campaign: Campaign) -> dict[str, object]:
    """A retired port is left out, unless routes still lead past it."""
    ports, facts = campaign.ports.in_bulk(), facts_on(campaign, campaign.day)
    routes = list(campaign.routes.values(*Link.model_fields))
    joined = {end for route in routes for end in (route["origin"], route["destination"])}
    kept = Place.model_fields.keys() - {"facts"}
    return {
        "home": ports[campaign.home_port_id].name,
        "drawing": campaign.drawing,
        "size": campaign.drawing_size,
        "places": [
            {name: getattr(port, name) for name in kept} | {"facts": facts.get(pk)}
            for pk, port in ports.items()
            if pk in joined or not port.is_retired
        ],
        "routes": [
            route | {end: ports[route[end]].name for end in ("origin", "destination")}
            for route in routes
        ],
    }
