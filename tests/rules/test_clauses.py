import pytest

from tests.rules.coast import money, setting, story, voyage
from trade.rehearsal.script import ScriptError
from trade.rules.contract import RuleError
from trade.rules.dragon.system import SEA_TRADE
from trade.rules.harbours import Harbours


def refusal(**orders):
    with pytest.raises(RuleError) as error:
        SEA_TRADE.check(*setting(**orders))
    return error.value.field, str(error.value)


@pytest.mark.parametrize(("ship", "most"), [("small", 10_000), ("large", 50_000)])
def test_d1_a_ship_carries_her_capacity_and_no_more(ship, most):
    assert SEA_TRADE.check(*setting(ship=ship, cargo=most)) == most
    assert refusal(ship=ship, cargo=most + 1) == (
        "cargo",
        f"The {ship} merchant carries at most {most:,} in cargo.",
    )


def test_d1_kept_cargo_takes_up_room_and_is_not_paid_for_again():
    assert SEA_TRADE.check(*setting(kept=4_000, cargo=0)) == 0
    assert "has 4,000 aboard already" in refusal(kept=4_000, cargo=6_001)[1]
    assert "is empty" in refusal(cargo=0)[1]


def test_d2_neighbours_are_a_week_apart():
    assert [entry["day"] for entry in voyage(stops=[9], arrival=[1, 1]).log] == [0, 56, 63, 119]


def test_d3_a_stop_must_be_on_the_chart():
    with pytest.raises(ScriptError, match="no port 10"):
        refusal(stops=[10])


@pytest.mark.parametrize(("stops", "why"), [([2, 1, 3], "home port"), ([2, 2], "twice in a row")])
def test_d3_stops_must_be_other_ports(stops, why):
    field, message = refusal(stops=stops)
    assert field == "stops"
    assert why in message


def test_d4_an_empty_ship_need_not_roll():
    assert voyage(arrival=[50, 99]).ending["port"] is None
    assert voyage(arrival=[50, 99], terms={"empty_ships_roll": False}).cash == 9_950


def test_d5_the_tax_is_taken_on_the_rounded_sale_and_halves_go_up():
    assert money(voyage(cargo=10, arrival=[11, 1]))[:2] == [("Sale at 95%", 10), ("Import tax", -1)]


def test_d6_a_debt_comes_home_or_sinks():
    assert voyage(cargo=100, arrival=[16, 1]).cash == -405
    assert voyage(cargo=100, arrival=[16, 99]).cash == 0


@pytest.mark.parametrize(("margin", "sells"), [("-0.5", True), ("-0.49", False)])
def test_d7_the_margin_is_net_of_tax_and_pilot_and_exact(margin, sells):
    played = voyage(
        arrival=[50, 1], min_margin=margin
    )  # 11,000 - 550 - 500 is half a percent short
    assert (money(played)[0][0] == "Sale at 110%") == sells


def test_d7_the_count_grows_over_refusals_and_a_sale_clears_it():
    played = voyage(stops=[3, 4, 5, 6], min_margin=20, arrival=[1, 1, 50, 1, 1])
    counts = [entry["text"].split(", ")[1][:2] for entry in played.log if "rolled" in entry["text"]]
    assert counts == ["1 ", "2 ", "3 ", "no", "4 "]


@pytest.mark.parametrize(
    ("cargo", "roll", "rebuy", "bought"),
    [
        (10_000, 88, 4_000, 4_000),
        (10_000, 88, 99_999, 10_000),
        (10_000, 1, 10_000, 7_575),
        (100, 1, 500, 0),
    ],
)
def test_d8_he_buys_the_least_of_order_capacity_and_chest(cargo, roll, rebuy, bought):
    lines = dict(money(voyage(cargo=cargo, rebuy=rebuy, arrival=[roll, 1])))
    assert lines.get("Cargo bought", 0) == -bought


def test_d9_home_has_no_pilot_and_its_tax_is_an_option():
    refused = {"min_margin": 50, "arrival": [1, 50]}
    assert money(voyage(**refused))[1:] == [("Sale at 120%", 12_000), ("Import tax", -600)]
    assert money(voyage(**refused, terms={"tax_at_home": False}))[1:] == [("Sale at 120%", 12_000)]


@pytest.mark.parametrize(("margin", "kept", "cash"), [(14, 0, 10_900), (15, 10_000, -500)])
def test_d9_orders_may_keep_a_cargo_that_misses_the_margin(margin, kept, cash):
    played = voyage(min_margin=margin, keep_unsold=True, arrival=[1, 50])
    assert (played.ending["fates"][0]["cargo"], played.cash) == (kept, cash)


def test_d10_a_limit_that_cannot_be_met_names_the_shortest_that_can():
    assert SEA_TRADE.check(*setting(stops=[4], max_weeks=10))
    field, message = refusal(stops=[4], max_weeks=9)
    assert field == "max_weeks"
    assert "shortest limit that will do is 10" in message


@pytest.mark.parametrize(("die", "weeks"), [(1, 3), (6, 8)])
def test_d11_word_comes_three_to_eight_weeks_after_she_would_have_arrived(die, weeks):
    ending = voyage(stops=[3], arrival=[100], news=[die]).ending
    assert (ending["day"], ending["news_day"], ending["tells_log"]) == (14, 14 + weeks * 7, False)


def test_d12_a_shut_stop_is_passed_by_without_roll_fee_or_delay():
    played = voyage(stops=[2, 3], arrival=[62, 1], harbours=Harbours({2: [range(7, 8)]}))
    assert played.log[2]["day"] == 14
    assert "(rolled 62, 1 port bypassed, counting 1 from" in played.log[2]["text"]
    assert played.cash == 11_375


def test_d12_a_ship_in_a_shut_port_waits():
    played = voyage(arrival=[50, 1], harbours=Harbours({2: [range(10, 30)]}))
    assert played.ending["day"] == 37
    assert story(played).count("wait inside") == 1


def test_d12_a_ship_waits_outside_a_shut_home():
    played = voyage(arrival=[50, 1], harbours=Harbours({1: [range(5, 40)]}))
    assert played.ending["day"] == 40
    assert story(played).count("wait outside") == 1


def test_d12_a_ship_shut_in_at_home_past_her_limit_never_leaves():
    played = voyage(max_weeks=6, harbours=Harbours({1: [range(10)]}))
    assert (played.ending["day"], played.rolls) == (10, [])
    assert played.ending["fates"][0]["cargo"] == 10_000


def test_d12_ice_lasts_its_month_and_comes_one_time_in_two():
    harbours = Harbours({}, {1: 50}, lambda day: range(day - day % 30, day - day % 30 + 30))
    months = [
        {harbours.is_shut(1, first + day, b"secret") for day in (0, 15, 29)}
        for first in range(0, 60_000, 30)
    ]
    assert all(len(month) == 1 for month in months)
    assert months.count({True}) / len(months) == pytest.approx(0.5, abs=0.04)
