"""A campaign's rows, as the World that the rules take."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from json import dumps
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaign.closures import closures_standing_on
from campaign.conditions import facts_on
from campaign.encoding import remembered
from campaign.maps.ways import Way
from campaign.models import Campaign, Port, Route
from campaign.models.map import FOR_GOOD
from campaign.prepared import prepared
from ships.models import ship_types_of
from trade.models import Edition
from trade.rules.chart import Chart
from trade.rules.contract import AnySystem, HullType, RuleError, World
from trade.rules.harbours import Harbours
from trade.rules.systems import SYSTEMS


def system_of(campaign: Campaign) -> AnySystem:
    return SYSTEMS[campaign.system]


def terms_of(campaign: Campaign) -> Any:
    return _terms(campaign.system, campaign.terms)


@remembered
def _terms(system: str, terms: Mapping[str, Any]) -> Any:
    return SYSTEMS[system].terms.model_validate(terms)


@remembered
def _chart(ports: list[Any], routes: list[Any]) -> Chart:
    return Chart(dict(ports), routes)


@contextmanager
def rules_refusing() -> Iterator[None]:
    """A broken rule is a refusal like any other, to be shown on a form."""
    try:
        yield
    except RuleError as error:
        raise ValidationError({error.field: str(error)}) from error


def world_known_on(campaign: Campaign, day: int) -> World[Any]:
    """Made of public facts alone."""
    return _world(campaign, _in_force(campaign, day), _live(campaign, day))


def chart_known_on(campaign: Campaign, day: int) -> Chart:
    edition = _in_force(campaign, day)
    return _chart(edition.ports, edition.routes)


def harbours_known_on(campaign: Campaign, day: int) -> Harbours:
    ice = {pk: chance for pk, _, _, chance in _ports(campaign, FOR_GOOD)}
    return replace(_closed(campaign, day), ice_chance=ice)


def freeze(campaign: Campaign, act_id: int | None) -> int:
    """The id of the edition under which a venture sails today."""
    edition = _in_force(campaign, campaign.day)
    parts = {name: getattr(edition, name) for name in ("terms", "ports", "routes", "ice", "facts")}
    digest = sha256(dumps(parts, sort_keys=True).encode()).hexdigest()
    defaults = parts | {"act_id": act_id}
    return Edition.objects.get_or_create(campaign=campaign, digest=digest, defaults=defaults)[0].pk


def frozen_worlds(campaign: Campaign, editions: set[int]) -> dict[int, World[Any]]:
    if not editions:
        return {}
    live = _live(campaign, campaign.day)
    return {edition.pk: _world(campaign, edition, live) for edition in _editions(list(editions))}


@prepared
def _editions(ids: list[int]) -> QuerySet[Edition]:
    return Edition.objects.filter(pk__in=ids)


@prepared
def _ports(campaign: Campaign, day: int) -> QuerySet[Port, tuple[int, str, bool, int]]:
    known = Port.objects.known_on(day).filter(campaign=campaign)
    return known.values_list("id", "name", "is_retired", "ice_chance")


@prepared
def _routes(campaign: Campaign) -> QuerySet[Route, tuple[Any, ...]]:
    return Route.objects.filter(campaign=campaign).values_list(*Way._fields)


def _in_force(campaign: Campaign, day: int) -> Edition:
    """Routes to a secret port are left out. Those to a retired one stay, and lead past it."""
    known, routes = _ports(campaign, day), _routes(campaign)
    ids = {row[0] for row in known}
    facts = facts_on(campaign, min(day, campaign.day)) if system_of(campaign).fact_choices else {}
    return Edition(
        terms=campaign.terms,
        ports=[(pk, name) for pk, name, is_retired, _ in known if not is_retired],
        routes=[route for route in routes if route[0] in ids and route[1] in ids],
        ice=[(pk, chance) for pk, _, _, chance in known if chance],
        facts=[(pk, facts[pk]) for pk in sorted(ids & facts.keys())],
    )


def _closed(campaign: Campaign, day: int) -> Harbours:
    closed = defaultdict(list)
    for closure in closures_standing_on(campaign, day):
        closed[closure.port_id].append(range(closure.first_day, closure.last_day + 1))
    return Harbours(closed, winter_month=lru_cache(campaign.reckoning.winter_month))


def _live(campaign: Campaign, day: int) -> dict[str, Any]:
    """Facts that the GM picks for a port are frozen with it. Others are the news of the day."""
    return {
        "harbours": _closed(campaign, day),
        "reckoning": campaign.reckoning,
        "conditions": {} if system_of(campaign).fact_choices else facts_on(campaign, day),
        "hull_types": {
            each.pk: HullType.model_validate(each, from_attributes=True)
            for each in ship_types_of(campaign)
        },
    }


def _world(campaign: Campaign, edition: Edition, live: dict[str, Any]) -> World[Any]:
    system = system_of(campaign)
    now = {name: campaign.terms[name] for name in system.setting.live_terms}
    frozen = {
        "harbours": replace(live["harbours"], ice_chance=dict(edition.ice)),
        "conditions": live["conditions"] | dict(edition.facts),
    }
    terms = _terms(campaign.system, edition.terms | now)
    return World(terms, _chart(edition.ports, edition.routes), **live | frozen)
