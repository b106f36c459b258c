"""Neither upkeep, nor the yard's offers, nor the order form may betray a loss."""

import pytest

from tests.factories import ShipFactory
from tests.imperium.play import ALL_LOST, ALL_SAFE, FIRST_SINKS, answers, change, load_dice, venture
from tests.play import fresh, send, url
from tests.site.two_worlds import Stage, compare, fixed_clock_and_tokens
from trade.moving import set_own_date

WORLDS = {"safe": ALL_SAFE, "one sunk": FIRST_SINKS, "all sunk": ALL_LOST}


class Rome(Stage):
    def give_orders(self):
        return venture(self.merchant, [self.ship, ShipFactory(owner=self.merchant)])

    def load_dice(self, dice):
        load_dice(self.orders, dice)

    def forms(self):
        merchant, form = self.merchant, url("send_fleet", self.merchant)
        return [
            ("post", form, answers(merchant, [self.ship])),
            ("post", form, answers(merchant, [self.spare], preview="fill")),
            ("post", form, answers(merchant, [self.spare], goods="bulk"), {"HX-Request": "true"}),
            ("get", f"{form}?like={self.orders.pk}"),
            *(
                ("post", url("sell_ship", ship), {"price": 1_000})
                for ship in (self.ship, self.spare)
            ),
        ]


@pytest.fixture
def stage(campaign, merchant, ship, mail_on):
    with fixed_clock_and_tokens():
        yield Rome(campaign, merchant, ship)


def test_an_owner_who_is_away_for_months(stage, merchant):
    send(merchant, None, home_on=stage.campaign.day + 99)
    worlds = [stage.play(name, dice, 11) for name, dice in WORLDS.items()]
    assert [len(days) for days in worlds] == [9, 9, 9]
    compare(worlds)


def test_an_owner_whose_date_lags_while_the_world_changes(stage, campaign, merchant, gm):
    start = fresh(merchant).today
    set_own_date([merchant], gm, start)

    def creep(day):
        set_own_date([merchant], gm, start + day // 3)
        change(campaign, Africa={"legions": day // 20})

    worlds = [stage.play(name, dice, 24, creep) for name, dice in WORLDS.items()]
    assert [len(days) for days in worlds] == [4, 4, 4]
    compare(worlds)
