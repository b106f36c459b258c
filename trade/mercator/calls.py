"""An owner aboard decides in each port. Nothing here reads Truth."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaign.deeds import locked_for
from campaign.models import Campaign, Character, User
from campaign.prepared import prepared
from campaign.whereabouts import spot_of
from trade.models import Call, Orders
from trade.models.told import chosen_calls
from trade.orders import check_not_locked, check_orders_are_taken
from trade.rules.mercator.quay import Choice, Quay, check_choice
from trade.worlds import rules_refusing


@prepared
def _open(campaign: Campaign, owner: Character, day: int) -> QuerySet[Call]:
    current = Call.objects.filter(campaign=campaign, last_day__gte=day, orders__character=owner)
    unsettled = current.filter(orders__stakes__character=owner, orders__stakes__settled_on=None)
    return unsettled.exclude(status=Call.Status.CLOSED).select_related("port")


def open_calls(owner: Character) -> list[Call]:
    return _open(owner.campaign, owner, owner.campaign.day)


@prepared
def locked_choices(campaign: Campaign, day: int) -> QuerySet[Call]:
    locked = chosen_calls(campaign, day).filter(orders__is_locked=True)
    return locked.select_related("orders", "port").order_by("pk")


def choose(call: Call, by: User, choice: Choice) -> None:
    """It can be changed until the clock next moves, and is carried out then."""
    owner = call.orders.character
    with locked_for(owner):
        if owner.lags or call not in open_calls(owner):
            raise ValidationError("That week is over, and its offers with it. See your home page.")
        check_orders_are_taken(owner.campaign, by)
        if not call.orders.commissions.filter(ship=spot_of(owner).aboard or 0).exists():
            raise ValidationError("You are no longer aboard. Ask the GM to put you back.")
        if chosen := Orders.objects.filter(calls=call, calls__status=Call.Status.CHOSEN).first():
            check_not_locked(chosen, by)
        with rules_refusing():
            check_choice(Quay.model_validate(call.shown), choice, owner.details)
        Call.objects.filter(pk=call.pk).update(
            status=Call.Status.CHOSEN, choice=choice.model_dump(), by=by
        )
        if not chosen:  # nobody has seen beyond a choice that had yet to be made
            Orders.objects.filter(pk=call.orders_id).update(is_locked=False)
