from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.calendars import CALENDARS, read_months, read_weekdays
from campaign.reckoning import SEASONS, Month, Reckoning
from tests.factories import coast_from

COAST = coast_from("1 Thaw 412")

months = st.lists(
    st.tuples(st.integers(1, 40), st.sampled_from(SEASONS), st.integers(0, 9)),
    min_size=1,
    max_size=14,
).map(lambda drawn: [Month(f"Moon{chr(97 + index)}", *rest) for index, rest in enumerate(drawn)])


@given(months, st.integers(-(10**5), 10**5), st.integers(-(10**5), 10**5))
def test_a_day_is_named_and_read_back(months, epoch, day):
    reckoning = Reckoning(months, ["Day"], epoch=epoch)
    assert reckoning.read(reckoning.name(day)) == day


def test_the_julian_calendar_runs_thirteen_days_behind_ours_from_1901_to_2099():
    julian = CALENDARS["julian"].reckoning
    first = julian.read("1 January 1901")
    for days in range(0, 72_000, 37):
        ours = date(1901, 1, 1) + timedelta(days)
        assert julian.name(first + days) == f"{ours.day} {ours:%B %Y}"
        assert julian.weekday(first + days) == f"{ours + timedelta(13):%A}"


@pytest.mark.parametrize(
    "text", ["3 Seedtide 412", "seedtide 3rd, 412", "3rd of SEEDTIDE", "3 seed", "3-Seedtide-412"]
)
def test_a_date_as_people_write_it(text):
    assert COAST.read(text) == 32


def test_a_date_with_no_year_is_the_nearest():
    assert COAST.name(COAST.read("5 Thaw", near=COAST.read("20 Rime 412"))) == "5 Thaw 413"


@pytest.mark.parametrize(
    ("text", "why"),
    [("31 Thaw", "has 30 days"), ("3/4/412", "Name the month"), ("Thaw", "Give the day")],
)
def test_a_bad_date_says_why(text, why):
    with pytest.raises(ValueError, match=why):
        COAST.read(text)


def test_only_winter_months_can_freeze():
    assert COAST.winter_month(269) is None
    assert COAST.winter_month(275) == range(270, 300)


@pytest.mark.parametrize(
    "text",
    [
        "First Seed, 31, Spring\nDark, 28, autumn",
        "\nFirst Seed;31;spring\r\n\r\nDark\t28 days\tFall\n;;",
        "First  Seed 31 SPRING\nDark: 28, autumn.",
    ],
)
def test_months_as_people_type_them(text):
    assert read_months(text) == [Month("First Seed", 31, "spring"), Month("Dark", 28, "autumn")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("A, 30, spring\nB, 30", "Line 2"),
        ("A, 0, spring", "from 1 to 400 days"),
        ("A, 30, monsoon", "season must be one of"),
        ("A, 30, spring\na, 30, summer", "Two months are called A"),
        ("A, 30, winter", "must not be winter"),
        ("", "from 1 to 60 months"),
    ],
)
def test_bad_months_say_why(text, why):
    with pytest.raises(ValueError, match=why):
        read_months(text)


@pytest.mark.parametrize("text", ["Sul, Mol, Zol", "Sul Mol Zol", "Sul;Mol;Zol;"])
def test_weekdays_as_people_type_them(text):
    assert read_weekdays(text) == ["Sul", "Mol", "Zol"]


def test_a_feast_day_needs_no_number():
    reckoning = Reckoning([Month("Wet", 9, "spring"), Month("Midsummer", 1, "summer")], ["Day"])
    assert [reckoning.read(text, 8) for text in ("Midsummer", "midsummer 2", "1 Midsummer 2")] == [
        9,
        19,
        19,
    ]
