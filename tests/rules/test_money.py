from fractions import Fraction
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from trade.rules.money import percent_of, split


@given(st.integers(0, 10**12), st.integers(0, 1000))
def test_a_percentage_is_exact_and_rounds_half_up(amount, percent):
    assert percent_of(amount, percent) == floor(Fraction(amount * percent, 100) + Fraction(1, 2))


@given(st.integers(-(10**6), 10**9), st.lists(st.integers(1, 10**6), min_size=1, max_size=6))
def test_shares_make_the_whole_and_each_is_within_a_coin(amount, stakes):
    shares = split(amount, stakes)
    assert sum(shares) == amount
    for share, stake in zip(shares, stakes, strict=True):
        assert abs(share - Fraction(amount * stake, sum(stakes))) < 1


def test_the_odd_coin_goes_to_the_largest_remainder():
    assert split(10, [1, 2]) == [3, 7]
