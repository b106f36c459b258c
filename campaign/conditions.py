"""Public facts about ports that change from a date. The rule system says what they mean."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from django.db.models import QuerySet

from campaign.models import Campaign, Condition
from campaign.models.map import FOR_GOOD
from campaign.prepared import prepared

Facts = Mapping[str, Any]


@prepared
def _facts(campaign: Campaign, day: int) -> QuerySet[Condition, tuple[int, Facts]]:
    in_force = Condition.objects.filter(campaign=campaign, day__lte=day, until__gt=day)
    return in_force.values_list("port", "facts")


def facts_on(campaign: Campaign, day: int) -> dict[int, Facts]:
    """By port. Nobody knows of a change before its day."""
    return dict(_facts(campaign, day))


def patched(facts: Facts, changes: Facts, keep_nulls: bool = False) -> dict[str, Any]:
    """Changes to a table of facts apply key by key, and a null takes a key out."""
    result = dict(facts)
    for key, value in changes.items():
        is_table = isinstance(value, Mapping)
        result[key] = patched(facts.get(key, {}), value, keep_nulls) if is_table else value
    return {key: value for key, value in result.items() if keep_nulls or value is not None}


def change_facts(campaign: Campaign, port: int, day: int, changes: Facts) -> None:
    """The campaign must be locked. A second change on one day is folded into the first."""
    condition, _ = campaign.conditions.get_or_create(
        port_id=port, day=day, defaults={"until": FOR_GOOD, "changes": {}, "facts": {}, "was": {}}
    )
    condition.changes = patched(condition.changes, changes, keep_nulls=True)
    condition.save(update_fields=["changes"])
    _relink(campaign.conditions.filter(port=port), day)


def drop_change(condition: Condition) -> None:
    condition.delete()
    _relink(condition.campaign.conditions.filter(port=condition.port_id), condition.day)


def _relink(of_port: QuerySet[Condition], day: int) -> None:
    """Carry the facts forward from this day, through the changes that are planned after it."""
    before = of_port.filter(day__lt=day).order_by("day").last()
    chain = [*([before] if before else []), *of_port.filter(day__gte=day).order_by("day")]
    for earlier, condition in pairwise(chain):
        earlier.until, condition.was = condition.day, earlier.facts
        condition.facts = patched(earlier.facts, condition.changes)
    chain[-1].until = FOR_GOOD
    Condition.objects.bulk_update(chain, ["until", "was", "facts"])
