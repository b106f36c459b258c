"""No spoilers: worlds that differ only in hidden dice look the same until he is told."""

import pytest
from django.db import connection

from campaign.models import Campaign
from tests.factories import CharacterFactory
from tests.play import (
    HOME_ON_DAY_21,
    HOME_ON_DAY_42,
    LOST_ON_DAY_7,
    advance,
    answers,
    client_of,
    fresh,
    load_dice,
    rolled_back,
    sail,
    send,
    url,
)
from tests.site.two_worlds import (
    TRUTH,
    Stage,
    Watcher,
    compare,
    fixed_clock_and_tokens,
    refuse_truth,
)
from trade.moving import set_own_date
from trade.partners import accept_stake, propose
from trade.survey import Survey
from trade.undoing import undo

WORLDS = {"early": HOME_ON_DAY_21, "late": HOME_ON_DAY_42, "sunk": LOST_ON_DAY_7}


class Coast(Stage):
    def give_orders(self):
        return sail(self.ship)

    def load_dice(self, dice):
        load_dice(self.orders, dice)

    def forms(self):
        ship, spare = self.ship, self.spare
        return [
            ("post", url("give_orders", ship), answers(ship)),
            (
                "post",
                url("give_orders", ship),
                answers(ship, cargo="10001"),
                {"HX-Request": "true"},
            ),
            ("post", url("give_orders", spare), answers(spare, stops=["Skarn"], preview="")),
            ("post", url("give_orders", spare), answers(spare, written_on=0)),
        ]


@pytest.fixture
def stage(campaign, merchant, ship, mail_on):
    with fixed_clock_and_tokens():
        yield Coast(campaign, merchant, ship)


def test_an_owner_at_home_day_by_day(stage):
    worlds = [stage.play(name, dice, 1) for name, dice in WORLDS.items()]
    assert [len(days) for days in worlds] == [21, 42, 28]
    compare(worlds)


def test_an_owner_who_is_away_until_she_is_overdue(stage, merchant):
    send(merchant, None, home_on=stage.campaign.day + 56)
    worlds = [stage.play(name, dice, 7) for name, dice in WORLDS.items()]
    assert [len(days) for days in worlds] == [8, 8, 8]
    compare(worlds)


def test_an_owner_whose_date_lags(stage, merchant, gm):
    start = fresh(merchant).today
    set_own_date([merchant], gm, start)

    def creep(day):
        set_own_date([merchant], gm, start + day // 2)

    worlds = [stage.play(name, dice, 14, creep) for name, dice in WORLDS.items()]
    assert [len(days) for days in worlds] == [3, 6, 4]
    compare(worlds)


@pytest.mark.parametrize("has_accepted", [True, False])
@fixed_clock_and_tokens()
def test_an_undo_tells_an_absent_partner_nothing(campaign, gm, merchant, ship, has_accepted):
    orders, partner = sail(ship), CharacterFactory(campaign=campaign)
    propose(orders, gm, partner, 10)
    offer = partner.stake_offers.get()
    if has_accepted:
        accept_stake(offer, orders.version)
        send(partner, None)
    asking = [("get", url("orders", orders)), ("get", url("character", partner))]
    asking += [("post", url("answer_offer", offer), {"accept": f"{orders.version}/10"})]
    watcher, locks, sights = Watcher(partner, lambda: asking), set(), set()
    for dice in WORLDS.values():
        with rolled_back():
            load_dice(orders, dice)
            advance(campaign, days=28)
            client_of(merchant.player).get(merchant.get_absolute_url())
            undo(campaign, gm, campaign.revision)
            locks.add(fresh(orders).is_locked)
            sights.add(repr(watcher.look()))
    assert len(locks) > len(sights) == 1


@fixed_clock_and_tokens()
def test_the_odds_do_not_betray_the_ice(campaign, merchant, ship):
    advance(campaign, days=275)
    asking = [
        ("post", url("give_orders", ship), answers(ship, stops=["Skarn", "Isenvik"], preview=""))
    ]
    watcher, truths, sights = Watcher(merchant, lambda: asking), set(), set()
    for secret in range(8):
        Campaign.objects.update(secret=f"{secret:02x}")
        truths.add(frozenset(Survey(fresh(campaign)).shut))
        sights.add(repr(watcher.look()))
    assert len(truths) > len(sights) == 1


def test_the_guard_stops_a_page_that_reads_truth(campaign, as_gm):
    assert len(TRUTH) == 9
    with (
        connection.execute_wrapper(refuse_truth),
        pytest.raises(AssertionError, match="read Truth"),
    ):
        as_gm.get(campaign.get_absolute_url())
