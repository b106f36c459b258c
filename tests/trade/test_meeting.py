import pytest
from django.core.exceptions import ValidationError

from campaign.site.audit import audit
from ships.shipyard import buy_ships
from tests.play import HOME_ON_DAY_21, LOST_ON_DAY_7, advance, fresh, port, sail, send, url, words
from trade.founding import change_settings
from trade.house_rules import change_terms
from trade.moving import set_own_date


@pytest.fixture(autouse=True)
def _the_books_balance(db):
    yield
    assert audit()["faults"] == []


@pytest.fixture
def why(campaign, as_gm):
    return lambda: as_gm.get(campaign.get_absolute_url()).context["survey"].untold[0].why


def test_a_returned_ship_and_her_money_wait_for_her_owner(campaign, merchant, ship, why):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, home_on=60)

    advance(campaign, days=59)
    assert (merchant.reports.count(), fresh(merchant).purse, fresh(ship).status) == (
        0,
        85_000,
        "sea",
    )
    assert why() == "What came home waits at Barduk, and Maren is away until 1 Blossom 412."

    advance(campaign, weeks=1)
    assert (merchant.reports.get().day, fresh(merchant).purse, fresh(ship).status) == (
        60,
        95_425,
        "port",
    )


def test_another_port_will_not_do_and_a_move_discloses_at_once(campaign, merchant, ship, why):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, "Saltmarch")
    advance(campaign, weeks=5)
    assert why() == "What came home waits at Barduk, and Maren is in Saltmarch."

    send(merchant, "Barduk")
    assert merchant.reports.get().day == 35


def test_a_visit_in_the_middle_of_a_tick_is_a_meeting(campaign, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, home_on=25)
    send(merchant, None, first_day=26)
    advance(campaign, weeks=10)
    assert merchant.reports.get().day == 25


def test_he_who_leaves_on_the_day_she_comes_home_misses_her(campaign, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, first_day=21)
    advance(campaign, weeks=10)
    assert not merchant.reports.exists()


def test_a_stay_entered_late_replaces_what_was_recorded_since(campaign, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, first_day=15)
    advance(campaign, weeks=6)
    send(merchant, "Barduk", first_day=10)
    assert merchant.reports.get().day == 21


def test_d11_word_of_a_loss_finds_him_in_any_port_and_says_nothing_more(
    campaign, merchant, ship, why
):
    sail(ship, dice=LOST_ON_DAY_7)
    send(merchant, None)
    advance(campaign, weeks=3)
    assert why() == "Word is on its way, and arrives on 29 Thaw 412."
    advance(campaign, weeks=2)
    assert why() == "Word waits in any port, and Maren is away."

    send(merchant, "Isenvik")

    report = merchant.reports.get()
    assert (report.headline, report.day, report.profit) == ("Gull is lost", 35, -15_000)
    assert [entry["day"] for entry in report.log] == [0, 35]
    assert "Saltmarch" not in str(report.log)
    assert fresh(ship).status == "lost"


def test_d11_the_log_can_come_with_the_word(campaign, gm, merchant, ship):
    change_terms(campaign, gm, loss_tells_log=True)
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=4)
    assert "lost before she made Saltmarch (rolled 95" in merchant.reports.get().log[-1]["text"]


def test_a_campaign_may_tell_on_the_same_day_anywhere(campaign, gm, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None)
    advance(campaign, weeks=4)
    change_settings(campaign, gm, meeting="anywhere")
    assert merchant.reports.get().day == 21


def test_he_learns_nothing_after_his_own_date(campaign, gm, merchant, ship, why, as_player):
    sail(ship, dice=HOME_ON_DAY_21)
    set_own_date([merchant], gm, 0)
    advance(campaign, weeks=8)
    set_own_date([merchant], gm, 20)
    assert why() == "Maren's own date is 21 Thaw 412; the news is due on 22 Thaw 412."
    assert "21 Thaw 412, in Barduk" in words(as_player.get(merchant.get_absolute_url()))

    set_own_date([merchant], gm, 21)
    assert merchant.reports.get().day == 21


def test_while_he_lags_he_cannot_spend_and_orders_are_drafts(campaign, gm, merchant, ship):
    set_own_date([merchant], gm, 0)
    advance(campaign, weeks=1)
    with pytest.raises(ValidationError, match="can spend nothing"):
        buy_ships(merchant, gm, ship.type, ["Second"])
    draft = sail(ship)
    advance(campaign, weeks=1)
    assert (fresh(draft).status, fresh(merchant).purse) == ("draft", 95_000)

    set_own_date([merchant], gm, None)
    assert sail(ship) == draft
    assert (fresh(draft).status, fresh(merchant).purse) == ("waiting", 85_000)


@pytest.mark.parametrize(
    ("date", "why"),
    [("21 Thaw", "or money has moved, on 22 Thaw"), ("1 Seedtide", "ahead of")],
)
def test_an_own_date_cannot_take_back_news_or_outrun_the_clock(
    campaign, merchant, ship, as_gm, date, why
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=4)
    response = as_gm.post(url("own_date", campaign), {"party": merchant.pk, "day": date})
    assert why in words(response)
    assert fresh(merchant).own_day is None


def test_the_gm_moves_a_character_by_the_form_and_can_drop_the_plan(campaign, merchant, as_gm):
    skarn = f"port-{port(campaign, 'Skarn').pk}"
    answers = {"party": merchant.pk, "place": skarn, "note": "at court", "home_on": "9 thaw"}
    page = words(as_gm.post(url("move", campaign), answers, follow=True))
    assert "In Skarn (at court); in Barduk from 9 Thaw 412." in page
    page = words(as_gm.post(url("drop_plan", merchant), {"day": 8}, follow=True))
    assert page.endswith("is to be From 1 Thaw 412: in Skarn (at court)")


def test_an_old_trip_entered_late_leaves_later_stays_alone(campaign, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, first_day=15)
    advance(campaign, weeks=6)
    send(merchant, "Ombara", first_day=3, home_on=9)
    assert not merchant.reports.exists()


def test_a_move_with_no_end_drops_the_planned_return(campaign, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None, home_on=30)
    send(merchant, None, note="captured")
    advance(campaign, weeks=10)
    assert not merchant.reports.exists()


def test_a_move_in_the_past_that_would_tell_something_asks_first(campaign, merchant, ship, as_gm):
    sail(ship, dice=HOME_ON_DAY_21)
    send(merchant, None)
    advance(campaign, weeks=6)
    answers = {"party": merchant.pk, "place": f"port-{merchant.home_id}", "first_day": "2 Thaw"}

    assert "already heard: Gull is home" in words(as_gm.post(url("move", campaign), answers))
    assert not merchant.reports.exists()

    as_gm.post(url("move", campaign), answers | {"sure": "on"})
    assert merchant.reports.exists()


def test_an_id_too_large_to_exist_is_no_crash(campaign, as_gm):
    huge = "9" * 25
    assert as_gm.get(f"{url('ventures', campaign)}{huge}/").status_code == 404
    assert "party" in as_gm.post(url("move", campaign), {"party": huge}).context["form"].errors
