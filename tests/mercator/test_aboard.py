"""An owner aboard decides in each port."""

import pytest
from django.core.exceptions import ValidationError

from benchmarks.stored import fingerprints
from tests.mercator.play import WRECKED, decide_in_port, dice, go_aboard, offers, this_call
from tests.play import advance, fresh, port, send, url, words
from trade.mercator.calls import choose, open_calls
from trade.rules.contract import Ruling
from trade.rules.mercator.quay import Choice
from trade.rulings import rule_on
from trade.undoing import take_back, undo

pytestmark = pytest.mark.usefixtures("any_offers")


@pytest.fixture
def call(campaign, merchant, ship):
    go_aboard(ship, dice() | offers(1, deck=7, cabin=2, tons=[100, 100, 60]), capital=5_000)
    advance(campaign, weeks=1)
    return this_call(merchant)


@pytest.fixture
def load(campaign, call, as_player):
    def post(headers=None, **typed):
        answers = {"next_port": port(campaign, "Puteoli").pk, "size": "medium"} | typed
        return as_player.post(call.get_absolute_url(), answers, headers=headers)

    return post


def test_reloading_never_rerolls_the_offers(call, as_player):
    first, second = (words(as_player.get(call.get_absolute_url())) for _ in range(2))
    assert "100 tons, paying 2,000" in first
    assert first == second


def test_the_page_shows_space_left_and_likely_takings(load):
    page = words(load({"HX-Request": "true"}, deck="5", cabin="1", consignments=[0, 2]))
    assert "90 tons left3,500 likely takings" in page


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"consignments": [0, 1, 2]}, "overloads her: 10 tons more than her 250 (rule M9)"),
        ({"cabin": "2"}, "A cabin passenger needs a cabin, and she has 1 (rule M8)"),
        ({"deck": "6"}, "deck places for 5 (rule M9)"),
        ({"size": "large"}, "only to members of a merchant guild (rule M9)"),
        ({"repair": "1"}, "lacks only 0"),
        ({"next_port": 0, "buy": [0]}, "name the next port (rule M1)"),
        ({"next_port": ""}, "Name the next port"),
        ({"buy": [9]}, "not one of the available choices"),
    ],
)
def test_a_bad_load_is_refused_with_the_rule_named_and_kept(call, load, typed, why):
    response = load(**{"deck": "03"} | typed)
    assert why in words(response)
    assert f'value="{typed.get("deck", "03")}"' in response.text
    assert fresh(call).choice is None


def test_he_buys_sails_sells_by_a_broker_and_ends_the_voyage_abroad(
    campaign, merchant, ship, load, as_player
):
    load(deck="5", consignments=[0], buy=[0])
    advance(campaign, weeks=1)
    assert "aboard Gull, in Puteoli" in words(as_player.get(merchant.get_absolute_url()))

    decide_in_port(merchant, None, broker=4)
    advance(campaign, days=1)

    report = merchant.reports.get(kind="return")
    assert [label for label, _ in report.log[-2]["money"]][1:3] == ["Broker", "Portaria"]
    assert {"Fares: 100", "Freight: 2,000"} <= set(report.log[-1]["lines"])
    assert (fresh(ship).port.name, report.day) == ("Puteoli", 14)


def test_with_no_orders_she_waits_and_costs_run_and_each_week_has_its_own_offers(
    campaign, merchant, call, load
):
    advance(campaign, weeks=4)
    assert "That week is over" in words(load())
    assert this_call(merchant).shown["offers"] != call.shown["offers"]
    decide_in_port(merchant, None)
    advance(campaign, days=1)
    assert merchant.reports.get(kind="return").profit == -(425 + 60)


def test_an_early_choice_still_waits_out_the_week_of_loading(campaign, merchant, ship):
    go_aboard(ship)
    advance(campaign, days=2)
    decide_in_port(merchant, "Puteoli")
    advance(campaign, days=11)
    assert merchant.stays.last().port is None
    advance(campaign, days=1)
    assert this_call(merchant).port.name == "Puteoli"


def test_m3_those_aboard_know_of_a_wreck_at_once(campaign, merchant, ship):
    go_aboard(ship, WRECKED | offers(1, tons=[30]))
    advance(campaign, weeks=1)
    decide_in_port(merchant, "Puteoli", consignments=[0])
    advance(campaign, weeks=1)
    assert merchant.reports.get(kind="loss").proceeds == -900


