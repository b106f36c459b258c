from statistics import fmean, pstdev
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.coast import setting
from trade.rehearsal.playing import ListedDice
from trade.rules.dragon.system import SEA_TRADE
from trade.rules.harbours import Harbours
from trade.rules.playing import play_out

TRIALS = 5_000


def winter(day):
    return range(day - day % 30, day - day % 30 + 30) if day < 90 else None


ICY = Harbours({4: [range(20, 45)]}, {1: 50, 2: 50, 3: 50}, winter)


def simulate(world, plan, trials):
    return [
        play_out(SEA_TRADE.begin, SEA_TRADE.advance, world, plan, ListedDice({}, seed))
        for seed in range(trials)
    ]


def agrees(quoted, sample):
    return quoted == pytest.approx(fmean(sample), abs=4 * pstdev(sample) / len(sample) ** 0.5)


@pytest.mark.parametrize(
    "orders",
    [
        {"stops": [3]},
        {"stops": [2, 4, 3], "rebuy": 10_000},
        {"stops": [3, 5, 6], "min_margin": 10, "rebuy": 6_000, "max_weeks": 17},
        {"stops": [2, 3], "min_margin": 25, "keep_unsold": True, "kept": 3_000, "cargo": 2_000},
        {"stops": [2, 3], "cargo": 400, "rebuy": 400, "terms": {"empty_ships_roll": False}},
        {"stops": [2, 3, 2, 4], "rebuy": 5_000, "harbours": ICY},
        {"stops": [2, 3], "max_weeks": 10, "harbours": ICY},
        {"stops": [2, 3, 4, 5, 6, 7, 8, 9], "rebuy": 10_000, "table": "fair-winds"},
    ],
    ids=lambda orders: "-".join(orders),
)
def test_the_quote_agrees_with_simulation(orders):
    world, plan = setting(**orders)
    laid_out = plan.hulls[0].cargo + plan.orders.cargo

    quote, voyages = SEA_TRADE.quote(world, plan), simulate(world, plan, TRIALS)

    profits = [each.cash + each.ending["fates"][0]["cargo"] - laid_out for each in voyages]
    home_days = [each.ending["day"] for each in voyages if each.ending["port"]]
    assert agrees(quote.p_lost, [each.ending["port"] is None for each in voyages])
    assert agrees(quote.p_gain, [profit > 0 for profit in profits])
    assert agrees(quote.mean_cash, [each.cash for each in voyages])
    assert agrees(quote.mean_profit, profits)
    assert quote.earliest <= min(home_days) <= max(home_days) <= quote.latest
    if len(plan.orders.stops) < 4:
        assert (quote.earliest, quote.latest) == (min(home_days), max(home_days))


def test_past_the_bound_the_quote_is_a_close_estimate_and_says_so():
    world, plan = setting(stops=[2, 3, 4, 5, 6, 7], rebuy=10_000)

    hurried, exact = SEA_TRADE.quote(world, plan), SEA_TRADE.quote(world, plan, hurry=False)

    assert (hurried.exact, exact.exact) == (False, True)
    assert hurried.mean_cash == pytest.approx(exact.mean_cash, rel=0.01)
    assert hurried.p_lost == pytest.approx(exact.p_lost)
    assert hurried == SEA_TRADE.quote(world, plan)


some_orders = st.fixed_dictionaries(
    {
        "stops": st.lists(st.integers(2, 9), min_size=1, max_size=4, unique=True),
        "cargo": st.integers(1, 10_000),
        "rebuy": st.integers(0, 12_000),
    },
    optional={"min_margin": st.integers(-30, 60), "max_weeks": st.integers(20, 40)},
)


@settings(max_examples=40)
@given(some_orders, st.sampled_from([None, ICY]))
def test_the_chances_of_a_quote_make_one(orders, harbours):
    quote = SEA_TRADE.quote(*setting(harbours, **orders))
    assert quote.p_lost + sum(band.chance for band in quote.spread) == pytest.approx(1)


@settings(max_examples=40)
@given(some_orders, st.integers(20, 30))
def test_d10_a_ship_that_is_afloat_and_free_of_ice_is_never_late(orders, weeks):
    world, plan = setting(**orders | {"max_weeks": weeks})
    assert SEA_TRADE.quote(world, plan).latest <= weeks * 7
    assert all(each.ending["day"] <= weeks * 7 for each in simulate(world, plan, 20))


def test_when_ice_makes_too_many_courses_whole_voyages_are_simulated():
    world, plan = setting(ICY, stops=[2, 3] * 3, table="fair-winds")
    exact = SEA_TRADE.quote(world, plan)

    with patch("trade.rules.dragon.odds.MOST_LOOKS", 10):
        estimate = SEA_TRADE.quote(world, plan)

    assert (exact.exact, estimate.exact) == (True, False)
    assert estimate.p_lost == pytest.approx(exact.p_lost, abs=0.07)
    assert estimate.mean_cash == pytest.approx(exact.mean_cash, rel=0.1)
    assert exact.earliest <= estimate.earliest < estimate.latest <= exact.latest
