from copy import deepcopy
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.calendars.dates import read_date
from campaign.readers.calendars import read_calendar
from campaign.readers.files import FileError, json_of
from tests.readers.documents import FEAST, GREGORIAN, fantasy, realms, simple
from tests.readers.files import OURS, outside

WET_AND_DRY = [("Wet", 10), ("Dry", 10)]


def agrees_with_datetime(reckoning):
    first = read_date(reckoning, "1 January 1") - 1
    for year in range(1, 10_000):
        for ours in date(year, 1, 1), date(year, 3, 1), date(year, 12, 31):
            read = reckoning.date(first + ours.toordinal())
            assert (read.year, read.month.name, read.number, read.weekday) == (
                year,
                f"{ours:%B}",
                ours.day,
                f"{ours:%A}",
            )


@pytest.mark.parametrize("tool", GREGORIAN)
def test_a_gregorian_import_agrees_with_datetime_for_years_1_to_9999(tool):
    found = read_calendar(GREGORIAN[tool])
    assert found.tool == tool
    agrees_with_datetime(found.reckoning)


@pytest.mark.parametrize("tool", GREGORIAN)
def test_a_leap_day_does_not_repeat_a_weekday(inspect, tool):
    days = date(2024, 2, 28).toordinal() - 1
    assert [inspect.today(GREGORIAN[tool], days + n) for n in range(3)] == [
        (28, "February", 2024, "Wednesday"),
        (29, "February", 2024, "Thursday"),
        (1, "March", 2024, "Friday"),
    ]


def test_a_leap_festival_is_not_skipped_and_uses_no_weekday(inspect):
    assert [inspect.today(realms(1492), days) for days in range(4)] == [
        (30, "Flamerule", 1492, "10th"),
        (1, "Midsummer", 1492, None),
        (1, "Shieldmeet", 1492, None),
        (1, "Eleasis", 1492, "1th"),
    ]
    assert inspect.today(realms(1491), 2) == (1, "Eleasis", 1491, "1th")
    assert inspect(realms(1492), "--days", 2)["today"]["written"] == "Shieldmeet 1492 DR"
    with pytest.raises(ValueError, match="no Shieldmeet in 1491 DR"):
        read_date(read_calendar(realms(1492)).reckoning, "shieldmeet 1491")


def test_an_unnumbered_day_shifts_no_number_and_the_files_day_is_a_position(inspect):
    leap = {"name": "Hush", "timespan": 0, "intercalary": True, "day": 2, "not_numbered": True}
    file = fantasy(WET_AND_DRY, [leap], today=(5, 0, 4), overflow=False)
    assert [inspect.today(file, days)[::3] for days in (-2, -1, 0)] == [
        (2, "Tuesday"),
        (None, None),
        (3, "Wednesday"),
    ]


@pytest.mark.parametrize(
    ("rule", "leap_years"),
    [
        ({"interval": "!100,15,10,4", "offset": 15}, [3, 5, 7, 11, 19]),
        ({"interval": "2,5", "offset": 10, "cyclic_interval": True}, [2, 5, 12, 15]),
        ({"interval": "+10,7", "offset": 1}, [1, 8, 10, 15]),
    ],
)
def test_fantasy_calendars_intervals(rule, leap_years):
    reckoning = read_calendar(fantasy(WET_AND_DRY, [{"timespan": 0} | rule])).reckoning
    assert [year for year in range(1, 20) if len(reckoning.days_of(year)) == 21] == leap_years


def test_a_leap_day_in_a_leap_month_counts_the_months_appearances():
    months = [("Wet", 10), ("Extra", 5, {"interval": 3, "offset": 0})]
    reckoning = read_calendar(fantasy(months, [{"timespan": 1, "interval": "2"}])).reckoning
    assert [len(reckoning.days_of(year)) for year in (1, 3, 6, 9, 12)] == [10, 15, 16, 15, 16]


def test_the_first_weekday_is_that_of_year_zero_where_there_is_one(inspect):
    assert (
        inspect.today(fantasy(WET_AND_DRY, today=(0, 0, 1), zero=True, first_day=3))[3]
        == "Wednesday"
    )


def test_what_is_not_carried_over_is_named(inspect):
    file = fantasy(
        [("Wet", 9, {"week": ["A"]})], [{"name": "Odd", "timespan": 0, "adds_week_day": True}]
    )
    file["static_data"] |= {"moons": [{}], "eras": [{"name": "Ash", "settings": {"restart": True}}]}
    notes = " ".join(inspect(file)["not_carried_over"])
    for named in "Moons", "era Ash", "weekdays of Wet", "weekday that Odd adds", "proposal":
        assert named in notes


def test_simple_calendars_pins_offsets_and_shorter_leap_months(inspect):
    months = [
        ("Holiday", 1, 1, FEAST),
        ("Long", 20, 19, {"numericRepresentationOffset": 1, "startingWeekday": 3}),
    ]
    file = {"calendar": simple(months, {"rule": "custom", "customMod": 5}, (7, 1, 0))}
    assert inspect.today(file) == (2, "Long", 7, "Wednesday")
    assert [inspect(file, "--year", year)["year_length"] for year in (9, 10)] == [21, 20]


