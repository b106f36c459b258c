"""A held ship looks like any other, to her owner and to his partner."""

import pytest

from tests.factories import CharacterFactory
from tests.imperium.play import load_dice
from tests.mercator.play import WRECKED, dice, set_voyage
from tests.play import fresh, gm_of, port, send, url
from tests.site.two_worlds import Stage, compare, fixed_clock_and_tokens
from trade.partners import accept_stake, propose
from trade.rules.contract import Ruling
from trade.rulings import decide

WORLDS = {"fair": dice(), "held": dice(encounter=[3]), "wrecked": WRECKED}


class Ostia(Stage):
    def give_orders(self):
        return set_voyage(self.ship, ["Puteoli", "Syracusae", "Puteoli", "Ostia"], rolls={})

    def give_fellow(self):
        """A partner, who then goes away for good."""
        partner = CharacterFactory(campaign=self.campaign)
        propose(self.orders, gm_of(self.campaign), partner, 50)
        accept_stake(partner.stake_offers.get(), self.orders.version)
        send(partner, None)
        return partner

    def load_dice(self, rolls):
        load_dice(self.orders, rolls)

    def forms(self):
        stop = port(self.campaign, "Puteoli").pk
        typed = {
            "written_on": fresh(self.merchant).today,
            "nonce": 1,
            "way": "ashore",
            "stops": stop,
        }
        typed |= {"size": "small", "buy_up_to": 90, "sell_from": 110}
        return [
            ("post", url("plan_voyage", self.ship), typed),
            ("post", url("sell_ship", self.ship), {"price": 12_000}),
            (
                "post",
                url("orders", self.orders),
                {"partner": self.fellow.character.pk, "amount": 5},
            ),
        ]


@pytest.fixture
def stage(campaign, merchant, ship, mail_on):
    with fixed_clock_and_tokens():
        stage = Ostia(campaign, merchant, ship)
        pages = stage.fellow.requests
        stage.fellow.requests = lambda: [*pages(), ("get", url("orders", stage.orders))]
        yield stage


def test_held_wrecked_and_fair_look_alike_to_owner_and_partner(stage, campaign, gm):
    start = fresh(campaign).day

    def decide_late(day):
        for encounter in campaign.encounters.filter(
            is_decided=False, hold__deadline__lte=start + day + 7
        ):
            decide(encounter, gm, Ruling("Ransomed.", money=-10, delay=7))

    worlds = [stage.play(name, rolls, 7, decide_late) for name, rolls in WORLDS.items()]
    assert [len(days) for days in worlds] == [8, 9, 7]
    assert [bool(day.truth[0]["held"]) for day in worlds[1][:4]] == [False, True, True, False]
    compare(worlds)
