"""The GM changes the map. Voyages under way keep the one that they sailed by."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet, RestrictedError

from campaign.conditions import Facts, change_facts, facts_on
from campaign.deeds import locked, record
from campaign.laying_out import lay_out
from campaign.maps.plan import Link, MapPlan, Place
from campaign.models import Campaign, Condition, Port, User
from campaign.models.map import FOR_GOOD, FROM_THE_START
from ships.models import AFLOAT, Ship
from trade.models import Edition
from trade.review import review_waiting_orders
from trade.rules.contract import NewPort
from trade.worlds import chart_known_on, system_of, terms_of


@contextmanager
def remapping(campaign: Campaign, by: User, text: str) -> Iterator[None]:
    with locked(campaign):
        yield
        record(campaign, by, text, review_waiting_orders(campaign, by))


def settle(campaign: Campaign, plan: MapPlan, home: str = "") -> dict[str, int]:
    """Store a plan, with the facts that the rules want of each port. Lock the campaign."""
    system = system_of(campaign)
    if system.setting.has_one_home:
        for place in plan.places:
            place.can_be_home = place.name == home
    added = lay_out(campaign, plan, system.setting.most_ports)
    if home:
        campaign.home_port_id = added[home]
        campaign.save(update_fields=["home_port"])
    if system.first_facts is None:
        return added
    # What players are shown of a port must not follow from the routes of a secret one.
    known, whole = (
        chart_known_on(campaign, day).days_from(campaign.home_port_id or 0)
        for day in (campaign.day, FOR_GOOD)
    )
    terms = terms_of(campaign)
    Condition.objects.bulk_create(
        Condition(
            campaign=campaign,
            port_id=pk,
            day=FROM_THE_START,
            until=FOR_GOOD,
            changes={},
            was={},
            facts=place.facts
            or system.first_facts(
                terms,
                NewPort(place.name, place.region, (whole if place.is_secret else known).get(pk)),
            ),
        )
        for place in plan.places
        if (pk := added.get(place.name))
    )
    # A port that came with no route was given facts for want of better, and now it may have one.
    facts = facts_on(campaign, campaign.day)
    for pk, name, region in campaign.ports.values_list("pk", "name", "region"):
        unrouted, routed = (
            system.first_facts(terms, NewPort(name, region, days)) for days in (None, known.get(pk))
        )
        if facts[pk] == unrouted != routed and pk != campaign.home_port_id:
            change_facts(campaign, pk, campaign.day, routed)
    return added


def add_port(campaign: Campaign, by: User, place: Place) -> Port:
    with remapping(campaign, by, f"Added {'the secret port ' * place.is_secret}{place.name}"):
        _check_name(campaign, place.name)
        added = settle(campaign, MapPlan(places=[place], routes=[]))
    return campaign.ports.get(pk=added[place.name])


def change_port(port: Port, by: User, changes: Mapping[str, Any], facts: Facts) -> None:
    campaign = port.campaign
    with remapping(campaign, by, f"Changed the port {port}"):
        _check_name(campaign, changes.get("name", port.name), but=port)
        if changes.get("can_be_home") is False and port.pk == campaign.home_port_id:
            raise ValidationError({"can_be_home": "It is the usual home port. See Settings."})
        campaign.ports.filter(pk=port.pk).update(**changes)
        if facts and facts != facts_on(campaign, campaign.day)[port.pk]:
            change_facts(campaign, port.pk, campaign.day, facts)


def place_port(port: Port, x: float, y: float) -> None:
    """Only the drawing changes, so nothing is recorded."""
    Port.objects.filter(pk=port.pk).update(x=x, y=y)


def set_secret(port: Port, by: User, is_secret: bool) -> None:
    campaign = port.campaign
    with remapping(campaign, by, f"Made {port} secret" if is_secret else f"Revealed {port}"):
        if is_secret:
            _check_unused(port)
            under_way = campaign.ventures.exclude(due=None).values("edition")
            if _is_in(port, Edition.objects.filter(pk__in=under_way)):
                raise ValidationError(
                    f"Voyages under way have {port} on their charts. Wait, or retire it."
                )
            campaign.ports.filter(pk=port.pk).update(revealed_on=FOR_GOOD)
        else:
            campaign.ports.filter(pk=port.pk, revealed_on=FOR_GOOD).update(revealed_on=campaign.day)


def set_retired(port: Port, by: User, is_retired: bool) -> None:
    campaign, most = port.campaign, system_of(port.campaign).setting.most_ports
    with remapping(campaign, by, f"{'Retired' if is_retired else 'Restored'} the port {port}"):
        if is_retired:
            _check_unused(port)
        elif campaign.ports.filter(is_retired=False).count() >= most:
            raise ValidationError(f"Under these rules a map holds at most {most:,} ports.")
        campaign.ports.filter(pk=port.pk).update(is_retired=is_retired)


def delete_port(port: Port, by: User) -> None:
    """Only one that no voyage has had on its chart, and where nobody has been."""
    refusal = ValidationError(f"{port} is part of the campaign's history. Retire it instead.")
    with remapping(port.campaign, by, f"Deleted the port {port}"):
        _check_unused(port)
        if _is_in(port, Edition.objects.filter(campaign=port.campaign)):
            raise refusal
        try:
            Port.objects.filter(pk=port.pk).delete()
        except RestrictedError as error:
            raise refusal from error


def set_route(
    by: User, origin: Port, destination: Port, kind: str, days: float, back: float | None
) -> None:
    """With no days back, it runs one way."""
    campaign, ends = origin.campaign, (origin.name, destination.name)
    links = [
        Link.model_validate({"origin": start, "destination": end, "days": taken, "kind": kind})
        for (start, end), taken in ((ends, days), (ends[::-1], back))
        if taken
    ]
    takes = f"{days:g} days out" + (f" and {back:g} back" if back else ", one way")
    with remapping(campaign, by, f"Joined {origin} to {destination} by {kind}: {takes}"):
        if campaign.ports.filter(pk__in=[origin.pk, destination.pk], name__in=ends).count() < 2:
            raise ValidationError("The map has changed since you looked. Try again.")
        if not back:
            destination.routes.filter(destination=origin, kind=kind).delete()
        settle(campaign, MapPlan(places=[], routes=links))


def drop_route(by: User, one: Port, other: Port, kind: str) -> None:
    with remapping(one.campaign, by, f"Removed the {kind} route between {one} and {other}"):
        between = Q(origin=one, destination=other) | Q(origin=other, destination=one)
        one.campaign.routes.filter(between, kind=kind).delete()


def _is_in(port: Port, editions: QuerySet[Edition]) -> bool:
    return any(port.pk in dict(ports) for ports in editions.values_list("ports", flat=True))


def _check_name(campaign: Campaign, name: str, but: Port | None = None) -> None:
    others = campaign.ports.exclude(pk=but.pk if but else 0).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise ValidationError({"name": f"There is a port called {name} already."})


def _check_unused(port: Port) -> None:
    campaign = port.campaign
    if port.pk == campaign.home_port_id:
        raise ValidationError(f"{port} is the usual home port. Choose another under Settings.")
    if resident := campaign.characters.filter(home=port).first():
        raise ValidationError(f"{port} is the home of {resident}. Change that under People first.")
    if ship := Ship.objects.filter(owner__campaign=campaign, status__in=AFLOAT, port=port).first():
        raise ValidationError(f"{ship} lies at {port}, or sailed from there and is not yet back.")
