from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.numbers import read_fraction, read_whole


@pytest.mark.parametrize(
    "text",
    [
        "10000",
        "10K",
        "10,000",
        "10 000",
        "10\xa0000",
        "10\u202f000",
        "10'000",
        " 10,000.00 GP",
        "+10000,0",
    ],
)
def test_ten_thousand(text):
    assert read_whole(text, "gp") == 10_000


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("10.000", "could mark thousands or a fraction"),
        ("10,5", "whole number"),
        ("1,0000", "whole number"),
        ("0,000", "whole number"),
        ("1e4", "whole number"),
        ("ten", "whole number"),
        ("9" * 5_000, "at most 40 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_unclear_is_refused_with_the_reason(text, why):
    with pytest.raises(ValueError, match=why):
        read_whole(text)


@given(st.integers(-(10**12), 10**12), st.sampled_from(["", ",", " ", "'"]))
def test_any_grouping_reads_back(number, separator):
    assert read_whole(f"{number:,}".replace(",", separator)) == number


@pytest.mark.parametrize("text", ["12.5", "12,5", "12.50%", " +12.5 % "])
def test_a_percentage(text):
    assert read_fraction(text, "%") == Decimal("12.5")
