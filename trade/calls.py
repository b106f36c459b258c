"""An owner aboard decides in each port. Nothing here reads Truth."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaign.deeds import locked_for
from campaign.models import Character, User
from campaign.whereabouts import spot_of
from trade.models import Call
from trade.orders import check_orders_are_taken
from trade.rules.mercator.quay import Choice, Quay, check_choice
from trade.worlds import rules_refusing


def open_calls(owner: Character) -> QuerySet[Call]:
    current = owner.campaign.calls.filter(last_day__gte=owner.campaign.day, orders__character=owner)
    unsettled = current.filter(orders__stakes__character=owner, orders__stakes__settled_on=None)
    return unsettled.exclude(status=Call.Status.CLOSED)


def choose(call: Call, by: User, choice: Choice) -> None:
    """It can be changed until the clock next moves, and is carried out then."""
    owner = call.orders.character
    with locked_for(owner):
        if owner.lags or not open_calls(owner).filter(pk=call.pk).exists():
            raise ValidationError("That week is over, and its offers with it. See your home page.")
        check_orders_are_taken(owner.campaign, by)
        if not call.orders.commissions.filter(ship=spot_of(owner).aboard or 0).exists():
            raise ValidationError("You are no longer aboard. Ask the GM to put you back.")
        with rules_refusing():
            check_choice(Quay.model_validate(call.shown), choice, owner.details)
        Call.objects.filter(pk=call.pk).update(
            status=Call.Status.CHOSEN, choice=choice.model_dump(), by=by
        )