def test_simple_calendars_first_version_names_a_month_by_its_own_number(inspect):
    months = [
        (name, days, days, {"numericRepresentation": number})
        for name, days, number in [("Wet", 9, 1), ("Feast", 1, -1), ("Dry", 9, 2)]
    ]
    new = simple(months, {"rule": "none"}, (7, 2, 3))
    old = {
        f"{key.removesuffix('s')}Settings": new[key] for key in ("months", "weekdays", "leapYear")
    }
    assert inspect.today(old | {"currentDate": new["currentDate"]})[:3] == (3, "Dry", 7)


def test_of_several_calendars_the_first_is_read_unless_another_is_named():
    several = [realms(year)["calendar"] | {"name": f"In {year}"} for year in (7, 8)]
    file = {"exportVersion": 2, "calendars": several}
    assert [read_calendar(file, which).name for which in ("", "in 8", "2")] == [
        "In 7",
        "In 8",
        "In 8",
    ]
    assert "2. In 8" in read_calendar(file).notes[-1]


def test_calendariums_vault_file(inspect):
    file = OURS / "calendarium-data.json"
    assert [inspect(file, "--year", year)["year_length"] for year in (400, 300)] == [123, 122]
    assert [inspect.today(file, days)[:2] for days in range(4)] == [
        (30, "Seedtime"),
        (31, "Seedtime"),
        (1, "Lantern Night"),
        (1, "Highsun"),
    ]
    assert "Today is Helm, 30 Seedtime 400." in inspect.run(file)[1].out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_calendar_as_windows_saves_it(inspect, encoding):
    text = (OURS / "calendarium-data.json").read_text().replace("Seedtime", "Frühling")
    assert inspect.today(text.encode(encoding))[:2] == (30, "Frühling")


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (b"", "empty"),
        ('{"static_data": ', "not valid JSON"),
        ("[" * 5_000, "recursion limit"),
        ({"year_len": 3}, "holds no calendar"),
        (fantasy([("Wet", "many")]), "timespans.0.length"),
        (fantasy([("Wet", 10**5)]), "Wet: a month has from 1 to 400 days"),
        (fantasy([("Wet", 9)] * 61), "at most 60"),
        (fantasy(WET_AND_DRY, [{"timespan": 7}]), "month number 7"),
        (
            fantasy(WET_AND_DRY, [{"timespan": 0, "interval": "2,3,5,7,11,13,17,19,23,29"}]),
            "overlap",
        ),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_file_that_cannot_be_read_exits_2_and_says_why(inspect, file, why):
    assert why in inspect.refusal(file)


def _places_in(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from _places_in(value)


@given(
    st.sampled_from([*GREGORIAN.values(), realms(1492)]),
    st.lists(
        st.tuples(
            st.integers(0, 999), st.sampled_from([None, 0, -1, 10**30, "", "x", [], {}, 1.5])
        ),
        max_size=4,
    ),
)
def test_a_damaged_calendar_is_read_or_refused_and_never_crashes(document, damage):
    document = deepcopy(document)
    for where, value in damage:
        places = list(_places_in(document))
        node, key = places[where % len(places)]
        node[key] = deepcopy(value)
    try:
        reckoning = read_calendar(document).reckoning
    except FileError:
        return
    assert read_date(reckoning, reckoning.name(5)) == 5


@pytest.mark.outside_file
@pytest.mark.parametrize(
    ("name", "start", "days", "end", "weekday"),
    [
        ("sc-harptos", "30 Flamerule 1492", 2, "Shieldmeet 1492 DR", None),
        ("sc-harptos", "30 Flamerule 1491", 2, "1 Eleasis 1491 DR", "1st"),
        ("sc-harptos", "1 Hammer 1495", 100, "10 Tarsakh 1495 DR", "10th"),
        ("sc-greyhawk", "1 Fireseek 591", 100, "10 Planting 591 cy", "Moonday"),
        ("sc-greyhawk", "28 Sunsebb 591", 1, "1 Needfest 592 cy", None),
        ("sc-gregorian", "today", 1000, "23 December 2024", "Monday"),
        ("sc-golarianpf2e", "1 Abadius 4710", 100, "11 Gozran 4710 AR", "Toilday"),
        ("sc-traveller-ic", "002-1105", 98, "100 Year 1105", "Wonday"),
        ("sc-traveller-ic", "365-1105", 1, "Holiday 1106", None),
        ("fc-harptos-custom-export", "30 Flamerule 1492", 2, "Shieldsmeet 1492", None),
        ("fc-harptos-custom-export", "1 Hammer 1", 547_054, "2 Marpenoth (Leaffall) 1498", "II"),
        ("fc-gregorian-export", "1 January 1", 738_186, "1 February 2022", "Tuesday"),
    ],
)
def test_real_exports_give_their_tools_own_answers(name, start, days, end, weekday):
    reckoning = read_calendar(json_of(outside(f"samples/{name}.json").read_bytes())).reckoning
    day = read_date(reckoning, start, 0) + days
    assert (reckoning.name(day), reckoning.date(day).weekday) == (end, weekday)


@pytest.mark.outside_file
@pytest.mark.parametrize("name", ["sc-gregorian", "fc-gregorian-export", "fc-gregorian-preset"])
def test_real_gregorian_exports_agree_with_datetime(name):
    document = json_of(outside(f"samples/{name}.json").read_bytes())
    agrees_with_datetime(read_calendar(document).reckoning)
