"""Imperium without a database."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.calendars.dates import read_date
from campaign.calendars.ready import CALENDARS
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.typed import read_months
from tests.rules.test_odds import agrees
from trade.rehearsal.imperium import ImperiumScript
from trade.rehearsal.playing import odds, play
from trade.rehearsal.script import ScriptError
from trade.rules.imperium.areas import Area
from trade.rules.imperium.gazetteer import GAZETTEER
from trade.rules.imperium.odds import cases, compare
from trade.rules.imperium.system import IMPERIUM
from trade.rules.imperium.terms import Terms

SAFE = {"hazard_fleet": [90], "pirate_fleet": [90]}
JULIAN = CALENDARS["julian"].reckoning


def script(area=None, dice=None, terms=None, loads=(1_000,), size="small", **orders):
    ships = [{"type": size, "invest": load} for load in loads]
    return ImperiumScript.model_validate(
        {
            "rules": "imperium",
            "area": {"trade_modifier": 0.5, "distance": 2, "cities": {"roman": 1}} | (area or {}),
            "orders": {"month": "june", "goods": "standard", "carrier": "own", "ships": ships}
            | orders,
            "terms": terms or {},
            "dice": dice or {},
        }
    )


def result(dice=SAFE, **given):
    rehearsal = script(dice=dice, **given)
    return rehearsal.result(play(rehearsal, seed=0))


@pytest.mark.parametrize(
    ("sailed", "home"),
    [
        ("1 June 9", "1 July 9"),
        ("31 January 9", "28 February 9"),
        ("15 December 9", "15 January 10"),
    ],
)
def test_i1_a_venture_takes_a_month(sailed, home):
    assert JULIAN.name(JULIAN.month_after(read_date(JULIAN, sailed))) == home


@pytest.mark.parametrize(
    ("goods", "size", "most", "pirates"),
    [("bulk", "small", 500, 5), ("standard", "large", 1_800, 10), ("luxury", "large", 3_600, 20)],
)
def test_i2_goods_set_the_load_and_the_pirates(goods, size, most, pirates):
    assert result(goods=goods, size=size, loads=[most])["pirate_chance"] == pirates
    with pytest.raises(ScriptError, match=rf"orders.ships: .* at most {most:,} .*rule I2"):
        result(goods=goods, size=size, loads=[most + 1])


def test_i3_i7_the_seasons_set_a_ships_price_and_the_hazards():
    figures = []
    for month in JULIAN.months:
        world, plan = script(month=month.name, size="large").setting()
        price = IMPERIUM.sale_price(world, plan.hulls[0], 0, None)
        figures.append((price, result(month=month.name)["hazard_chance"]))
    winter, half, summer = (900, 40), (1_350, 30), (1_800, 20)
    assert figures == [winter] * 2 + [half] + [summer] * 6 + [half] + [winter] * 2


def test_i5_the_profit_is_rounded_once_for_the_whole_venture():
    area = {"trade_modifier": 0.25}  # half a coin on each
    assert result(area=area, loads=[1, 1, 1])["cash"] == 3 + 2
    assert result(area=area, loads=[1, 1, 1], carrier="hired")["cash"] == 3 + 1


@pytest.mark.parametrize(
    ("roman", "allied", "other", "cash"),
    [
        (3, 0, 0, 2_000),
        (0, 3, 0, 1_900),
        (1, 1, 0, 1_750),
        (1, 1, 1, 1_750),
        (1, 1, 2, 1_500),
        (0, 0, 1, 1_500),
    ],
)
def test_i6_the_control_modifier(roman, allied, other, cash):
    assert (
        result(area={"cities": {"roman": roman, "allied": allied, "other": other}})["cash"] == cash
    )


@pytest.mark.parametrize("state", ["war", "rebellion"])
def test_i6_no_trade_with_enemies_or_rebels(state):
    with pytest.raises(ScriptError, match=r"area.state: .*rule I6"):
        result(area={"state": state})


def test_i7_the_hazard_chance_stops_at_100():
    assert result(area={"distance": 6}, month="january")["hazard_chance"] == 100


@pytest.mark.parametrize(
    ("area", "terms", "chance"),
    [
        ({"legions": 2}, {}, 2.5),
        ({"patrol_ships": 9}, {}, 10),
        ({"patrol_ships": 10}, {}, 5),
        ({"patrol_ships": 10, "cities": {"roman": 5, "allied": 1}}, {}, 10),
        ({"posture": "neutral"}, {}, 15),
        ({"posture": "strained", "war_on_route": True}, {}, 80),
        ({"war_on_route": True}, {"war_quadruples": False}, 30),
    ],
)
def test_i8_the_pirate_chance(area, terms, chance):
    assert result(area=area, terms=terms)["pirate_chance"] == chance


@pytest.mark.parametrize(("roll", "lost"), [(37, 1), (38, 0)])
def test_i9_a_chance_of_37_and_a_half_fails_on_37(roll, lost):
    dice = SAFE | {"hazard_fleet": [89], "hazard_ship": [roll], "fate": [1]}
    assert result(dice, area={"distance": 2.5}, month="march")["cargoes_lost"] == lost


def test_i9_the_log_shows_every_roll_against_its_chance_ship_by_ship():
    dice = {
        "hazard_fleet": [6],
        "hazard_ship": [20, 21],
        "fate": [1, 1],
        "pirate_fleet": [50],
        "pirate_ship": [1, 11],
    }
    _, storms, pirates, _ = play(script(dice=dice, loads=[500, 600]), 0).log
    assert storms["text"].startswith("Storms and shoals, at 20%. The fleet rolled 6")
    assert storms["lines"] + pirates["lines"] == [
        "Small transport 1 rolled 20 against 20%: failed, and a 1 on the d2 lost her cargo.",
        "Small transport 2 rolled 21 against 20%: safe.",
        "Small transport 1 rolled 1 against 10%: failed, and a 1 on the d2 cost nothing, "
        "as she was empty.",
        "Small transport 2 rolled 11 against 10%: safe.",
    ]


@pytest.mark.parametrize(("goods", "cash"), [("bulk", 1_500), ("standard", 1_000)])
def test_i10_a_corn_rebellion_multiplies_the_profit_on_bulk_alone(goods, cash):
    assert result(goods=goods, loads=[500], corn_factor=2)["cash"] == cash


def test_i11_standard_goods_earn_a_little_in_summer_everywhere():
    world, plan = script().setting()
    for name, facts in GAZETTEER.items():
        quote = IMPERIUM.quote(replace(world, conditions={plan.orders.area: facts}), plan)
        assert 0 < quote.mean_profit_with_hulls - 100 < 150, name
    ratings = [
        Area.model_validate(GAZETTEER[name]).distance for name in ("Africa", "Achaea", "Aegyptus")
    ]
    assert (len(GAZETTEER), ratings) == (18, [1, 2.5, 3.5])


def test_i12_any_calendars_months_fall_into_the_three_seasons():
    months = read_months("A 90 spring\nB 90 summer\nC 90 autumn\nD 90 winter\nE 5 winter open")
    assert list(Reckoning(months, ["Day"]).sailing.values()) == [
        "open",
        "open",
        "half",
        "closed",
        "open",
    ]


@pytest.mark.parametrize(
    ("hazard", "pirates", "arrives", "lost"),
    [
        (0, 0, 0.9025, 0.0975),
        (10, 5, 0.786328, 0.156468),
        (20, 10, 0.677212, 0.213672),
        (20, 40, 0.480148, 0.322788),
        (45, 30, 0.399256, 0.372936),
        (100, 100, 0.0121, 0.7191),
    ],
)
def test_the_figures_for_one_ship(hazard, pirates, arrives, lost):
    falls = cases(Terms(), Fraction(hazard), Fraction(pirates))
    assert sum(case.chance * case.arrives for case in falls) == pytest.approx(arrives, abs=1e-9)
    assert 1 - sum(case.chance * case.afloat for case in falls) == pytest.approx(lost, abs=1e-9)


@pytest.mark.parametrize("carrier", ["own", "hired"])
def test_a_fleets_exact_odds_agree_with_simulation(carrier):
    loads = [2_000, 333, 1_250]
    rehearsal = script(
        {"distance": 3.25}, month="december", goods="luxury", loads=loads, carrier=carrier
    )

    quote, ventures = odds(rehearsal), [play(rehearsal, seed) for seed in range(6_000)]

    sunk = [len(each.state.sunk) for each in ventures]
    assert agrees(quote.p_lost, [count == 3 for count in sunk])
    assert agrees(quote.mean_cash, [each.cash for each in ventures])
    assert agrees(quote.p_gain, [each.cash > sum(loads) for each in ventures])
    hulls = [1_000 * count * (carrier == "own") for count in sunk]
    assert agrees(quote.mean_profit - quote.mean_profit_with_hulls, hulls)


@settings(max_examples=30)
@given(st.lists(st.integers(1, 2_000), min_size=1, max_size=6), st.sampled_from(["own", "hired"]))
def test_the_table_and_the_quote_agree_and_its_chances_make_one(loads, carrier):
    setting = script(loads=loads, goods="luxury", carrier=carrier).setting()
    quote, (row,) = IMPERIUM.quote(*setting), compare(*setting)
    assert quote.mean_profit == pytest.approx(row.mean_profit, abs=0.5)
    assert quote.p_lost + sum(band.chance for band in quote.spread) == pytest.approx(1)


def test_a_very_large_uneven_fleet_gets_a_close_estimate():
    setting = script(loads=range(2_000, 1_960, -1), goods="luxury").setting()
    hurried, exact = IMPERIUM.quote(*setting), IMPERIUM.quote(*setting, hurry=False)
    assert (hurried.exact, exact.exact) == (False, True)
    assert hurried.mean_cash == pytest.approx(exact.mean_cash, abs=0.5)
    assert hurried.p_gain == pytest.approx(exact.p_gain, abs=0.01)
