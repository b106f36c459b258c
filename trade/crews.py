"""Hiring a Mercator ship's crew. No Truth is read."""

from django.core.exceptions import ValidationError

from campaign.deeds import locked_for
from campaign.ledger import pay_fee
from ships.models import Ship
from trade.orders import ships_under_orders
from trade.rules.mercator.crew import Crew, check_ranks
from trade.rules.mercator.orders import vessel_of
from trade.underway import hull_of
from trade.worlds import rules_refusing, terms_of


def hire_crew(ship: Ship, crew: Crew) -> None:
    """She may be left short-handed in port; it is her orders that need a full crew."""
    owner = ship.owner
    with locked_for(owner), rules_refusing():
        ship.refresh_from_db(fields=["status", "details"])
        if ship.status != Ship.Status.IN_PORT:
            raise ValidationError(f"{ship} is {ship.get_status_display().lower()}.")
        if ship.pk in ships_under_orders(owner):
            raise ValidationError(f"{ship} is under orders. Cancel them to change her crew.")
        terms = terms_of(owner.campaign)
        check_ranks(terms, crew)
        pay_fee(
            owner,
            crew.cost_after(terms, vessel_of(hull_of(ship)).crew),
            f"Slaves and arms for {ship}",
        )
        ship.details["crew"] = crew.model_dump(exclude_defaults=True)
        ship.save(update_fields=["details"])
