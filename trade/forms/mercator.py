"""Mercator's orders for a whole voyage."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.base import OnceForm
from campaign.forms.fields import WholeField, offer
from campaign.ids import random_id
from campaign.ledger import MOST_COINS
from campaign.models import Character
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.forms.orders import OrdersForm, StopsField
from trade.models import Orders as StoredOrders
from trade.orders import Proposal, Seen
from trade.rules.contract import World
from trade.rules.mercator.orders import Orders, route_of
from trade.rules.mercator.terms import Terms
from trade.worlds import rules_refusing


def sizes(terms: Terms) -> list[tuple[str, str]]:
    return [
        (size, f"{size.capitalize()}: {row.tons} tons" + ", for guild members" * (size == "large"))
        for size, row in terms.tons.items()
    ]


def _percent(label: str, help_text: str) -> WholeField:
    return WholeField(min_value=0, max_value=1_000, unit="%", label=label, help_text=help_text)


class VoyageForm(OnceForm, OrdersForm):
    way = forms.ChoiceField(
        choices=[
            ("ashore", "I stay ashore: a set voyage"),
            ("aboard", "I sail with her, and decide in each port"),
        ],
        widget=forms.RadioSelect,
        label="Where are you?",
    )
    stops = StopsField(
        "Choose here, or tap the chart. She calls at each port on the way, and ends at your home.",
        required=False,
    )
    size = forms.ChoiceField(label="Consignments to seek")
    capital = WholeField(
        min_value=0,
        max_value=MOST_COINS,
        required=False,
        label="Money for trade goods",
        help_text="Blank: none.",
    )
    buy_up_to = _percent("Buy at up to, %", "Of the base price.")
    sell_from = _percent("Sell from, %", "At the last port, all is sold.")

    def __init__(self, owner: Character, ship: Ship | None, world: World[Any], data: Any) -> None:
        super().__init__(owner, data)
        self.ships, self.world = [ship] if ship else [], world
        self.start = ship.port_id if ship else owner.home_id
        offer(self.fields["size"], sizes(world.terms))
        stops = self.fields["stops"]
        assert isinstance(stops, StopsField)
        stops.chart(world.chart, self.start, is_start_offered=True)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("way") == "ashore" and "stops" in given:
            with rules_refusing():
                given["route"] = route_of(
                    self.world, self.start, given["stops"], self.owner.home_id
                )

    @property
    def route(self) -> list[int]:
        self.is_valid()
        return list(self.cleaned_data.get("route", []))

    @property
    def proposal(self) -> Proposal:
        given = self.cleaned_data
        body = Orders(
            aboard=given["way"] == "aboard",
            stops=self.route,
            named=given["stops"],
            capital=given["capital"] or 0,
            **{name: given[name] for name in ("size", "buy_up_to", "sell_from")},
        )
        return Proposal(self.owner, self.ships, body, spot_of(self.owner).aboard)

    @property
    def seen(self) -> Seen:
        return super().seen._replace(once=self.once)


def as_typed(owner: Character, orders: StoredOrders | None, is_aboard: bool = False) -> QueryDict:
    """The answers that would give these orders again today, or those of a blank form."""
    body = Orders.model_validate(orders.body if orders else {"aboard": is_aboard})
    typed = QueryDict(mutable=True)
    typed.update({name: str(getattr(body, name)) for name in ("size", "buy_up_to", "sell_from")})
    typed.update({"written_on": str(owner.today), "nonce": str(random_id())})
    typed.update(
        {"way": "aboard" if body.aboard else "ashore", "replacing": orders.stamp if orders else ""}
    )
    typed["capital"] = f"{body.capital:,}" if body.capital else ""
    typed.setlist("stops", [str(stop) for stop in body.named])
    return typed
