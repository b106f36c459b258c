"""Characters pay one another, and sell one another ships. They must be in one port, on one date."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked_for
from campaign.ledger import book, check_can_pay, check_keeps_time
from campaign.models import Character, PurseEntry, Report, User
from campaign.reports import tell
from ships.models import Ship
from ships.shipyard import entered_by, take_over
from trade.models import ShipOffer
from trade.partners import check_together, tell_what_is_owed
from trade.selling import check_can_part_with


def pay(payer: Character, by: User, payee: Character, amount: int, why: str, once: int) -> None:
    """A repeat with the same `once` pays nothing."""
    with locked_for(payer):
        if payer.entries.filter(subject=once).exists():
            return
        payee = payer.campaign.characters.get(pk=payee.pk)
        check_can_pay(payer, amount, "amount")
        check_together(payer, payee)
        batch, day, kind = Batch(), payer.today, PurseEntry.Kind.PAYMENT
        why = f"{': ' * bool(why)}{why}{entered_by(by, payer)}"[:220]
        book(batch, payer, day, kind, -amount, f"Paid {payee}{why}", once)
        book(batch, payee, day, kind, amount, f"From {payer}{why}", once)
        headline = f"{payer} pays you {payer.campaign.coins(amount)}{why}"[:300]
        tell(batch, payee, day, Report.Kind.NOTE, headline, proceeds=amount)
        batch.write()


def offer_ship(ship: Ship, by: User, buyer: Character, price: int) -> None:
    owner = ship.owner
    with locked_for(owner):
        buyer = owner.campaign.characters.get(pk=buyer.pk)
        _check_can_change_hands(ship, buyer)
        tell_what_is_owed([ship], owner, by, buyer)
        terms = {"character": buyer, "price": price, "day": owner.today}
        ShipOffer.objects.filter(ship=ship).delete()  # so that an old page cannot accept it
        ShipOffer.objects.create(ship=ship, **terms)


def buy_offered_ship(offer: ShipOffer, by: User) -> Ship:
    """She is entered afresh in his register, and delivered at his home."""
    buyer = offer.character
    with locked_for(buyer):
        check_keeps_time(buyer)  # before anything is said of a ship on a later day than his
        if not ShipOffer.objects.filter(pk=offer.pk, day=buyer.today).delete()[0]:
            raise ValidationError("That offer has lapsed, or has been changed.")
        ship = Ship.objects.select_related("type").get(pk=offer.ship_id)
        seller = ship.owner = buyer.campaign.characters.get(pk=ship.owner_id)
        _check_can_change_hands(ship, buyer)
        check_can_pay(buyer, offer.price, "price")
        bought, batch, day = take_over(buyer, ship, offer.price), Batch(), buyer.today
        batch.update(Ship, ship.pk, {}, {"status": Ship.Status.SOLD, "gone_on": day})
        memo = f"Bought {ship} from {seller}{entered_by(by, buyer)}"
        book(batch, buyer, day, PurseEntry.Kind.HULL, -offer.price, memo, bought.pk)
        book(
            batch,
            seller,
            day,
            PurseEntry.Kind.SALE,
            offer.price,
            f"Sold {ship} to {buyer}",
            ship.pk,
        )
        headline = f"{buyer} has bought {ship}, for {buyer.campaign.coins(offer.price)}"
        tell(batch, seller, day, Report.Kind.NOTE, headline, proceeds=offer.price)
        batch.write()
        return bought


def _check_can_change_hands(ship: Ship, buyer: Character) -> None:
    ship.refresh_from_db(fields=["status", "port", "details", "cargo"])
    check_can_part_with(ship)
    if check_together(ship.owner, buyer) != ship.port_id:
        raise ValidationError(f"You must both be at {ship.port}, where {ship} lies.")
