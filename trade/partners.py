"""Partners: the owner proposes a stake, and another accepts and pays."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError

from campaign.deeds import locked_for, record
from campaign.models import Character, User
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.models import Orders, Stake, StakeOffer
from trade.orders import check_not_locked, proposal_of
from trade.resolver import Resolver
from trade.stakes import partners_paid, repay, set_owners_stake, set_stake
from trade.worlds import rules_refusing, system_of, world_known_on

MOST_PARTNERS = 12


def propose(orders: Orders, by: User, partner: Character, amount: int) -> None:
    owner, campaign = orders.character, orders.character.campaign
    with locked_for(owner):
        orders.refresh_from_db(fields=["status", "body", "outlay", "is_locked"])
        partner.refresh_from_db(fields=["own_day"])
        partner.campaign = campaign
        _check_can_deal(orders, partner)
        check_not_locked(orders, by)
        if orders.stakes.filter(character=partner).exists():
            raise ValidationError({"partner": f"{partner} already has a stake."})
        offered = orders.offers.exclude(character=partner).values_list("amount", flat=True)
        if len(offered) + orders.stakes.count() > MOST_PARTNERS:
            raise ValidationError(f"A venture has at most {MOST_PARTNERS} partners.")
        if amount > (left := orders.outlay - partners_paid(orders) - sum(offered)):
            raise ValidationError({"amount": f"Only {campaign.coins(left)} is left to share."})
        with rules_refusing():
            plan = replace(proposal_of(orders).plan, is_shared=True)
            system_of(campaign).check(world_known_on(campaign, owner.today), plan)
        tell_what_is_owed(list(orders.ships.all()), owner, by, partner)
        orders.offers.update_or_create(character=partner, defaults={"amount": amount})


def tell_what_is_owed(
    ships: Sequence[Ship], owner: Character, by: User, partner: Character
) -> None:
    """To see these ships in port is to know how their last ventures ended.

    It is the one place where a player's deed reads Truth, and only results that he, or whoever
    sold him the ship, has been told.
    """
    earlier = Orders.objects.filter(
        ships__in=_under_every_owner(ships), status=Orders.Status.SAILED
    )
    if owed := list(
        partner.stakes.filter(orders__in=earlier, settled_on=None).values_list("orders", flat=True)
    ):
        resolver = Resolver(partner.campaign, named=owed)
        for venture in resolver.ventures:
            resolver.disclosure.tell_now(venture, partner.pk)
        record(
            partner.campaign,
            by,
            f"{partner} heard from {owner} of an earlier venture",
            resolver.finish(),
        )


def _under_every_owner(ships: Sequence[Ship]) -> set[int]:
    found, sold = {ship.pk for ship in ships}, {ship.formerly_id for ship in ships}
    while unread := {pk for pk in sold if pk} - found:
        found |= unread
        sold = set(Ship.objects.filter(pk__in=unread).values_list("formerly", flat=True))
    return found


def accept_stake(offer: StakeOffer, version: int) -> None:
    """`version` is that of the orders that he was shown."""
    partner = offer.character
    with locked_for(partner):
        standing = StakeOffer.objects.filter(pk=offer.pk, amount=offer.amount)
        orders = Orders.objects.select_related("character").get(pk=offer.orders_id)
        orders.character.campaign = partner.campaign
        _check_can_deal(orders, partner)
        if orders.version != version or not standing.exists():
            raise ValidationError("The offer has changed since you looked. Read it again.")
        if partners_paid(orders) + offer.amount > orders.outlay:
            raise ValidationError("The venture no longer needs that much. Ask for a new offer.")
        standing.delete()
        set_stake(partner, orders, offer.amount, "Stake taken")
        set_owners_stake(orders.character, orders, f"{partner}'s stake")


def withdraw_stake(stake: Stake, by: User) -> None:
    """From a draft, which may never be given. Once the orders are, he is bound."""
    with locked_for(stake.character):
        if standing := Stake.objects.filter(
            pk=stake.pk, orders__status=Orders.Status.DRAFT
        ).first():
            repay(standing, by, "you withdrew it")
        else:
            raise ValidationError("The orders have been given, so the stake stands.")


def check_together(one: Character, other: Character) -> int:
    """Gives the port."""
    here = spot_of(one).port
    if other.today != one.today or here is None or spot_of(other).port != here:
        raise ValidationError({"partner": f"{one} and {other} must be in one port, on one date."})
    return here


def _check_can_deal(orders: Orders, partner: Character) -> None:
    owner = orders.character
    if orders.status not in (Orders.Status.DRAFT, Orders.Status.WAITING):
        raise ValidationError(
            f"It is too late: those orders are {orders.get_status_display().lower()}."
        )
    check_together(owner, partner)
    # A draft can be changed on any later day, which someone who is left behind must not hear of.
    if orders.status == Orders.Status.DRAFT and partner.own_day is not None:
        raise ValidationError(
            {"partner": f"{partner} has an own date, and can join only given orders."}
        )
