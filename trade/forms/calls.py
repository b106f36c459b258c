"""What an owner aboard chooses in one port."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import WholeField, offer
from trade.forms.mercator import sizes
from trade.models import Call
from trade.rules.mercator.quay import Choice, Quay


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
    size = forms.ChoiceField(label="Consignments to seek there")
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
        fields, offers, terms = self.fields, quay.offers, quay.terms
        offer(fields["size"], sizes(terms))
        offer(fields["next_port"], [(port, port) for port in [0, *quay.neighbours]])
        offer(
            fields["consignments"],
            enumerate(
                f"{tons} tons, paying {tons * terms.freight_a_ton:,}"
                for tons in offers.consignments
            ),
        )
        offer(
            fields["buy"],
            enumerate(
                f"{each}: {each.cost:,}, or {each.percent}% of base" for each in offers.wares
            ),
        )
        offer(
            fields["sell"],
            enumerate(
                f"{each}, bought for {each.cost:,}: about {quay.mean_sale(each, 0):,.0f} here"
                for each in quay.hold
            ),
        )
        brokers = [
            (n, f"+{n} to the roll, for {n * terms.broker_percent}%")
            for n in range(1, quay.best_broker + 1)
        ]
        offer(fields["broker"], [(0, "None"), *brokers])
        helps = {
            "deck": f"{offers.deck} waiting, at {terms.deck_fare}; "
            f"she has {quay.traits['deck_places']} places.",
            "cabin": f"{offers.cabin} waiting, at {terms.cabin_fare}; "
            f"cabins: {quay.traits['cabins']}.",
            "repair": f"She has {quay.strength} of {quay.traits['strength']}. "
            "Each point takes a week.",
        }
        for name, text in helps.items():
            fields[name].help_text = text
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
        nobody = {"deck": 0, "cabin": 0} if ending else {}  # they are filled in for him
        return Choice.model_validate({"next_port": None if ending else 0} | given | lists | nobody)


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
