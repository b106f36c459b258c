import pytest

from campaign.ledger import grant
from tests.factories import CharacterFactory, ShipFactory
from tests.play import HOME_ON_DAY_21, advance, answers, fresh, port, sail, url, words
from trade.closures import close_port
from trade.founding import change_settings
from trade.models import Orders

HTMX = {"HX-Request": "true"}


@pytest.fixture
def give(as_player, ship):
    def post(headers=None, **typed):
        return as_player.post(url("give_orders", ship), answers(ship, **typed), headers=headers)

    return post


@pytest.mark.parametrize("cargo", ["10000", "10,000", "10 000", "10,000 gp"])
def test_orders_reserve_their_money(merchant, give, cargo):
    give(cargo=cargo)
    assert fresh(merchant).purse == 85_000


def test_the_odds_are_shown_as_he_types_and_nothing_is_ordered(give):
    page = words(give(HTMX))
    assert "Ship lost 19% Mean profit −1,770" in page
    assert "Home between 22 Thaw 412 and 13 Seedtide 412" in page
    assert "These odds are exact" in page
    assert not Orders.objects.exists()


def test_the_odds_can_be_asked_for_without_scripts(give):
    assert "Ship lost 19%" in words(give(preview=""))
    assert not Orders.objects.exists()


def test_an_estimate_is_labelled(give):
    stops = ["Isenvik", "Skarn", "Dromhavn", "Aldermouth", "Saltmarch", "Tal Qesh", "Ombara"]
    assert "These odds are an estimate" in words(give(HTMX, stops=stops, rebuy="10000"))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"cargo": "10,001"}, "Gull carries at most 10,000 in cargo."),
        ({"cargo": "0"}, "Gull is empty."),
        ({"cargo": "10.000"}, "could mark thousands or a fraction"),
        ({"stops": ["Skarn", "Barduk"]}, "Barduk is her home port"),
        ({"stops": []}, "Name at least one stop."),
        ({"stops": ["Skarn", "Ombara"] * 7}, "at most 12 stops"),
        ({"max_weeks": "5"}, "the shortest limit that will do is 6."),
        ({"min_margin": "lots"}, "Enter a number such as"),
        ({"keep_unsold": "on"}, "name a margin"),
    ],
)
def test_bad_orders_are_refused_with_the_cause_and_the_form_is_kept(merchant, give, typed, why):
    response = give(rebuy="7 500", **typed)
    assert why in words(response)
    assert 'value="7 500"' in response.text
    assert response.text.count(" selected>") == min(len(typed.get("stops", "1")), 12)
    assert not Orders.objects.exists()
    assert why in words(give(HTMX, **typed))


def test_an_empty_purse_is_refused(gm, merchant, give):
    grant(merchant, gm, -95_000, "robbed")
    assert "That costs 10,000 gp; the purse has 0 gp." in words(give())
    assert not Orders.objects.exists()


def test_a_ship_at_sea_takes_no_orders(campaign, merchant, ship, give):
    sail(ship)
    advance(campaign, days=1)
    response = give(cargo="4,321")
    assert "Gull is at sea" in words(response)
    assert 'value="4,321"' in response.text
    assert fresh(merchant).purse == 85_000


def test_orders_from_before_a_tick_are_refused_and_can_be_given_again(campaign, give):
    advance(campaign, weeks=1)
    response = give(written_on=0)
    assert "The date moved to 8 Thaw 412" in words(response)
    assert 'name="written_on" value="7"' in response.text
    assert not Orders.objects.exists()


def test_a_double_click_makes_one_voyage(campaign, merchant, give):
    assert give().status_code == give().status_code == 302
    advance(campaign, days=1)
    assert campaign.ventures.get().orders.versions.count() == 1
    assert fresh(merchant).purse == 85_000


