from unittest.mock import patch

import pytest

from benchmarks.stored import fingerprints
from campaign import bulk
from tests.factories import ShipFactory
from tests.play import (
    HOME_ON_DAY_21,
    LOST_ON_DAY_7,
    advance,
    answers,
    fresh,
    port,
    sail,
    send,
    url,
    words,
)
from trade.closures import close_port
from trade.founding import change_settings
from trade.moving import set_own_date
from trade.undoing import take_back


@pytest.fixture
def tick(campaign, as_gm):
    def post(**asked):
        asked = {"revision": fresh(campaign).revision} | asked
        return as_gm.post(campaign.get_absolute_url(), asked, follow=True)

    return post


@pytest.mark.parametrize(
    ("asked", "day"),
    [
        ({"span": "week"}, 7),
        ({"span": "chosen", "count": "3", "unit": 1}, 3),
        ({"span": "chosen", "count": " 10 ", "unit": 7}, 70),
    ],
)
def test_the_gm_advances_the_clock(campaign, tick, asked, day):
    tick(**asked)
    assert fresh(campaign).day == day


@pytest.mark.parametrize(
    ("count", "why"),
    [("", "Say how many"), ("0", "least is 1"), ("521", "to 520 weeks"), ("x", "whole")],
)
def test_a_bad_length_is_refused_and_kept(campaign, tick, count, why):
    response = tick(span="chosen", count=count, unit=7)
    assert why in words(response)
    assert f'value="{count}"' in response.text
    assert fresh(campaign).day == 0


def test_a_double_click_makes_one_tick_and_still_shows_what_happened(campaign, ship, tick):
    sail(ship, dice=LOST_ON_DAY_7)
    tick(span="week", revision=0)
    page = words(tick(span="week", revision=0))
    assert fresh(campaign).day == 7
    assert "not moved again" in page
    assert "She was lost before she made Saltmarch" in page


def test_until_the_next_news_passes_hidden_events_and_stops_on_a_whole_week(
    campaign, merchant, ship, tick
):
    sail(ship, dice=LOST_ON_DAY_7)
    send(merchant, None, home_on=30)
    assert "Gull is lost" in words(tick(span="news"))
    assert fresh(campaign).day == 35


def test_with_no_news_to_come_the_clock_stays(campaign, merchant, ship, tick):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None)
    response = tick(span="news")
    assert "the clock has not moved. It cannot find Maren" in words(response)
    assert 'name="revision" value="0"' in response.text
    assert (fresh(campaign).day, campaign.ventures.count()) == (0, 0)


def test_a_tick_that_fails_half_way_leaves_nothing(campaign, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    before = fingerprints()
    with (
        patch.object(bulk, "update", side_effect=OSError("disk full")),
        pytest.raises(OSError, match="full"),
    ):
        advance(campaign, weeks=3)
    assert fingerprints() == before


def test_a_tick_keeps_all_that_is_needed_to_take_it_back(campaign, merchant, ship):
    other = ShipFactory(owner=merchant)
    send(merchant, ship)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=8)
    sail(other, dice=LOST_ON_DAY_7)
    before = fingerprints()

    tick = advance(campaign, weeks=8)
    assert fingerprints() != before
    take_back(tick)

    assert fingerprints() == before


def test_the_dashboard_shows_each_ships_true_place(campaign, merchant, ship, as_gm):
    ShipFactory(owner=merchant, name="Idle")
    sail(ship, ["Ombara"], {"arrival": [1]})
    advance(campaign, weeks=2)

    response = as_gm.get(campaign.get_absolute_url())

    heights = {mark.names[0]: mark.y for mark in response.context["drawing"].marks}
    assert heights["Idle"] == pytest.approx(port(campaign, "Barduk").y, abs=8)
    assert heights["Gull"] == pytest.approx(port(campaign, "Tal Qesh").y, abs=8)
    assert "From Barduk for Ombara; next due on 22 Thaw 412" in words(response)


def test_a_voyage_keeps_the_table_and_the_map_that_it_sailed_under(campaign, gm, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    change_settings(campaign, gm, preset="fair-winds")
    campaign.routes.update(days=30)
    advance(campaign, days=20)
    assert merchant.reports.get().proceeds == 10_425


def test_d12_closures_are_read_live(campaign, merchant, ship, as_gm):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=15)
    closing = {"port": merchant.home_id, "first_day": "16 Thaw", "last_day": "30 Blossom"}
    as_gm.post(url("closures", campaign), closing)
    advance(campaign, days=15)
    assert not merchant.reports.exists()
    assert "Waiting for Barduk to open" in words(as_gm.get(campaign.get_absolute_url()))

    as_gm.post(url("lift_closure", campaign.closures.get()))
    advance(campaign, weeks=1)
    assert merchant.reports.get().day == 31


def test_d12_a_closure_is_in_the_odds_only_of_those_who_have_heard(
    campaign, gm, merchant, ship, as_player
):
    def page():
        return words(as_player.post(url("give_orders", ship), answers(ship, preview="")))

    set_own_date([merchant], gm, 0)
    advance(campaign, days=1)
    before = page()
    close_port(campaign, gm, port(campaign, "Saltmarch"), 1, 100)
    assert page() == before

    set_own_date([merchant], gm, None)
    assert "Home on 16 Thaw 412" in page()
