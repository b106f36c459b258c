"""Hiring a Mercator ship's crew. No Truth is read."""

from campaign.deeds import locked_for
from campaign.ledger import pay_fee
from ships.models import Ship
from trade.orders import check_is_idle
from trade.rules.mercator.crew import Crew, check_ranks
from trade.rules.mercator.orders import vessel_of
from trade.underway import hull_of
from trade.worlds import rules_refusing, terms_of


def hire_crew(ship: Ship, crew: Crew) -> None:
    """She may be left short-handed in port; it is her orders that need a full crew."""
    owner = ship.owner
    with locked_for(owner), rules_refusing():
        ship.refresh_from_db(fields=["status", "details"])
        check_is_idle(ship)
        terms = terms_of(owner.campaign)
        check_ranks(terms, crew)
        pay_fee(
            owner,
            crew.cost_after(terms, vessel_of(hull_of(ship)).crew),
            f"Slaves and arms for {ship}",
        )
        ship.details["crew"] = crew.model_dump(exclude_defaults=True)
        ship.save(update_fields=["details"])
