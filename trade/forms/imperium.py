"""Loading a fleet, or hiring one."""

import re
from typing import Any, get_args

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaign.forms.base import OnceForm
from campaign.forms.fields import WholeField, offer
from campaign.ids import BITS, random_id
from campaign.ledger import MOST_COINS
from campaign.models import Character
from ships.models import Ship, ShipType, afloat, in_port, ship_types_of
from trade.forms.orders import OrdersForm
from trade.models import Orders as StoredOrders
from trade.orders import Proposal, Seen, ships_under_orders
from trade.rules.contract import World
from trade.rules.imperium.orders import (
    MOST_HIRED,
    MOST_SHIPS,
    Consignment,
    Load,
    Orders,
    most_carried,
)
from trade.rules.imperium.terms import GoodsName, Terms


def _load_field(label: str, coin: str) -> WholeField:
    return WholeField(min_value=0, max_value=MOST_COINS, required=False, label=label, unit=coin)


class FleetForm(OnceForm, OrdersForm):
    goods = forms.ChoiceField(
        choices=[(name, name.capitalize()) for name in get_args(GoodsName)],
        widget=forms.RadioSelect,
    )
    carrier = forms.ChoiceField(
        choices=[("own", "My own ships"), ("hired", "A hired carrier")],
        widget=forms.RadioSelect,
    )
    area = forms.TypedChoiceField(coerce=int, error_messages={"required": "Choose a destination."})

    def __init__(
        self, owner: Character, standing: StoredOrders | None, world: World[Terms], data: Any
    ) -> None:
        super().__init__(owner, data)
        campaign = owner.campaign
        self.terms = terms = world.terms
        offer(self.fields["area"], world.chart.names.items())
        holds = ", ".join(f"× {each.room} in {name}" for name, each in terms.goods.items())
        self.fields[
            "goods"
        ].help_text = f"A ship holds her price {holds}. Dearer goods draw pirates."
        self.fields[
            "carrier"
        ].help_text = (
            f"A carrier takes {terms.carrier_percent}% of the profit, and the risk to the hulls."
        )
        self.types = {each.pk: each for each in ship_types_of(campaign) if each.is_for_sale}
        # A ship that he loaded before she ceased to be free keeps her field, so that he is told.
        loaded = [key[5:] for key in self.data if re.fullmatch(r"load_\d{1,19}", key)]
        named = Q(pk__in=[pk for pk in loaded if int(pk) < 2**BITS])
        ships = owner.ships.filter(Q(status=Ship.Status.IN_PORT) | named).select_related("type")
        taken_ships = ships_under_orders(owner, but=standing)
        self.ships = [
            ship
            for ship in ships
            if (ship.status == Ship.Status.IN_PORT and ship.pk not in taken_ships)
            or self.data.get(f"load_{ship.pk}")
        ]
        for ship in self.ships:
            self.fields[f"load_{ship.pk}"] = _load_field(ship.name, campaign.coin)
        for row in range(MOST_HIRED):
            self.fields[f"hull_{row}"] = forms.TypedChoiceField(
                coerce=int,
                required=False,
                choices=[(pk, each.name) for pk, each in self.types.items()],
            )
            self.fields[f"hired_{row}"] = _load_field(f"Hired ship {row + 1}", campaign.coin)

    @property
    def own_rows(self) -> list[tuple[Ship, int, forms.BoundField]]:
        return [
            (ship, most_carried(self.terms, ship.type.price, "standard"), self[f"load_{ship.pk}"])
            for ship in self.ships
        ]

    @property
    def hired_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"hull_{row}"], self[f"hired_{row}"]) for row in range(MOST_HIRED)]

    def clean(self) -> None:
        """Only the chosen carrier's rows count; the others are hidden, and kept as typed."""
        is_own = self.cleaned_data.get("carrier") == "own"
        for name in list(self.errors):
            if name.startswith(("hull_", "hired_") if is_own else "load_"):
                del self.errors[name]
        if not is_own:
            for hull, load in self.hired_rows:
                if self.cleaned_data.get(load.name) and not self.cleaned_data.get(hull.name):
                    self.add_error(load.name, "Choose a type of ship for this load.")
        if len(self._loads) > MOST_SHIPS:
            self.add_error(None, f"A fleet has at most {MOST_SHIPS} ships.")
        elif not self._loads and self.errors.keys() <= {"area"}:
            self.add_error(None, "Load at least one ship.")

    @property
    def _loads(self) -> list[Load]:
        given = self.cleaned_data
        rows: list[tuple[int | None, int | None]]
        if given.get("carrier") == "own":
            rows = [(ship.pk, given.get(f"load_{ship.pk}")) for ship in self.ships]
        else:
            rows = [
                (given.get(f"hull_{row}"), given.get(f"hired_{row}")) for row in range(MOST_HIRED)
            ]
        return [Load(hull=hull, invest=invest) for hull, invest in rows if hull and invest]

    @property
    def consignment(self) -> Proposal | None:
        """The orders so far, if all that they lack is a destination."""
        if self.errors.keys() - {"area"}:
            return None
        given, loads = self.cleaned_data, self._loads
        loaded = {load.hull for load in loads}
        body = Consignment(goods=given["goods"], carrier=given["carrier"], ships=loads)
        return Proposal(self.owner, [ship for ship in self.ships if ship.pk in loaded], body)

    @property
    def sample(self) -> Proposal:
        """Something to compare areas by, before anything is loaded: one ship, full."""
        goods, kind = self.cleaned_data.get("goods", "standard"), next(iter(self.types.values()))
        own = self.ships[:1] if self.cleaned_data.get("carrier") == "own" else []
        hull, price = (own[0].pk, own[0].type.price) if own else (kind.pk, kind.price)
        load = Load(hull=hull, invest=most_carried(self.terms, price, goods))
        body = Consignment(goods=goods, carrier="own" if own else "hired", ships=[load])
        return Proposal(self.owner, own, body)

    @property
    def proposal(self) -> Proposal:
        loaded = self.consignment
        assert loaded is not None
        return loaded._replace(body=Orders(**dict(loaded.body), area=self.cleaned_data["area"]))

    @property
    def seen(self) -> Seen:
        return super().seen._replace(once=self.once)

    def filled(self, means: int) -> QueryDict:
        """The answers again, with each ship loaded as far as her room and his money go."""
        typed = QueryDict(mutable=True)
        typed.update(self.data)
        self.is_valid()
        if not self.cleaned_data.get("hull_0"):
            self.cleaned_data["hull_0"] = first = next(iter(self.types))
            typed["hull_0"] = str(first)
        given, goods = self.cleaned_data, self.cleaned_data.get("goods", "standard")
        rows: list[tuple[forms.BoundField, ShipType | None]]
        if given.get("carrier") == "own":
            rows = [(load, ship.type) for ship, _, load in self.own_rows[:MOST_SHIPS]]
        else:
            rows = [
                (load, self.types.get(given.get(hull.name, 0))) for hull, load in self.hired_rows
            ]
        for load, kind in rows:
            invest = max(min(most_carried(self.terms, kind.price, goods), means), 0) if kind else 0
            typed[load.name], means = f"{invest:,}" if invest else "", means - invest
        return typed


def as_typed(owner: Character, orders: StoredOrders | None) -> QueryDict:
    """The answers that would give these orders again today, or those of a blank form."""
    typed = QueryDict(mutable=True)
    typed.update({"written_on": str(owner.today), "nonce": str(random_id())})
    if orders is None:
        typed.update({"goods": "standard", "carrier": "own" if in_port(owner) else "hired"})
        return typed
    body = Orders.model_validate(orders.body)
    typed.update({"goods": body.goods, "carrier": body.carrier, "area": str(body.area)})
    typed["replacing"] = orders.stamp
    his = {ship.pk for ship in afloat(owner)}
    for row, load in enumerate(body.ships):
        if load.hull in his:
            typed[f"load_{load.hull}"] = f"{load.invest:,}"
        elif body.carrier == "hired":
            typed.update({f"hull_{row}": str(load.hull), f"hired_{row}": f"{load.invest:,}"})
    return typed
