"""Sea Trade's sailing orders."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.fields import FractionField, WholeField, offer
from campaign.ledger import MOST_COINS
from ships.models import Ship
from trade.forms.orders import OrdersForm, stops_field
from trade.models import Orders as StoredOrders
from trade.orders import Proposal
from trade.rules.dragon.orders import LEAST_MARGIN, MOST_MARGIN, MOST_WEEKS, Orders


class SailingForm(OrdersForm):
    stops = stops_field("In order. Choose here, or tap the chart. After the last she sails home.")
    cargo = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        label="Cargo to buy",
        error_messages={"required": "Say how much cargo to buy."},
    )
    rebuy = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        required=False,
        label="Buy after each sale",
        help_text="At most, from her chest. Blank: nothing.",
    )
    min_margin = FractionField(
        unit="%",
        min_value=LEAST_MARGIN,
        max_value=MOST_MARGIN,
        required=False,
        label="Least margin, %",
        help_text="After tax and pilot. Blank: sell at any price.",
    )
    max_weeks = WholeField(
        min_value=1,
        max_value=MOST_WEEKS,
        required=False,
        unit="weeks",
        label="Most weeks away",
        help_text="The captain drops stops to keep to it.",
    )
    keep_unsold = forms.BooleanField(
        required=False, label="At home, keep a cargo that misses the margin"
    )

    def __init__(self, ship: Ship, *args: Any, **kwargs: Any) -> None:
        owner = ship.owner
        super().__init__(owner, *args, **kwargs)
        self.ship = ship
        offer(self.fields["stops"], owner.campaign.ports.values_list("pk", "name"))
        self.fields["stops"].widget.home = ship.port_id
        room = ship.type.traits["capacity"] - ship.cargo
        self.initial["cargo"] = max(min(room, owner.purse), 0)
        self.fields["cargo"].help_text = f"She has room for {owner.campaign.coins(max(room, 0))}."

    @property
    def stops_so_far(self) -> list[int]:
        self.is_valid()
        return list(self.cleaned_data.get("stops", [])) if self.is_bound else []

    @property
    def proposal(self) -> Proposal:
        given = {name: self.cleaned_data[name] for name in Orders.model_fields}
        body = Orders(**{name: value for name, value in given.items() if value is not None})
        return Proposal(self.owner, [self.ship], body)


def as_typed(orders: StoredOrders, ship: Ship) -> QueryDict:
    """Stored orders, as the answers that would give them again today, buying what now fits."""
    typed = QueryDict(mutable=True)
    typed.update({"written_on": str(ship.owner.today), "replacing": orders.stamp})
    room = ship.type.traits["capacity"] - ship.cargo
    body = orders.body | {"cargo": min(orders.body["cargo"], room)}
    for name, value in body.items():
        if isinstance(value, list):
            typed.setlist(name, [str(each) for each in value])
        elif value is True:
            typed[name] = "on"
        elif value or name == "cargo":
            typed[name] = f"{value:,}" if isinstance(value, int) else value
    return typed
