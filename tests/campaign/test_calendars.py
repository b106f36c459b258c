from datetime import date, timedelta
from string import ascii_lowercase

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from campaign.calendars.checks import checked
from campaign.calendars.dates import read_date
from campaign.calendars.grid import weeks_of
from campaign.calendars.leaps import Term, before_year, in_year, written, years_of
from campaign.calendars.months import LeapDay, Month
from campaign.calendars.ready import CALENDARS
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.seasons import SEASONS
from campaign.calendars.typed import read_months, read_weekdays
from campaign.forms.calendar import CalendarForm, as_typed
from tests.factories import coast_from

COAST = coast_from("1 Thaw 412")
TERMS = st.lists(
    st.builds(Term, st.integers(1, 30), st.integers(-9, 9), st.booleans()),
    min_size=1,
    max_size=3,
    unique_by=lambda term: term.every,
)
RULES = TERMS.map(written)
DAYS = st.integers(-(10**5), 10**5)


@st.composite
def calendars(draw):
    months = [Month("Plain", draw(st.integers(7, 40)), "summer")]
    for letter in ascii_lowercase[: draw(st.integers(0, 6))]:
        month = Month(
            f"Moon{letter}",
            draw(st.sampled_from([1, 1, 5, 30])),
            draw(st.sampled_from(SEASONS)),
            is_festival=draw(st.booleans()),
            years=draw(st.just("") | RULES),
            first_number=draw(st.sampled_from([1, 1, 0, 20])),
        )
        months.insert(draw(st.integers(0, len(months))), month)
    leap_days = [
        LeapDay(
            (month := draw(st.sampled_from(months))).name,
            draw(RULES),
            f"Leap{letter}",
            after=draw(st.none() | st.integers(0, month.days)),
            is_festival=draw(st.booleans()),
            is_numbered=draw(st.booleans()),
        )
        for letter in ascii_lowercase[: draw(st.integers(0, 3))]
    ]
    week = [f"Day{letter}" for letter in ascii_lowercase[: draw(st.integers(1, 10))]]
    reckoning = Reckoning(
        months,
        week,
        leap_days,
        first_weekday=draw(st.integers(0, len(week) - 1)),
        has_year_zero=draw(st.booleans()),
        era=draw(st.sampled_from(["", "DR", "P.D.", "3E"])),
        era_comes_first=draw(st.booleans()),
        epoch=draw(DAYS),
    )
    try:
        return checked(reckoning)
    except ValueError:
        assume(False)


@given(calendars(), DAYS)
def test_a_day_is_named_and_read_back_in_any_calendar_and_any_year(reckoning, start):
    for day in range(start, start + 45):
        assert read_date(reckoning, reckoning.name(day)) == day


@given(calendars(), st.integers(-3_000, 3_000))
def test_the_week_runs_on_and_festivals_use_none_of_it(reckoning, start):
    first, week = start - reckoning.epoch, reckoning.weekdays  # near year 0
    named = [name for day in range(first, first + 400) if (name := reckoning.date(day).weekday)]
    turn = week.index(named[0])
    assert named == [week[(turn + n) % len(week)] for n in range(len(named))]


@given(calendars(), DAYS)
def test_a_months_grid_numbers_each_day_as_its_date_does(reckoning, day):
    leaf = reckoning.leaf_of(day)
    squares = [each for week in weeks_of(reckoning, leaf) for each in week.squares if each]
    assert [square.day for square in squares] == list(leaf.days)
    for square in squares:
        assert square.label == reckoning.name(square.day).split()[0]


@given(calendars())
def test_the_editor_gives_back_the_calendar_that_it_was_shown(reckoning):
    form = CalendarForm(as_typed(reckoning, 17, 17))
    assert form.is_valid(), form.errors
    assert form.reckoning == reckoning


@given(TERMS, st.integers(-200, 200))
def test_leap_years_are_counted_as_a_walk_would_count_them(terms, year):
    def leaps(year):
        fitting = [term for term in terms if (year - term.offset) % term.every == 0]
        return bool(fitting) and max(fitting).leaps

    rule = years_of(written(terms))
    assert in_year(rule, year) == leaps(year)
    assert before_year(rule, year) == sum(map(leaps, range(1, year))) - sum(
        map(leaps, range(year, 1))
    )


@pytest.mark.parametrize(
    "rule", ["400,!100,4", "every 4 years; except 100; 400", "4, not 100, 400"]
)
def test_a_leap_rule_as_people_write_it(rule):
    assert [in_year(years_of(rule), year) for year in (1900, 2000, 2023, 2024)] == [0, 1, 0, 1]


def test_a_far_year_takes_as_many_steps_as_a_near_one():
    def steps(day):
        reckoning = CALENDARS["gregorian"].reckoning.beginning_on(0)
        reckoning.name(day)
        return reckoning._year_start.cache_info().misses

    assert steps(365_000_000) <= steps(1_000) + 1 <= 6


def test_without_a_year_zero_minus_one_comes_before_one():
    gregorian = CALENDARS["gregorian"].reckoning
    assert gregorian.name(-1) == "31 December -1"
    assert [len(gregorian.days_of(year)) for year in (-5, -4, -1)] == [366, 365, 366]
    with pytest.raises(ValueError, match="no year 0"):
        read_date(gregorian, "1 May 0")


def test_the_julian_calendar_runs_thirteen_days_behind_ours_from_1901_to_2099():
    julian = CALENDARS["julian"].reckoning
    first = read_date(julian, "1 January 1901")
    for days in range(0, 72_000, 37):
        ours = date(1901, 1, 1) + timedelta(days)
        assert julian.name(first + days) == f"{ours.day} {ours:%B %Y}"
        assert julian.date(first + days).weekday == f"{ours + timedelta(13):%A}"


@pytest.mark.parametrize(
    "text",
    [
        "3 Seedtide 412",
        "seedtide 3rd, 412",
        "3rd of SEEDTIDE",
        "3 seed",
        "3-Seedtide-412",
        "412 Seedtide 3",
        "Marketday, the 3rd of Seedtide",
        "412-02-03",
    ],
)
def test_a_date_as_people_write_it(text):
    assert read_date(COAST, text, 0) == 32


def test_a_date_with_no_year_is_the_nearest():
    assert (
        COAST.name(read_date(COAST, "5 Thaw", near=read_date(COAST, "20 Rime 412"))) == "5 Thaw 413"
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("31 Thaw", "has 30 days"),
        ("3/4/412", "Name the month"),
        ("Thaw", "Give the day"),
        ("3 Thaw 44 BC", "“bc” means nothing"),
        ("3 Ha 412", "Name the month"),
        ("3 Thaw 9999999", "Years stop"),
    ],
)
def test_a_bad_date_says_why(text, why):
    with pytest.raises(ValueError, match=why):
        read_date(COAST, text, 0)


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
    assert [
        read_date(reckoning, text, 8) for text in ("Midsummer", "midsummer 2", "1 Midsummer 2")
    ] == [
        9,
        19,
        19,
    ]
