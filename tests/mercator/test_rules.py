"""Mercator without a database."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.economy import measure, mercator_world, sensible_crew
from tests.mercator.play import TWELVE, dice
from tests.rules.test_odds import agrees
from trade.rehearsal.mercator import MercatorScript
from trade.rehearsal.playing import odds, play
from trade.rules.contract import Hull, Plan, RuleError
from trade.rules.dice import Dice
from trade.rules.mercator import goods
from trade.rules.mercator.arms import Kit
from trade.rules.mercator.books import totals
from trade.rules.mercator.crew import Crew, Hands, check_manned, check_ranks, usual_crew
from trade.rules.mercator.fight import Fighter, Melee
from trade.rules.mercator.hazards import strike_chance
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.quay import roll_offers
from trade.rules.mercator.sheets import read_sheet, roll_sheet
from trade.rules.mercator.system import HULLS, MERCATOR
from trade.rules.mercator.terms import HANDLED, Terms
from trade.rules.playing import play_out

TERMS = Terms()
WORLD = mercator_world()
OSTIA, PUTEOLI = 1, 2
SOURCE = Path(__file__).parents[3] / "shared" / "rules" / "sources" / "mercator-excerpt.txt"


def script(rolls=None, legs=1, **ship):
    return MercatorScript.model_validate(
        {
            "rules": "mercator",
            "ship": {"strength": 5, "crew": TWELVE} | ship,
            "orders": {"owner_aboard": True, "legs": [{}] * legs},
            "dice": rolls or {},
        }
    )


def result(rolls, **given):
    rehearsal = script(rolls, **given)
    return rehearsal.result(play(rehearsal, 0))


def plan(crew=None, stops=(PUTEOLI, OSTIA), kind="Sailing ship", **orders):
    hull = Hull(1, "Gull", 20_000, HULLS[kind].traits, 0, {"crew": crew or sensible_crew(12)})
    return Plan(Orders(aboard=False, stops=stops, **orders), [hull], OSTIA, 0)


def sail(plan, rolls=None, seed=0, world=WORLD):
    return play_out(
        MERCATOR.begin,
        MERCATOR.advance,
        world,
        plan,
        Dice(b"%d" % seed, 0, dice() if rolls is None else rolls),
    )


def story(played):
    return " ".join(entry["text"] for entry in played.log)


def test_m1_a_leg_is_two_weeks_and_every_port_can_be_reached():
    assert sail(plan()).ending["day"] == 28
    assert len(WORLD.chart.names) == 30
    assert all(WORLD.chart.joins(OSTIA, port) for port in WORLD.chart.names)


def test_m2_the_chance_that_a_hazard_strikes():
    figures = ["40/81", "5/12", "1/3", "1/4", "14/81", "35/324", "5/81"]
    assert [strike_chance(TERMS, skills) for skills in range(7)] == list(map(Fraction, figures))


@pytest.mark.parametrize(
    ("hazard", "die", "strength", "weeks"),
    [
        (3, 3, 5, 2),
        (3, 4, 4, 2),
        (3, 6, 3, 2),
        (4, 4, 5, 2),
        (1, 3, 4, 2),
        (1, 6, 2, 2),
        (2, 1, 5, 3),
    ],
)
def test_m2_m3_each_hazard_and_its_damage(hazard, die, strength, weeks):
    found = result(
        {"navigation": [6], "hazard": [hazard], "helm": [11], "damage": [die], "wreck": [3]}
    )
    assert (found["strength"], found["weeks"]) == (strength, weeks)


def test_m3_a_ship_that_a_storm_sinks_makes_no_landfall():
    found = result(
        {"navigation": [6], "hazard": [2], "helm": [2], "damage": [6], "news": [1]}, strength=2
    )
    assert (found["outcome"], found["weeks"]) == ("lost", 5)


def test_m3_the_exact_chance_of_wreck_agrees_with_simulation():
    rehearsal = script(legs=3, strength=2)
    assert agrees(
        odds(rehearsal).p_lost,
        [play(rehearsal, seed).ending["port"] is None for seed in range(4_000)],
    )


@pytest.mark.parametrize("roll", range(2, 13))
def test_m4_each_encounter_is_logged_and_has_a_house_rule(roll):
    by_house = replace(
        WORLD,
        terms=WORLD.terms.model_copy(update=dict.fromkeys(HANDLED, "house rule")),
    )
    only_logged = replace(
        WORLD,
        terms=WORLD.terms.model_copy(update=dict.fromkeys(HANDLED, "log only")),
    )
    told, logged = (
        story(sail(plan(), dice(encounter=[roll]), world=world))
        for world in (by_house, only_logged)
    )
    assert ("we sighted" in logged) == (told != logged) == (roll not in (7, 8))


def test_m5_a_ship_needs_her_hands():
    traits = HULLS["Merchant galley"].traits
    crew = usual_crew(traits)
    check_manned(crew, "Gull", traits)
    for short, why in (
        (Crew(hands=crew.hands[:-1]), "at the oars: 0, of 50"),
        (Crew(hands=crew.hands[1:]), "a captain"),
    ):
        with pytest.raises(RuleError, match=f"too few hands.*{why}.*rule M5"):
            check_manned(short, "Gull", traits)


def test_m5_goods_go_in_anothers_ship_at_twenty_a_ton():
    played = sail(replace(plan(capital=5_000, buy_up_to=400), hulls=[]))
    labels = [label for entry in played.log for label, _ in entry["money"]]
    assert "Freight on our goods" in labels
    assert played.state.accounts.keys() == {"Trade", "Rations"}
    assert played.cash == 5_000 + played.state.accounts["Trade"]


def test_m6_wages():
    assert [Hands(post="captain", skill=skill).monthly(TERMS) for skill in range(4)] == [
        60,
        60,
        66,
        72,
    ]
    assert Hands(post="captain", wage=5).monthly(TERMS) == 5
    assert Hands(post="rower", count=50, standing="slave").monthly(TERMS) == 0


def test_m6_wages_are_paid_every_fourth_week_and_at_the_end():
    wages = [
        line
        for entry in play(script({"hazard": [6] * 3}, legs=3), 0).log
        for line in entry["money"]
        if "Wages" in line[0]
    ]
    assert wages == [("Wages for four weeks", -340), ("Wages to the end", -170)]


def test_m6_a_hand_who_works_his_passage_is_paid_after_three_legs():
    crew = sensible_crew(12)
    with_him = Crew(hands=[*crew.hands, Hands(post="sailor", standing="passage")])
    without, having = (
        sail(plan(each, [PUTEOLI, OSTIA] * 2)).state.accounts["Wages"] for each in (crew, with_him)
    )
    assert without - having == 10


@pytest.mark.parametrize(
    ("slave", "free"), [("captain", "sailor"), ("mate", "guard"), ("senior_rower", "rower")]
)
def test_m6_no_slave_is_set_over_free_men(slave, free):
    check_ranks(
        TERMS, Crew(hands=[Hands(post=slave, standing="slave"), Hands(post=free, standing="slave")])
    )
    with pytest.raises(RuleError, match="rule M6"):
        check_ranks(TERMS, Crew(hands=[Hands(post=slave, standing="slave"), Hands(post=free)]))


def test_m6_slaves_and_arms_are_paid_for_once():
    crew = Crew(
        hands=[Hands(post="rower", count=2, standing="slave"), Hands(post="guard", count=3)],
        guards_kit=Kit(armour="chainmail", shield=True),
    )
    assert (crew.cost_after(TERMS, Crew()), crew.cost_after(TERMS, crew)) == (2 * 250 + 3 * 420, 0)


def test_m7_a_merchant_galley_pays_no_handling():
    assert [
        result({"hazard": [6]}, galley=galley)["running_costs"] for galley in (False, True)
    ] == [195, 194]


def test_m8_contracted_cargo_is_made_good_even_when_she_sinks():
    rehearsal = script({"navigation": [6], "hazard": [1], "helm": [2], "damage": [6], "wreck": [6]})
    laden = rehearsal.model_copy(
        update={"orders": type(rehearsal.orders)(owner_aboard=True, legs=[{"tons": 10}])}
    )
    assert play(laden, 0).cash == -300


@pytest.mark.parametrize(
    ("size", "port", "counts", "tons"),
    [
        ("small", "minor", range(4), range(1, 7)),
        ("medium", "medium", range(6), range(5, 31, 5)),
        ("large", "major", range(3, 9), range(20, 121, 10)),
    ],
)
def test_m9_m10_what_a_port_offers(size, port, counts, tons):
    rolls = Dice(b"s", 0, {})
    weeks = [
        roll_offers(TERMS, rolls, week, {"class": port, "province": "Italia"}, size)
        for week in range(1_500)
    ]
    assert {len(each.consignments) for each in weeks} == set(counts)
    assert {each for week in weeks for each in week.consignments} == set(tons)
    assert agrees(10 / 36, [each.letter is not None for each in weeks])
    assert {each.letter for each in weeks} == {None, 0, *range(2, 13)}


def test_m7_m11_a_sale():
    assert [goods.price_percent(TERMS, roll) for roll in (0, 7, 15, 19)] == [40, 100, 400, 400]
    assert goods.sale(
        TERMS, goods.Wares("wine", 20, 100, TERMS.base_prices["wine"]), roll=8, broker=2
    ) == (1_300, 130, 20)
    assert len(TERMS.base_prices) == 30
    assert {
        name for market in TERMS.provinces for name in market.supplies
    } == TERMS.base_prices.keys()
    assert {
        name for market in TERMS.provinces for name in market.demands
    } <= TERMS.base_prices.keys()


@settings(max_examples=60)
@given(
    st.integers(0, 10**6),
    st.integers(0, 3_000),
    st.integers(40, 150),
    st.sampled_from(["Coastal trader", "Sailing ship"]),
)
def test_m11_m12_the_mercator_keeps_his_limits_and_the_owner_gets_his_due(
    seed, capital, most, kind
):
    played = sail(
        plan(stops=[PUTEOLI, OSTIA] * 2, kind=kind, capital=capital, buy_up_to=most), {}, seed
    )
    voyage, labels = (
        played.state,
        " ".join(label for entry in played.log for label, _ in entry["money"]),
    )

    assert all(int(percent) <= most for percent in re.findall(r", at (\d+)%", labels))
    assert all(
        int(tons) <= voyage.traits["tons"]
        for tons in re.findall(r"(\d+) tons of freight", story(played))
    )
    assert played.cash == voyage.chest
    if played.ending["port"]:
        takings, costs = totals(voyage)
        other = voyage.accounts.get("Met at sea", 0) + voyage.accounts.get("Made good", 0)
        assert (
            played.cash - capital - voyage.rations
            == takings - max((takings + 2) // 4, costs) + other
        )


def test_m13_a_sheet_as_people_type_it():
    sheet = read_sheet(
        "  Gaia Varra, 7a9b65; age 31, 3.5 terms, 1,200 denarii: ".replace(": ", " ")
        + "Small Craft 2, Artisan (baker)-1 Cloak; Sling"
    )
    assert sheet[:5] == ("Gaia Varra", (7, 10, 9, 11, 6, 5), 31, "3.5", 1_200)
    assert (sheet.skills, sheet.possessions) == (
        {"Small Craft": 2, "Artisan (baker)": 1},
        ["Cloak", "Sling"],
    )
    assert read_sheet(roll_sheet("seed", "pilot", 2)).skill("pilot") == 2


@pytest.mark.parametrize(
    ("text", "why"), [("Gaia 7789", "six characteristics"), ("Gaia 770777", "can be 0")]
)
def test_m13_a_bad_sheet_says_why(text, why):
    with pytest.raises(ValueError, match=why):
        read_sheet(text)


@pytest.mark.outside_file
@pytest.mark.skipif(not SOURCE.exists(), reason="the text of Mercator is not ours to ship")
def test_m13_the_sources_four_examples():
    text = SOURCE.read_text().partition("EXAMPLE CHARACTERS")[2].partition("-16-")[0]
    sheets = [read_sheet(line) for line in re.split("(?=Navy|Quaestor|Rogue)", text)]
    figures = [
        (
            each.characteristics[:2],
            each.age,
            each.cash,
            sum(each.skills.values()),
            len(each.possessions),
        )
        for each in sheets
    ]
    assert figures == [
        ((9, 11), 34, 220, 6, 3),
        ((11, 8), 28, 250, 3, 0),
        ((4, 9), 46, 1_100, 12, 2),
        ((7, 7), 34, 1_100, 6, 1),
    ]


class Loaded(Melee):
    def __init__(self, *throws):
        self.terms, self.throws = TERMS, list(throws)

    def throw(self, dice):
        return self.throws.pop(0) if self.throws else dice


@pytest.mark.parametrize(
    ("shield", "blows", "is_hit"), [(False, 0, True), (True, 0, False), (False, 7, False)]
)
def test_m14_m15_only_a_shield_parries_and_blows_tire(shield, blows, is_hit):
    attacker = Fighter([7, 7, 7], 1, Kit(weapon="spear"), blows=blows)
    foe = Fighter([7, 7, 7], 1, Kit(armour="leather", shield=shield))
    Loaded(7).attack(attacker, foe, opening=False)
    assert foe.is_wounded == is_hit


@pytest.mark.parametrize(("roll", "left"), [(10, 21 - 3), (9, 21)])
def test_m14_a_javelin_hits_on_18_for_3d_and_takes_a_round_to_recover(roll, left):
    thrower, foe = Fighter([7, 7, 7], 1, Kit(weapon="javelin")), Fighter([7, 7, 7], 0, Kit())
    Loaded(roll).attack(thrower, foe, opening=True)
    Loaded(12).attack(thrower, foe, opening=False)
    assert sum(foe.body) == left


def test_m15_morale_is_tested_once_a_quarter_is_down():
    assert [Loaded(2).breaks(standing, 12, 0) for standing in (10, 9)] == [False, True]
    assert not Loaded(7).breaks(9, 12, 0)


def test_m15_a_fight_ends_and_guards_tell():
    bare = usual_crew(HULLS["Coastal trader"].traits)
    guarded = Crew(
        hands=[*bare.hands, Hands(post="guard", count=10)],
        guards_kit=Kit(weapon="sword", armour="scale", shield=True),
    )
    weak, strong = (
        Counter(Melee(TERMS, seed).play(crew).result for seed in range(300))
        for crew in (bare, guarded)
    )
    assert weak.keys() == {"driven off", "plundered", "taken"}
    assert strong["driven off"] > 250 > weak["driven off"]


def test_m15_the_result_feeds_back_into_the_voyage():
    bare = usual_crew(HULLS["Sailing ship"].traits)
    voyages = [sail(plan(bare), dice(encounter=[3], reaction=[2]), seed) for seed in range(150)]
    for played in voyages:
        assert (played.ending["port"] is None) == ("she was taken" in story(played))
        assert any("Round 1:" in line for entry in played.log for line in entry.get("lines", []))
    assert any("Made good" in each.state.accounts for each in voyages if "plundered" in story(each))


def test_the_estimate_is_near_the_truth():
    given = plan(capital=2_000)
    quote, voyages = MERCATOR.quote(WORLD, given), [sail(given, {}, seed) for seed in range(3_000)]
    assert not quote.exact
    assert quote.mean_cash == pytest.approx(sum(each.cash for each in voyages) / 3_000, rel=0.03)
    assert quote.p_lost == pytest.approx(
        sum(each.ending["port"] is None for each in voyages) / 3_000, abs=0.01
    )


def test_a_sensible_trader_does_well_and_no_pair_of_ports_is_a_pump():
    found = measure(voyages=400)
    assert all(found[name]["gaining"] > 0.85 for name in ("coastal trader", "sailing ship"))
    assert found["speculation, a round trip"]["best"] < found["sailing ship"]["mean_profit"] / 2
