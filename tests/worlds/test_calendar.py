import json

from campaign.calendars.months import Month
from campaign.calendars.reckoning import Reckoning
from tests.factories import CharacterFactory, ImperiumFactory, ShipFactory
from tests.imperium.play import ALL_LOST, change, venture
from tests.play import HOME_ON_DAY_21, advance, client_of, fresh, gm_of, sail, send, url, words
from tests.readers.documents import GREGORIAN, realms
from tests.worlds.play import resend, upload
from trade.redating import change_calendar
from trade.rules.imperium.areas import corn_key


def imported(client, campaign, document):
    return client.post(
        url("calendar", campaign), {"which": "", "file": upload(json.dumps(document))}
    )


def test_an_import_is_previewed_and_saved_with_the_gms_corrections(campaign, as_gm):
    page = imported(as_gm, campaign, realms(1492))
    assert "Today is 10th, 30 Flamerule 1492 DR" in words(page)
    assert "1492 DR has 62 days" in words(page)
    assert fresh(campaign).date(0) == "1 Thaw 412"

    resend(as_gm, page, today="eleasis 3, 1500", weekday="7")
    reckoning = fresh(campaign).reckoning
    assert (reckoning.name(0), reckoning.date(0).weekday) == ("3 Eleasis 1500 DR", "7th")


def test_a_new_calendar_renames_days_and_moves_no_event(campaign, as_gm, as_player, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=10)
    resend(as_gm, imported(as_gm, campaign, GREGORIAN["Calendarium"]), today="25 February 2024")

    assert "Advanced from 15 February 2024 to 25 February 2024" in words(
        as_gm.get(url("acts", campaign))
    )
    advance(campaign, days=11)
    report = merchant.reports.get(kind="return")
    assert (report.day, report.proceeds) == (21, 10_425)
    assert "To Maren, 7 March 2024" in words(as_player.get(report.get_absolute_url()))


def test_a_corn_rebellion_outlives_a_change_of_calendar(db):
    campaign = ImperiumFactory()
    owner, gm = CharacterFactory(campaign=campaign), client_of(gm_of(campaign))
    change(campaign, Roma={"corn": {corn_key(campaign.reckoning, 0): "2"}})
    resend(gm, gm.get(url("calendar", campaign)), today="5 June 712")
    advance(campaign, days=30)
    assert "this month is × 2" in words(gm.get(url("gazette", owner)))


def test_rows_are_added_and_removed_without_scripts(campaign, as_gm):
    page = resend(as_gm, as_gm.get(url("calendar", campaign)), preview="insert months-0")
    feast = {"months-1-name": "Lamps", "months-1-days": "1", "months-1-is_festival": "on"}
    page = resend(as_gm, page, **feast, preview="remove months-2")
    page = resend(as_gm, page, preview="insert leaps--1")
    resend(as_gm, page, **{"leaps-0-month": "thaw", "leaps-0-years": "4"})
    assert [fresh(campaign).date(day) for day in (30, 31, 32)] == [
        "31 Thaw 412",
        "Lamps 412",
        "1 Blossom 412",
    ]


def test_a_bad_calendar_is_refused_and_kept(campaign, as_gm):
    editor = as_gm.get(url("calendar", campaign))
    page = resend(as_gm, editor, **{"months-2-days": "lots", "months-3-years": "often"})
    assert "Months, row 3, days: Enter a whole number" in words(page)
    assert "“often” is no leap rule" in words(page)
    assert 'value="lots"' in page.text
    assert "Give the year too" in words(resend(as_gm, editor, today="3 Thaw"))
    assert "holds no calendar" in words(imported(as_gm, campaign, {"a": 1}))


def test_an_editor_from_before_a_tick_does_not_turn_the_date_back(campaign, as_gm):
    editor = as_gm.get(url("calendar", campaign))
    advance(campaign, days=3)
    assert "The clock moved to 4 Thaw 412" in words(resend(as_gm, editor, era="AT"))
    assert fresh(campaign).date(3) == "4 Thaw 412"


def test_a_players_month_has_his_departures_returns_and_news(campaign, merchant, ship, as_player):
    other = CharacterFactory(campaign=campaign)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    month = words(as_player.get(url("almanac", merchant)))
    assert "1 Thaw 412 Gull left 22 Thaw 412 Gull could first be home" in month
    later = as_player.get(url("almanac", merchant), {"date": "1 Seedtide"})
    assert "13 Seedtide 412 Gull is due home at the latest" in words(later)
    assert "Gull" not in client_of(other.player).get(url("almanac", other)).text

    advance(campaign, days=20)
    assert "Gull left 22 Thaw 412 Gull is home Go to" in words(
        as_player.get(url("almanac", merchant))
    )


def test_upkeep_is_refunded_for_the_months_that_were_paid(db):
    campaign = ImperiumFactory()
    owner, gm = CharacterFactory(campaign=campaign), gm_of(campaign)
    venture(owner, [ShipFactory(owner=owner)], dice=ALL_LOST)
    send(owner, None)
    advance(campaign, days=70)
    weeks = Reckoning([Month("Week", 7, "summer")], ["Day"])
    change_calendar(fresh(campaign), gm, weeks, 70)
    send(fresh(owner), "Roma")
    assert [each.amount for each in owner.entries.filter(kind="upkeep").order_by("id")] == [
        -100,
        -100,
        100,
    ]


def test_today_follows_a_month_and_an_era_that_are_renamed(campaign, as_gm):
    for era in "DR", "AR":
        resend(as_gm, as_gm.get(url("calendar", campaign)), era=era, **{"months-0-name": era * 2})
    assert fresh(campaign).date(0) == "1 ARAR 412 AR"


def test_the_calendar_can_be_taken_from_a_worlds_file(campaign, as_gm):
    roman = ImperiumFactory(by=gm_of(campaign))
    world = as_gm.get(url("export_world", roman)).json()
    assert "1 June 712 AUC" in words(imported(as_gm, campaign, world))
