"""Random games of Mercator, with an owner aboard, one ashore, and a GM who is asked everything."""

from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.models import Campaign
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ShipFactory
from tests.mercator.play import crewed, go_aboard, set_voyage
from tests.play import fresh, gm_of, rolled_back, send
from tests.trade.test_properties import all_that_happened
from trade.clock import advance_clock
from trade.house_rules import change_terms
from trade.mercator.calls import choose, open_calls
from trade.rules.contract import Ruling
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.quay import Quay, captains_choice
from trade.rules.mercator.terms import HANDLED
from trade.rulings import decide, rule_on

RULINGS = st.builds(
    Ruling,
    text=st.just("So it fell out."),
    money=st.integers(-500, 500),
    delay=st.integers(0, 12),
    tons_lost=st.integers(0, 60),
    damage=st.integers(0, 2),
    divert=st.none(),
)
DEEDS = st.one_of(
    st.tuples(st.just("tick"), st.integers(1, 16), st.booleans()),
    st.tuples(st.just("load"), st.integers(0, 9), st.booleans()),
    st.tuples(st.just("decide"), st.none() | RULINGS),
    st.tuples(
        st.just("rule"), RULINGS, st.sampled_from(["sails on", "sails on", "returned", "lost"])
    ),
    st.tuples(st.just("land"), st.sampled_from([None, "Ostia"])),
)


class Game:
    def __init__(self, campaign, merchant, ship):
        self.campaign, self.gm, self.merchant = campaign, gm_of(campaign), merchant
        change_terms(campaign, self.gm, **dict.fromkeys(HANDLED, "ask the GM"))
        go_aboard(ship, {}, capital=3_000)
        other = crewed(ShipFactory(owner=CharacterFactory(campaign=campaign)), mercator=1)
        set_voyage(other, ["Puteoli", "Syracusae", "Carthago", "Ostia"], {}, capital=2_000)

    def play(self, secret, deeds):
        Campaign.objects.update(secret=secret.hex())
        for name, *args in [("tick", 7, False), ("load", 0, True), *deeds]:
            with suppress(ValidationError):
                getattr(self, name)(*args)

    def tick(self, days, house_rule):
        advance_clock(self.campaign, self.gm, days, fresh(self.campaign).revision, house_rule)

    def load(self, way, sells):
        for call in open_calls(fresh(self.merchant)):
            quay, eager = (
                Quay.model_validate(call.shown),
                Orders(aboard=True, capital=9_000, buy_up_to=400),
            )
            choice = captains_choice(
                quay, quay.offers, eager, quay.neighbours[way % len(quay.neighbours)], True
            )
            choose(
                call,
                self.gm,
                choice.model_copy(update={"sell": list(range(len(quay.hold) * sells))}),
            )

    def decide(self, ruling):
        for encounter in fresh(self.campaign).encounters.filter(is_decided=False):
            decide(encounter, self.gm, ruling)

    def rule(self, ruling, outcome):
        campaign = fresh(self.campaign)
        for venture in campaign.ventures.filter(orders__character=self.merchant):
            rule_on(venture, self.gm, ruling._replace(outcome=outcome), campaign.revision)

    def land(self, place):
        send(self.merchant, place)


@pytest.fixture
def game(campaign, merchant, ship):
    return Game(campaign, merchant, ship)


@settings(max_examples=30)
@given(st.binary(min_size=8, max_size=8), st.lists(DEEDS, min_size=3, max_size=14))
def test_the_books_balance_and_the_cut_of_time_changes_nothing(game, secret, deeds):
    with rolled_back():
        game.play(secret, deeds)
        assert audit()["faults"] == []
        game.decide(None)
        with rolled_back():
            game.tick(30, house_rule=True)
            at_once = all_that_happened()
        for days in 1, 6, 2, 14, 7:
            game.tick(days, house_rule=True)
        assert all_that_happened() == at_once
        assert audit()["faults"] == []
