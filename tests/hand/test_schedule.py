from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from campaign.mail.worker import send_due
from campaign.models import Schedule, User
from campaign.timetable import Timetable
from tests.factories import CharacterFactory
from tests.hand.play import ready_ship, seen, tick, voyage
from tests.play import client_of, every_sunday, fresh, gm_of, url, words
from trade.turns import keep_schedules

pytestmark = pytest.mark.sea_trade
SUNDAY = datetime(2027, 3, 21, 17, tzinfo=UTC)  # 18:00 in Berlin, a week before the clocks change


@pytest.fixture(autouse=True)
def clock(settings):
    settings.SESSION_COOKIE_AGE = 10**8
    with time_machine.travel(SUNDAY - timedelta(days=3)) as traveller:
        yield traveller


@pytest.fixture
def at(clock, mail_on, campaign):
    def wait(moment):
        clock.move_to(moment)
        keep_schedules()
        send_due()
        return fresh(campaign).day

    return wait


def test_turns_keep_the_hour_on_the_wall_across_a_change_of_the_clocks(campaign, at):
    every_sunday(campaign)
    second, next_turn = timedelta(seconds=5), SUNDAY + timedelta(days=7, hours=-1)
    moments = SUNDAY - second, SUNDAY, SUNDAY + second, next_turn - second, next_turn
    assert [at(each) for each in moments] == [0, 7, 7, 7, 14]


@pytest.mark.parametrize(("day", "utc"), [(date(2027, 3, 28), 1), (date(2027, 10, 31), 0)])
def test_an_hour_that_is_skipped_or_repeated_has_one_turn(day, utc):
    table = Timetable([6], time(2, 30), "Europe/Berlin", 1, day)
    turn = table.next_after(datetime.combine(day - timedelta(1), time(12), UTC))
    assert turn == datetime.combine(day, time(utc, 30), UTC)
    assert table.next_after(turn).date() == day + timedelta(7)


@given(
    st.datetimes(datetime(2020, 1, 1), datetime(2037, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["Europe/Berlin", "Pacific/Auckland", "America/St_Johns", "Asia/Kathmandu"]),
    st.integers(0, 6),
    st.integers(1, 8),
)
def test_turns_are_whole_weeks_apart_on_the_wall(moment, zone, weekday, weeks):
    table = Timetable([weekday], time(18), zone, weeks, date(2027, 1, 1))
    first = table.next_after(moment)
    one, two = (each.astimezone(ZoneInfo(zone)) for each in (first, table.next_after(first)))
    assert (one.weekday(), one.time(), two - one) == (weekday, time(18), timedelta(weeks=weeks))


@pytest.mark.parametrize("typed", ["18:00", "6 pm", "6.00 P.M.", "18h"])
def test_the_schedule_as_it_is_typed(campaign, as_gm, typed):
    answers = {"count": 1, "unit": "month", "weekdays": 6, "every_weeks": 1, "remind_hours": 24}
    as_gm.post(url("turns", campaign), answers | {"at": typed, "zone": "berlin"})
    assert Schedule.objects.get().next_at == SUNDAY


def test_after_downtime_one_turn_runs_and_the_umpire_is_told(campaign, at, as_gm, mailoutbox):
    every_sunday(campaign)
    later = SUNDAY + timedelta(weeks=5, days=1)
    assert [at(later), at(later + timedelta(hours=1))] == [7, 7]
    assert [each.to for each in mailoutbox] == [[gm_of(campaign).email]]
    assert "was not running" in words(as_gm.get(campaign.get_absolute_url()))


def test_a_pause_and_an_extension(campaign, at, as_gm):
    every_sunday(campaign)
    for _ in range(2):
        as_gm.post(url("turns", campaign), {"seen": SUNDAY.isoformat(), "more": 2, "hours": 24})
    assert [at(SUNDAY + timedelta(days=days)) for days in (1, 2)] == [0, 7]

    as_gm.post(url("steer_turns", campaign), {"do": "pause"})
    assert at(SUNDAY + timedelta(days=10)) == 7
    as_gm.post(url("steer_turns", campaign), {"do": "resume"})
    assert [at(SUNDAY + timedelta(days=days)) for days in (11, 14)] == [7, 14]


def test_a_turn_held_for_review_tells_nobody_until_it_is_committed(
    campaign, ship, at, as_gm, mailoutbox
):
    voyage(ship)
    every_sunday(campaign, count=4, is_reviewed=True)
    assert at(SUNDAY) == 0
    assert [each.to for each in mailoutbox] == [[gm_of(campaign).email]]

    turn = as_gm.get(url("preview", campaign)).context["turn"]
    answers = {"span": "chosen", "count": turn.days, "unit": 1, "previewed": turn.outcome}
    as_gm.post(campaign.get_absolute_url(), seen(campaign) | answers)

    assert at(SUNDAY + timedelta(hours=1)) == 28
    assert "Gull is home" in mailoutbox[1].body
    assert not Schedule.objects.get().is_held


def test_reminders_go_once_to_those_who_owe_orders_in_their_own_time(campaign, at, mailoutbox):
    idle, busy, passing = (CharacterFactory(campaign=campaign) for _ in range(3))
    User.objects.filter(pk=idle.player_id).update(time_zone="America/New_York")
    voyage(ready_ship(busy, "Gull"))
    client_of(passing.player).post(url("pass_turn", passing), {"passes": "yes"})
    every_sunday(campaign)

    for hours in 25, 23, 20:
        at(SUNDAY - timedelta(hours=hours))

    (letter,) = mailoutbox
    assert letter.to == [idle.player.email]
    assert "13:00 (America/New York)" in letter.body.replace("_", " ")


def test_a_late_review_leaves_time_and_an_undo_holds_the_turn_again(
    campaign, merchant, at, as_gm, as_player
):
    every_sunday(campaign, is_reviewed=True)
    as_player.post(url("pass_turn", merchant), {"passes": "yes"})
    at(SUNDAY)
    at(SUNDAY + timedelta(days=6, hours=22))
    tick(campaign, 7)
    assert Schedule.objects.get().next_at.date() == date(2027, 4, 4)

    as_gm.post(url("undo", campaign), seen(campaign))
    assert Schedule.objects.get().is_held
    assert "Has none to give" in words(as_gm.get(url("turns", campaign)))


def test_reopening_a_campaign_runs_no_turn(campaign, at, as_gm):
    every_sunday(campaign)
    as_gm.post(url("end_campaign", campaign), {"over": "yes", "sure": "on"})
    at(SUNDAY + timedelta(days=1))
    as_gm.post(url("end_campaign", campaign), {"over": "no"})
    assert at(SUNDAY + timedelta(days=2)) == 0
