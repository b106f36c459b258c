"""A player leaves, and a campaign ends."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.characters import change_character
from campaign.deeds import locked, record
from campaign.invitations import invite
from campaign.members import remove_member
from campaign.models import Campaign, Character, Member, Schedule, User
from trade.models.told import OPEN
from trade.orders import cancel_orders
from trade.standing import is_pending, set_standing


class Handover(NamedTuple):
    orders_stand: bool
    to: User | None = None  # with neither this nor an address, the GM acts for the character
    email: str = ""


def see_off(member: Member, by: User, handovers: Mapping[Character, Handover]) -> None:
    """Voyages under way go on whatever is chosen."""
    campaign = member.campaign
    with locked(campaign, outside_the_game=all(each.orders_stand for each in handovers.values())):
        for character, handover in handovers.items():
            if not handover.orders_stand:
                for orders in filter(is_pending, character.orders.filter(repeats__gt=0)):
                    set_standing(orders, by, 0, 0)
                character.orders.filter(repeats__gt=0).update(repeats=0)  # told, and not yet given
                for orders in character.orders.filter(status__in=OPEN):
                    cancel_orders(orders, by)
        remove_member(member, by)
        for character, handover in handovers.items():
            character.player = None
            change_character(character, by, character.name, handover.to, character.social_class)
            if handover.email:
                invite(campaign, by, email=handover.email, character=character)


def set_over(campaign: Campaign, by: User, is_over: bool) -> None:
    with locked(campaign, outside_the_game=True):
        if Campaign.objects.filter(pk=campaign.pk, is_over=not is_over).update(is_over=is_over):
            Schedule.objects.filter(campaign=campaign).update(is_paused=True)
            said = (
                "Ended the campaign, and opened the truth to all"
                if is_over
                else "Reopened the campaign"
            )
            record(campaign, by, said)
