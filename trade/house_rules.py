"""The GM changes the rules. Voyages under way keep those that they sailed under."""

from typing import Any

from django.core.exceptions import ValidationError

from campaign.conditions import facts_on
from campaign.deeds import locked, record
from campaign.models import Campaign, User
from ships.models import AFLOAT, Ship, ShipType
from trade.moving import disclose_and_record
from trade.review import review_waiting_orders
from trade.rulebook import hull_from, sheet_of
from trade.rules.clauses import Clause, clauses_of, in_words
from trade.rules.contract import HullType
from trade.rules.world_file import MOST_SHIP_TYPES
from trade.worlds import system_of, terms_of


def change_terms(campaign: Campaign, by: User, **changes: Any) -> None:
    with locked(campaign):
        system, was = system_of(campaign), terms_of(campaign)
        terms = system.terms.model_validate(was.model_dump() | changes)
        if not (said := _differences(clauses_of(terms, was))):
            return
        choices = system.fact_choices(terms) if system.fact_choices else {}
        known = facts_on(campaign, campaign.day)
        for port in campaign.ports.filter(pk__in=known) if choices else ():
            facts = known[port.pk]
            for fact in (fact for fact in choices if facts[fact] not in choices[fact]):
                raise ValidationError(
                    f"The {fact} of {port} is {facts[fact]}. "
                    "Give the port another on the map, before you take that one away."
                )
        campaign.terms = terms.model_dump(mode="json")
        campaign.save(update_fields=["terms"])
        batch = review_waiting_orders(campaign, by)
        disclose_and_record(campaign, by, f"Changed the rules. {said}", batch)


def row_of(campaign: Campaign, hull: HullType) -> dict[str, Any]:
    return hull.model_dump() | {"note": system_of(campaign).hull_note(hull)}


def save_ship_type(campaign: Campaign, by: User, kind: ShipType | None, hull: HullType) -> None:
    """With no `kind`, a new one. A ship that is out pays her old upkeep until she is home."""
    with locked(campaign):
        others = campaign.ship_types.exclude(pk=kind.pk if kind else 0)
        if hull.name.casefold() in (
            name.casefold() for name in others.values_list("name", flat=True)
        ):
            raise ValidationError({"name": f"There is a type called {hull.name} already."})
        if others.count() >= MOST_SHIP_TYPES:
            raise ValidationError(f"A campaign has at most {MOST_SHIP_TYPES} types of ship.")
        if not (hull.is_for_sale or others.filter(is_for_sale=True).exists()):
            raise ValidationError({"is_for_sale": "Some type must be for sale."})
        if kind is None:
            campaign.ship_types.create(**row_of(campaign, hull))
            record(campaign, by, f"Added a type of ship: {hull.name}")
            return
        kind.refresh_from_db()
        before, after = sheet_of(campaign.system, kind), sheet_of(campaign.system, hull)
        if not (said := _differences(clauses_of(after, before))):
            return
        ships = Ship.objects.filter(type=kind, status__in=AFLOAT)
        if (hull.travels == "road") != (kind.travels == "road") and ships.exists():
            raise ValidationError(
                {"travels": "Some are in use, and cannot change between road and water."}
            )
        campaign.ship_types.filter(pk=kind.pk).update(
            **row_of(campaign, hull_from(campaign.system, after))
        )
        ships.filter(status=Ship.Status.IN_PORT).update(upkeep=hull.upkeep)
        record(campaign, by, f"Changed {kind}. {said}", review_waiting_orders(campaign, by))


def _differences(clauses: list[Clause]) -> str:
    return " ".join(
        f"{each.info.title}: "
        + (
            "a new table."
            if each.row_model
            else f"{in_words(each.value)}, from {each.printed_usual}."
        )
        for each in clauses
        if each.is_changed
    )
