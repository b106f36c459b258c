"""A Mercator character's business ashore: crews, the guild, and passages. No Truth is read."""

from django.core.exceptions import ValidationError

from campaign.deeds import locked_for
from campaign.ledger import pay_fee
from campaign.models import Character, Port
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.orders import hull_of, ships_under_orders
from trade.rules.contract import WEEK
from trade.rules.mercator.crew import Crew, check_ranks
from trade.rules.mercator.orders import vessel_of
from trade.rules.mercator.terms import CABIN_FARE, DECK_FARE, GUILD_FEE
from trade.worlds import rules_refusing, world_known_on


def hire_crew(ship: Ship, crew: Crew) -> None:
    """She may be left short-handed in port; it is her orders that need a full crew."""
    owner = ship.owner
    with locked_for(owner), rules_refusing():
        ship.refresh_from_db(fields=["status", "details"])
        if ship.status != Ship.Status.IN_PORT:
            raise ValidationError(f"{ship} is {ship.get_status_display().lower()}.")
        if ship.pk in ships_under_orders(owner):
            raise ValidationError(f"{ship} is under orders. Cancel them to change her crew.")
        check_ranks(crew)
        pay_fee(
            owner, crew.cost_after(vessel_of(hull_of(ship)).crew), f"Slaves and arms for {ship}"
        )
        ship.details["crew"] = crew.model_dump(exclude_defaults=True)
        ship.save(update_fields=["details"])


def join_guild(character: Character) -> None:
    """M9."""
    with locked_for(character):
        if character.details.get("guild"):
            return
        port, world = spot_of(character).port, world_known_on(character.campaign, character.today)
        if port is None or world.conditions[port]["class"] != "major":
            raise ValidationError("A merchant guild is found only in a major port (rule M9).")
        pay_fee(character, GUILD_FEE, f"Joined the merchant guild of {world.chart.names[port]}")
        character.details["guild"] = world.chart.names[port]
        character.save(update_fields=["details"])


def book_passage(character: Character, to: Port, in_cabin: bool) -> None:
    """M5, M8. He pays, and the GM, who alone moves characters, is asked to."""
    campaign = character.campaign
    with locked_for(character):
        here = spot_of(character).port
        if here in (None, to.pk):
            raise ValidationError({"to": "A passage is from the port that you are in, to another."})
        legs = (
            len(world_known_on(campaign, character.today).chart.passage(here or 0, to.pk).ports) - 1
        )
        arrival = campaign.date(character.today + (2 * legs - 1) * WEEK)
        request = f"has paid for a passage to {to}, arriving on {arrival}"
        if request != character.request:
            pay_fee(character, legs * (CABIN_FARE if in_cabin else DECK_FARE), f"Passage to {to}")
            ask_gm(character, request)


def ask_gm(character: Character, request: str) -> None:
    Character.objects.filter(pk=character.pk).update(request=request)


def write_sheet(character: Character, sheet: str) -> None:
    with locked_for(character):
        character.details["sheet"] = sheet
        character.save(update_fields=["details"])