def test_a_change_moves_only_the_difference_and_may_spend_what_was_reserved(gm, merchant, give):
    give(cargo="6000")
    grant(merchant, gm, -88_000, "robbed")
    give(cargo="7000", stops=["Skarn"])
    assert fresh(merchant).purse == 0
    assert [each.body["cargo"] for each in Orders.objects.get().versions.all()] == [6000, 7000]


def test_cancelling_gives_the_money_back_once(campaign, merchant, ship, as_player):
    orders = sail(ship)
    for _ in range(2):
        as_player.post(url("cancel_orders", orders))
    advance(campaign, weeks=1)
    assert (fresh(merchant).purse, campaign.ventures.count()) == (95_000, 0)


def test_orders_that_have_sailed_are_past_recall(campaign, merchant, ship, as_player):
    orders = sail(ship)
    advance(campaign, days=1)
    assert "past recall" in words(as_player.post(url("cancel_orders", orders), follow=True))
    assert fresh(merchant).purse == 85_000


def test_same_again_repeats_the_last_orders_that_sailed(campaign, merchant, ship, as_player):
    first = sail(ship, dice=HOME_ON_DAY_21, min_margin=0, max_weeks=9, cargo=9_000)
    advance(campaign, weeks=3)
    as_player.post(url("cancel_orders", sail(ship, ["Skarn"])))

    (berth,) = as_player.get(merchant.get_absolute_url()).context["berths"]
    as_player.post(url("give_orders", ship), dict(berth.again.lists()))

    assert Orders.objects.get(status="waiting").body == first.body


def test_d9_a_kept_cargo_sails_again_without_being_bought(campaign, merchant, ship):
    sail(ship, dice={"arrival": [1, 1], "delay": [1]}, min_margin=10, keep_unsold=True)
    advance(campaign, weeks=3)
    assert (fresh(ship).cargo, merchant.reports.get().profit) == (10_000, -500)

    sail(ship, dice=HOME_ON_DAY_21, cargo=0)
    advance(campaign, weeks=3)
    assert (fresh(ship).cargo, merchant.reports.first().profit) == (0, 425)
    assert fresh(merchant).purse == 95_000 - 500 + 425


def test_the_record_says_who_entered_each_order(campaign, gm, as_gm):
    ship = ShipFactory(owner=CharacterFactory(campaign=campaign, player=None))
    as_gm.post(url("give_orders", ship), answers(ship))
    for address in campaign.get_absolute_url(), Orders.objects.get().get_absolute_url():
        assert f"Entered by {gm.name}" in words(as_gm.get(address))


def test_a_stale_page_does_not_overwrite_newer_orders(ship, give):
    newer = sail(ship, ["Ombara"], cargo=2_000)
    assert "Other orders were given while you were writing. Gull" in words(give(replacing=""))
    assert fresh(newer).body["cargo"] == 2_000


def test_same_again_buys_only_what_fits_beside_a_kept_cargo(campaign, merchant, ship, as_player):
    sail(ship, dice={"arrival": [1, 1], "delay": [1]}, cargo=8_000, min_margin=10, keep_unsold=True)
    advance(campaign, weeks=3)
    (berth,) = as_player.get(merchant.get_absolute_url()).context["berths"]
    assert berth.again["cargo"] == "2,000"


def test_the_owner_is_told_when_the_gm_changes_the_odds_of_waiting_orders(
    campaign, gm, merchant, ship, as_player
):
    orders = sail(ship)
    change_settings(campaign, gm, name="Renamed")
    close_port(campaign, gm, port(campaign, "Skarn"), 0, 50)
    assert not merchant.reports.exists()

    change_settings(campaign, gm, preset="fair-winds")
    close_port(campaign, gm, merchant.home, 20, 59)

    assert [report.headline[:30] for report in merchant.reports.all()] == [
        "The odds have changed for Gull"
    ] * 2
    assert "Ship lost 4%" in words(as_player.get(orders.get_absolute_url()))
    assert fresh(orders).latest == 60
