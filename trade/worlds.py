"""A campaign's rows, as the World that the rules take."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from json import dumps
from typing import Any

from django.core.exceptions import ValidationError

from campaign import bulk
from campaign.closures import closures_known_on
from campaign.conditions import facts_on
from campaign.models import Campaign
from trade.models import Edition
from trade.rules.chart import Chart
from trade.rules.contract import AnySystem, HullType, RuleError, World
from trade.rules.harbours import Harbours
from trade.rules.systems import SYSTEMS


def system_of(campaign: Campaign) -> AnySystem:
    return SYSTEMS[campaign.system]


@contextmanager
def rules_refusing() -> Iterator[None]:
    """A broken rule is a refusal like any other, to be shown on a form."""
    try:
        yield
    except RuleError as error:
        raise ValidationError({error.field: str(error)}) from error


def world_known_on(campaign: Campaign, day: int) -> World[Any]:
    """Made of public facts alone."""
    return _world(campaign, _in_force(campaign), _live(campaign, day))


def harbours_known_on(campaign: Campaign, day: int) -> Harbours:
    closed = defaultdict(list)
    standing = closures_known_on(campaign, day)
    for port, first, last in bulk.read(standing, "port", "first_day", "last_day"):
        closed[port].append(range(first, last + 1))
    ice = dict(bulk.read(campaign.ports.filter(ice_chance__gt=0), "id", "ice_chance"))
    return Harbours(closed, ice, lru_cache(campaign.reckoning.winter_month))


def freeze(campaign: Campaign) -> int:
    """The id of the edition under which a venture sails today."""
    edition = _in_force(campaign)
    parts = {"terms": edition.terms, "ports": edition.ports, "routes": edition.routes}
    digest = sha256(dumps(parts, sort_keys=True).encode()).hexdigest()
    return Edition.objects.get_or_create(campaign=campaign, digest=digest, defaults=parts)[0].pk


def frozen_worlds(campaign: Campaign, editions: set[int]) -> dict[int, World[Any]]:
    if not editions:
        return {}
    live = _live(campaign, campaign.day)
    found = Edition.objects.filter(pk__in=editions)
    return {edition.pk: _world(campaign, edition, live) for edition in found}


def _in_force(campaign: Campaign) -> Edition:
    return Edition(
        terms=campaign.terms,
        ports=list(bulk.read(campaign.ports.all(), "id", "name")),
        routes=list(bulk.read(campaign.routes.all(), "origin", "destination", "days")),
    )


def _live(campaign: Campaign, day: int) -> dict[str, Any]:
    fields = list(HullType.model_fields)
    return {
        "harbours": harbours_known_on(campaign, day),
        "reckoning": campaign.reckoning,
        "conditions": facts_on(campaign, day),
        "hull_types": {
            row.pop("id"): HullType(**row) for row in campaign.ship_types.values("id", *fields)
        },
    }


def _world(campaign: Campaign, edition: Edition, live: dict[str, Any]) -> World[Any]:
    system = system_of(campaign)
    terms = system.terms.model_validate(
        campaign.terms if system.setting.terms_are_live else edition.terms
    )
    return World(terms, Chart(dict(edition.ports), map(tuple, edition.routes)), **live)
