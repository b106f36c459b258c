"""Mercator's orders: for a whole voyage, and for one port."""

from itertools import pairwise
from typing import Any, get_args

from django import forms
from django.http import QueryDict

from campaign.forms.base import OnceForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import WholeField, offer
from campaign.ids import random_id
from campaign.ledger import MOST_COINS
from campaign.models import Character
from campaign.whereabouts import spot_of
from ships.models import Ship
from trade.forms.orders import OrdersForm, stops_field
from trade.models import Call
from trade.models import Orders as StoredOrders
from trade.orders import Proposal, Seen
from trade.rules.contract import World
from trade.rules.mercator import goods
from trade.rules.mercator.orders import MOST_LEGS, Orders
from trade.rules.mercator.quay import Choice, Quay
from trade.rules.mercator.terms import CABIN_FARE, DECK_FARE, FREIGHT_A_TON, Size

SIZES = dict(
    zip(
        get_args(Size),
        ["Small: 1d tons", "Medium: 1d × 5 tons", "Large: 2d × 10 tons, for guild members"],
        strict=True,
    )
)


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
    stops = stops_field(
        "Choose here, or tap the chart. She calls at each port on the way, and ends at your home.",
        required=False,
    )
    size = forms.ChoiceField(choices=SIZES.items(), label="Consignments to seek")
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
        offer(self.fields["stops"], world.chart.names.items())

    def clean_stops(self) -> list[int]:
        stops: list[int] = self.cleaned_data["stops"]
        if (
            self.cleaned_data.get("way") == "ashore"
            and not 1 <= len(self._route(stops)) <= MOST_LEGS
        ):
            too_long = f"That is more than {MOST_LEGS} legs."
            raise forms.ValidationError(
                too_long if self._route(stops) else "Name a port to call at."
            )
        return stops

    def _route(self, stops: list[int]) -> list[int]:
        ends = pairwise([self.start, *stops, self.owner.home_id])
        return [port for leg in ends for port in self.world.chart.passage(*leg).ports[1:]]

    @property
    def route(self) -> list[int]:
        self.is_valid()
        given = self.cleaned_data
        return self._route(given.get("stops", [])) if given.get("way") == "ashore" else []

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


def _places(label: str) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple, label=label
    )


def _count(label: str) -> WholeField:
    return WholeField(min_value=0, max_value=1_000, required=False, label=label)


class CallForm(CampaignForm):
    next_port = forms.TypedChoiceField(
        coerce=int, error_messages={"required": "Name the next port, or end the voyage."}
    )
    size = forms.ChoiceField(choices=SIZES.items(), label="Consignments to seek there")
    consignments = _places("Consignments")
    deck = _count("Deck passengers")
    cabin = _count("Cabin passengers")
    letter = forms.BooleanField(required=False)
    buy = _places("Goods for sale")
    sell = _places("Sell from the hold")
    broker = forms.TypedChoiceField(coerce=int, required=False)
    repair = _count("Strength to repair")

    def __init__(self, call: Call, data: Any) -> None:
        super().__init__(call.orders.character.campaign, data)
        self.quay = quay = Quay.model_validate(call.shown)
        fields, offers = self.fields, quay.offers
        offer(fields["next_port"], [(port, port) for port in [0, *quay.neighbours]])
        offer(
            fields["consignments"],
            enumerate(
                f"{tons} tons, paying {tons * FREIGHT_A_TON:,}" for tons in offers.consignments
            ),
        )
        offer(
            fields["buy"],
            enumerate(
                f"{each.tons} tons of {each.goods}: {each.cost:,}, or {each.percent}% of base"
                for each in offers.wares
            ),
        )
        offer(
            fields["sell"],
            enumerate(
                f"{each.tons} tons of {each.goods}, bought for {each.cost:,}: "
                f"about {quay.mean_sale(each, 0):,.0f} here"
                for each in quay.hold
            ),
        )
        brokers = [
            (n, f"+{n} to the roll, for {n * goods.BROKER_PERCENT}%")
            for n in range(1, quay.best_broker + 1)
        ]
        offer(fields["broker"], [(0, "None"), *brokers])
        fields[
            "deck"
        ].help_text = (
            f"{offers.deck} waiting, at {DECK_FARE}; she has {quay.traits['deck_places']} places."
        )
        fields[
            "cabin"
        ].help_text = f"{offers.cabin} waiting, at {CABIN_FARE}; cabins: {quay.traits['cabins']}."
        fields[
            "repair"
        ].help_text = (
            f"She has {quay.strength} of {quay.traits['strength']}. Each point takes a week."
        )
        fee = f"for {offers.letter}" if offers.letter else "as a favour"
        fields["letter"].label = f"Let a hand carry a private letter, {fee}"

    @property
    def choice(self) -> Choice:
        return self.so_far.model_copy(update={"next_port": self.cleaned_data["next_port"] or None})

    @property
    def so_far(self) -> Choice:
        """The answers that can be read, so that the page can reckon before a port is named."""
        given = {name: value for name, value in self.cleaned_data.items() if value}
        lists = {
            name: sorted(set(value)) for name, value in given.items() if isinstance(value, list)
        }
        ending = self.cleaned_data.get("next_port") == 0
        return Choice.model_validate({"next_port": None if ending else 0} | given | lists)


def call_as_typed(call: Call) -> QueryDict:
    """His choice so far, or else every passenger that she has room for."""
    quay, typed = Quay.model_validate(call.shown), QueryDict(mutable=True)
    usual = {
        "size": quay.size,
        "deck": min(quay.offers.deck, quay.traits["deck_places"]),
        "cabin": min(quay.offers.cabin, quay.traits["cabins"]),
    }
    for name, value in (call.choice or usual).items():
        typed.setlist(
            name,
            [
                str(each or 0)
                for each in (value if isinstance(value, list) else [value])
                if each is not False
            ],
        )
    return typed
