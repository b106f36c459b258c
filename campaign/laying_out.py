"""Storing a plan's places and routes. The campaign must be locked."""

from django.core.exceptions import ValidationError
from django.db.models import Max

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.maps.plan import MOST_ROUTES, MapPlan
from campaign.models import Campaign, Port, Route
from campaign.models.map import FOR_GOOD, FROM_THE_START


def lay_out(campaign: Campaign, plan: MapPlan, most_ports: int) -> dict[str, int]:
    """Gives the new ports' ids. A name or a route that the map has already is the same one."""
    ids = {name.casefold(): pk for name, pk in campaign.ports.values_list("name", "pk")}
    places = [place for place in plan.places if place.name.casefold() not in ids]
    if campaign.ports.filter(is_retired=False).count() + len(places) > most_ports:
        raise ValidationError(f"Under these rules a map holds at most {most_ports:,} ports.")
    batch = Batch()
    first = campaign.ports.aggregate(last=Max("position", default=-1))["last"] + 1
    for position, place in enumerate(places, first):
        ids[place.name.casefold()] = pk = random_id()
        batch.insert(
            Port,
            id=pk,
            campaign_id=campaign.pk,
            position=position,
            revealed_on=FOR_GOOD if place.is_secret else FROM_THE_START,
            **place.model_dump(exclude={"is_secret", "facts"}),
        )
    rows = campaign.routes.values_list("origin", "destination", "kind", "pk", "days")
    standing = {row[:3]: row[3:] for row in rows}
    wanted = {
        (ids[route.origin.casefold()], ids[route.destination.casefold()], route.kind): route
        for route in plan.routes
    }
    if len(standing.keys() | wanted.keys()) > MOST_ROUTES:
        raise ValidationError(f"A map holds at most {MOST_ROUTES:,} routes, counting each way.")
    for (origin, destination, kind), route in wanted.items():
        if old := standing.get((origin, destination, kind)):
            batch.update(Route, old[0], {"days": old[1]}, {"days": route.days})
        else:
            ends = {"origin_id": origin, "destination_id": destination}
            batch.insert(
                Route,
                campaign_id=campaign.pk,
                **ends,
                kind=kind,
                variety=route.variety,
                days=route.days,
                via=route.via,
            )
    batch.write()
    return {place.name: ids[place.name.casefold()] for place in places}