def test_he_must_be_aboard_and_his_orders_are_held_if_he_is_taken_off(
    campaign, merchant, ship, as_player, as_gm
):
    typed = as_player.get(url("plan_voyage", ship)).context["form"].data.dict() | {"way": "aboard"}
    assert "Ask the GM to put you aboard" in words(as_player.post(url("plan_voyage", ship), typed))
    as_player.post(url("ask_to_board", ship))
    assert "Maren asks to be put aboard Gull" in words(as_gm.get(campaign.get_absolute_url()))

    orders = go_aboard(ship)
    send(merchant, None)
    assert (fresh(merchant).request, fresh(orders).status) == ("", "held")


def test_one_who_has_left_her_cannot_choose(merchant, call):
    send(merchant, "Ostia")
    with pytest.raises(ValidationError, match="no longer aboard"):
        decide_in_port(merchant, None)


def test_a_tick_that_carries_out_a_choice_can_be_taken_back(campaign, merchant, call):
    decide_in_port(merchant, "Puteoli", buy=[0])
    before = fingerprints()
    take_back(advance(campaign, weeks=3))
    assert fingerprints() == before


def test_after_a_ruling_he_chooses_afresh(campaign, gm, merchant, call):
    decide_in_port(merchant, "Puteoli", buy=[0])
    rule_on(call.orders.venture, gm, Ruling("Robbed.", money=-5_000), campaign.revision)
    again = this_call(merchant)
    assert (again.choice, again.shown["chest"], again.shown["offers"]) == (
        None,
        0,
        call.shown["offers"],
    )


def test_a_ship_that_is_impounded_cannot_be_ordered_until_she_is_free(campaign, gm, merchant, call):
    rule_on(call.orders.venture, gm, Ruling("Impounded.", delay=30), campaign.revision)
    advance(campaign, days=30)
    assert not open_calls(fresh(merchant))
    advance(campaign, days=1)
    assert this_call(merchant).last_day == 44


def test_she_is_paid_off_when_a_week_opens_without_him(campaign, merchant, ship, call):
    decide_in_port(merchant, "Puteoli")
    send(merchant, "Ostia")
    advance(campaign, weeks=1)
    assert merchant.reports.get(kind="return").headline == "Gull: paid off at Ostia"


def test_a_debt_does_not_sink_with_her(campaign, gm, merchant, ship):
    orders = go_aboard(ship)
    advance(campaign, days=1)
    rule_on(
        orders.venture,
        gm,
        Ruling("Fined, and burnt.", money=-700, outcome="lost"),
        campaign.revision,
    )
    assert merchant.reports.get(kind="loss").proceeds == -700


@pytest.mark.parametrize("is_freed", [False, True])
def test_a_choice_that_was_seen_to_wreck_her_stands_until_the_gm_frees_it(
    campaign, gm, merchant, ship, as_gm, as_player, is_freed
):
    orders = go_aboard(ship, WRECKED)
    advance(campaign, days=1)
    decide_in_port(merchant, "Puteoli")
    advance(campaign, weeks=4)
    as_player.get(merchant.get_absolute_url())
    undo(campaign, gm, campaign.revision)

    assert "unless the GM frees" in words(as_player.get(url("call", this_call(merchant))))
    choose(call := this_call(merchant), gm, Choice(**call.choice))
    with pytest.raises(ValidationError, match="was seen"):
        decide_in_port(merchant, None)
    free = url("free_orders", campaign, orders)
    assert free in as_gm.get(url("dashboard", campaign)).text
    if is_freed:
        as_gm.post(free)
        decide_in_port(merchant, None)
    advance(campaign, weeks=4)
    assert fresh(ship).status == ("port" if is_freed else "lost")


def test_an_undo_does_not_lock_the_choice_in_the_next_port(campaign, gm, merchant, ship, as_player):
    go_aboard(ship)
    advance(campaign, days=1)
    decide_in_port(merchant, "Puteoli")
    advance(campaign, weeks=2)
    as_player.get(merchant.get_absolute_url())
    undo(campaign, gm, campaign.revision)
    advance(campaign, weeks=2)

    decide_in_port(merchant, "Ostia")
    decide_in_port(merchant, None)
    assert this_call(merchant).choice["next_port"] is None
