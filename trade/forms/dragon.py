"""Sea Trade's sailing orders."""

from itertools import pairwise, zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.fields import FractionField, WholeField, read_port
from campaign.ledger import MOST_COINS
from ships.models import Ship
from trade.forms.orders import OrdersForm, StopsField
from trade.models import Orders as StoredOrders
from trade.orders import Proposal
from trade.rules.contract import World
from trade.rules.dragon.orders import LEAST_MARGIN, MOST_MARGIN, MOST_STOPS, MOST_WEEKS, Orders
from trade.rules.dragon.terms import Terms, as_travelled


class SailingForm(OrdersForm):
    stops = StopsField("In order. Choose here, or tap the chart. After the last she comes home.")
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
        help_text="After tax and fee. Blank: sell at any price.",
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

    def __init__(self, ship: Ship, world: World[Terms], data: Any) -> None:
        owner = ship.owner
        super().__init__(owner, data)
        self.ship, self.chart = ship, as_travelled(world, ship.type.travels).chart
        stops = self.fields["stops"]
        assert isinstance(stops, StopsField)
        stops.chart(self.chart, ship.port_id, is_start_offered=False)
        self.typed_via: list[str] = data.getlist("via")[: MOST_STOPS + 1] if data else []
        if any(self.typed_via) or self.chart.has_choices:
            stops.widget.via = self.typed_via
            stops.help_text += " She takes the quickest way, unless you name a port to pass."
        room = ship.type.traits["capacity"] - ship.cargo
        self.initial["cargo"] = max(min(room, owner.purse), 0)
        self.fields["cargo"].help_text = f"She has room for {owner.campaign.coins(max(room, 0))}."

    def clean_stops(self) -> list[int]:
        """A port to go by way of belongs to the stop beside it, and the last to the way home."""
        typed = self.typed_via + [""] * (MOST_STOPS + 1)
        legs = [via for stop, via in zip(self["stops"].data, typed, strict=False) if stop]
        via = [
            read_port(each, self.chart.names) if each.strip() else None
            for each in [*legs, typed[MOST_STOPS]]
        ]
        self.cleaned_data["via"] = via if any(via) else []
        return list(self.cleaned_data["stops"])

    @property
    def legs_so_far(self) -> list[list[int]]:
        """The ports along each leg that has a way."""
        self.is_valid()
        given, chart, home = getattr(self, "cleaned_data", {}), self.chart, self.ship.port_id
        calls = [home, *given["stops"], home] if given.get("stops") else []
        return [
            chart.passage(port, goal, via).ports
            for (port, goal), via in zip_longest(
                pairwise(calls), given.get("via", []) if calls else []
            )
            if chart.joins(port, goal, via)
        ]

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
    body = orders.body | {"cargo": max(min(orders.body["cargo"], room), 0)}
    if via := body.get("via"):
        body["via"] = via[:-1] + [None] * (MOST_STOPS + 1 - len(via)) + via[-1:]
    for name, value in body.items():
        if isinstance(value, list):
            typed.setlist(name, [str(each or "") for each in value])
        elif value is True:
            typed[name] = "on"
        elif value or name == "cargo":
            typed[name] = f"{value:,}" if isinstance(value, int) else value
    return typed
