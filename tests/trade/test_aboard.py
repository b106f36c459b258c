"""D13."""

import pytest
from django.core.exceptions import ValidationError

from campaign.site.audit import audit
from tests.factories import CharacterFactory, ShipFactory
from tests.play import (
    HOME_ON_DAY_21,
    HOME_ON_DAY_42,
    LOST_ON_DAY_7,
    advance,
    fresh,
    sail,
    send,
    url,
    words,
)
from trade.moving import drop_plan, set_own_date


def heard(character):
    return [(report.day, report.kind) for report in character.reports.reverse()]


@pytest.fixture
def rule(campaign, as_gm):
    def post(orders, **typed):
        answers = {"nonce": "1", "revision": fresh(campaign).revision, "outcome": "sails on"}
        return as_gm.post(url("venture", campaign, orders), answers | typed)

    return post


def test_an_owner_aboard_learns_each_event_on_its_day_and_is_landed(
    campaign, merchant, ship, as_player
):
    send(merchant, ship)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=8)
    assert "aboard Gull, in Saltmarch" in words(as_player.get(merchant.get_absolute_url()))

    advance(campaign, weeks=3)
    assert heard(merchant) == [(0, "log"), (7, "log"), (14, "log"), (21, "return")]
    assert "412, in Barduk" in words(as_player.get(merchant.get_absolute_url()))


def test_a_wreck_is_known_at_once_leaves_him_away_and_tells_the_gm(campaign, merchant, ship, as_gm):
    send(merchant, ship)
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=1)
    page = words(as_gm.get(campaign.get_absolute_url()))
    assert "Maren was aboard a ship that was lost" in page

    advance(campaign, weeks=8)
    assert heard(merchant) == [(0, "log"), (7, "loss")]
    assert audit()["faults"] == []


def test_a_passenger_knows_of_the_wreck_before_the_owner(campaign, merchant, ship):
    passenger = CharacterFactory(campaign=campaign)
    send(passenger, ship)
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=1)
    assert (passenger.reports.first().headline, heard(merchant)) == ("Gull is lost", [])


def test_word_of_another_ship_reaches_him_only_in_a_port_of_call(campaign, merchant, ship):
    send(merchant, ship)
    sail(ship, ["Isenvik", "Skarn"], {"arrival": [1, 1, 1], "delay": [1, 1]})
    sail(ShipFactory(owner=merchant), dice={"arrival": [95], "news": [2]})  # word on day 35
    advance(campaign, weeks=7)
    assert merchant.reports.get(kind="loss").day == 42


def test_he_who_is_taken_off_hears_no_more(campaign, merchant, ship):
    send(merchant, ship)
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, "Saltmarch", first_day=10)
    advance(campaign, weeks=5)
    assert heard(merchant) == [(0, "log"), (7, "log")]


def test_nobody_boards_a_wreck_or_lags_while_aboard(campaign, gm, merchant, ship):
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=1)
    with pytest.raises(ValidationError, match="Gull is lost"):
        send(merchant, ship)
    send(merchant, ShipFactory(owner=merchant))
    with pytest.raises(ValidationError, match="is aboard a ship"):
        set_own_date([merchant], gm, 7)


def test_the_gm_sets_a_roll_and_the_player_cannot_tell(campaign, merchant, ship, rule):
    orders = sail(ship, dice={"delay": [1]})
    advance(campaign, days=1)
    assert "A d100 shows from 1 to 100" in words(rule(orders, value="101"))
    for value in "88", "1":
        rule(orders, value=value)
        advance(campaign, weeks=2)

    report = merchant.reports.get()
    assert report.proceeds == 13_750
    assert "natural" not in str(report.log)
    assert "natural" in str(orders.venture.pages.values_list("rolls"))


def test_the_gm_changes_chest_cargo_and_time_once_for_a_double_click(
    campaign, merchant, ship, rule
):
    orders = sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    for _ in range(2):
        rule(orders, text="Pirates took half.", cargo="5,000", money="-100", delay="3")
    advance(campaign, weeks=4)

    report = merchant.reports.get()
    assert (report.day, report.proceeds) == (24, 5_750 - 288 - 500 - 100)
    assert report.log[1]["text"] == "Pirates took half."
    assert audit()["faults"] == []


@pytest.mark.parametrize(
    ("outcome", "kind", "purse"), [("returned", "return", 95_425), ("lost", "loss", 85_000)]
)
def test_the_gm_ends_a_voyage(campaign, merchant, ship, rule, outcome, kind, purse):
    send(merchant, ship)
    orders = sail(ship, dice=HOME_ON_DAY_42)
    advance(campaign, days=10)

    rule(orders, text="A kraken.", outcome=outcome)

    assert (heard(merchant)[-1], fresh(merchant).purse) == ((10, kind), purse)
    assert "This voyage has ended" in words(rule(orders, text="Again."))
    assert audit()["faults"] == []


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"cargo": "10,001"}, "carries at most 10,000"),
        ({"delay": "2", "outcome": "lost"}, "cannot also lose days"),
    ],
)
def test_a_ruling_that_cannot_be_is_refused_and_kept(campaign, ship, rule, typed, why):
    orders = sail(ship)
    advance(campaign, days=1)
    response = rule(orders, text="Salvage", **typed)
    assert why in words(response)
    assert 'value="Salvage"' in response.text
    assert orders.venture.pages.count() == 1


def test_boarding_drops_an_old_plan_to_go_home(campaign, merchant, ship):
    send(merchant, None, home_on=10)
    send(merchant, ship)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    assert len(heard(merchant)) == 4


def test_a_landing_in_his_own_future_cannot_be_dropped(campaign, gm, merchant, ship):
    send(merchant, ship)
    sail(ship, ["Isenvik"], HOME_ON_DAY_21)
    advance(campaign, days=8)
    send(merchant, None)
    set_own_date([merchant], gm, 3)

    drop_plan(merchant, gm, 8)
    advance(campaign, weeks=12)

    assert heard(merchant) == [(0, "log")]
