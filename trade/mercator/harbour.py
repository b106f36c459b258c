"""A Mercator character's business with the harbour and its guild. No Truth is read."""

from django.core.exceptions import ValidationError

from campaign.deeds import locked_for
from campaign.ledger import pay_fee
from campaign.models import Character
from campaign.whereabouts import spot_of
from trade.rules.contract import WEEK
from trade.worlds import world_known_on

PAID = "has paid for"


def join_guild(character: Character) -> None:
    """M9."""
    with locked_for(character):
        if character.details.get("guild"):
            return
        port, world = spot_of(character).port, world_known_on(character.campaign, character.today)
        if (
            port is None
            or port not in world.chart.names
            or world.conditions[port]["class"] != "major"
        ):
            raise ValidationError("A merchant guild is found only in a major port (rule M9).")
        pay_fee(
            character,
            world.terms.guild_fee,
            f"Joined the merchant guild of {world.chart.names[port]}",
        )
        character.details["guild"] = world.chart.names[port]
        character.save(update_fields=["details"])


def book_passage(character: Character, to: int, in_cabin: bool) -> None:
    """M5, M8. He pays, and the GM, who alone moves characters, is asked to."""
    campaign = character.campaign
    with locked_for(character):
        here, world = spot_of(character).port, world_known_on(campaign, character.today)
        if here is None or here == to:
            raise ValidationError({"to": "A passage is from the port that you are in, to another."})
        if not world.chart.joins(here, to):
            raise ValidationError({"to": "No way by water leads there from where you are."})
        legs, port = len(world.chart.passage(here, to).ports) - 1, world.chart.names[to]
        arrival = campaign.date(character.today + (2 * legs - 1) * WEEK)
        berth, fare = (
            ("cabin", world.terms.cabin_fare) if in_cabin else ("deck", world.terms.deck_fare)
        )
        request = f"{PAID} a {berth} passage to {port}, arriving on {arrival}"[:200]
        if request != character.request:
            pay_fee(character, legs * fare, f"Passage to {port}")
            ask_gm(character, request)


def ask_gm(character: Character, request: str) -> None:
    unpaid = Character.objects.filter(pk=character.pk).exclude(request__startswith=PAID)
    if not unpaid.update(request=request):
        raise ValidationError(f"{character} {character.request}, and must wait for the GM.")


def write_sheet(character: Character, sheet: str) -> None:
    with locked_for(character):
        character.details["sheet"] = sheet
        character.save(update_fields=["details"])
