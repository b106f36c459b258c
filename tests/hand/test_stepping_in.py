import pytest
from django.core.exceptions import ValidationError

from campaign.site.audit import audit
from tests.factories import CharacterFactory
from tests.hand.play import ready_ship, results, seen, tick, voyage
from tests.play import client_of, fresh, port, rolled_back, send, url, words
from trade.closures import close_port
from trade.moving import set_own_date


@pytest.fixture
def venture(campaign, ship):
    orders = voyage(ship)
    tick(campaign, 1)
    return campaign.ventures.get(pk=orders.pk)


@pytest.fixture
def step_in(campaign, venture, as_gm):
    def post(**typed):
        usual = {"nonce": 1, "text": "A sail on the horizon", "outcome": "sails on"}
        response = as_gm.post(venture.get_absolute_url(), seen(campaign) | usual | typed)
        assert response.status_code == 302, words(response)

    return post


def outcome(campaign, merchant):
    with rolled_back():
        tick(campaign, 400)
        assert audit()["faults"] == []
        return merchant.reports.get(kind__in=["return", "loss"])


def test_a_ransom_and_a_line_in_the_log(campaign, merchant, step_in):
    without = outcome(campaign, merchant)
    step_in(ransom=300)
    assert not merchant.reports.exists()
    report = outcome(campaign, merchant)
    assert report.proceeds == without.proceeds - 300
    assert sum(amount for entry in report.log for _, amount in entry["money"]) == report.proceeds
    assert "A sail on the horizon." in [entry["text"] for entry in report.log]


def test_a_diversion(campaign, merchant, venture, step_in, as_gm):
    goal = {"dragon": "Tal Qesh", "imperium": "Sicilia", "mercator": "Syracusae"}[campaign.system]
    assert goal not in str(outcome(campaign, merchant).log)
    step_in(divert=port(campaign, goal).pk)
    page = words(as_gm.get(venture.get_absolute_url()))
    assert f"divert: {goal}" in page
    assert ("In Ostia" if campaign.system == "mercator" else f"for {goal}") + "; next due" in page
    assert goal in str(outcome(campaign, merchant).log)


def test_a_rumour_reaches_him_and_changes_nothing(campaign, merchant, venture, step_in, as_player):
    state = venture.state
    for _ in range(2):
        step_in(rumour="She was seen <burning>")
    assert "seen <burning>" in words(as_player.get(merchant.reports.get().get_absolute_url()))
    assert fresh(venture).state == state


def test_telling_the_owner_now(campaign, merchant, step_in):
    send(merchant, None)
    step_in(tell="now")
    assert (merchant.reports.filter(kind="log").count(), results(merchant)) == (1, [])
    tick(campaign)
    assert results(merchant) == []
    step_in(tell="now", nonce=2)
    assert results(merchant) == ["return"]
    assert audit()["faults"] == []


def test_seeing_as_him_shows_his_page_and_leaves_no_mark(campaign, merchant, venture, as_gm):
    other = CharacterFactory(campaign=campaign)
    tick(campaign)
    report, prefix = merchant.reports.get(kind="return"), f"/as/{merchant.pk}"

    assert prefix + report.get_absolute_url() in as_gm.get(prefix + url("character", merchant)).text
    assert as_gm.get(prefix + report.get_absolute_url()).status_code == 200

    assert (fresh(report).seen, fresh(merchant).news_waits) == (False, True)
    assert as_gm.get(prefix + url("character", other)).status_code == 404
    assert as_gm.get(f"{prefix}//elsewhere.example/").status_code == 404


def test_the_table_view_is_the_same_whatever_is_at_sea(campaign, venture, step_in, as_gm):
    before = words(as_gm.get(url("table", campaign)))
    step_in(outcome="lost")
    assert words(as_gm.get(url("table", campaign))) == before
    assert "Gull" not in before


def test_the_truth_opens_when_the_campaign_ends(campaign, venture, step_in, as_gm):
    fellow, page = (
        client_of(CharacterFactory(campaign=campaign).player),
        url("true_log", campaign, venture),
    )
    step_in()
    as_gm.post(url("end_campaign", campaign), {"over": "yes"})
    assert fellow.get(page).status_code == 404

    as_gm.post(url("end_campaign", campaign), {"over": "yes", "sure": "on"})
    assert "A sail on the horizon" in words(fellow.get(page))
    assert page in fellow.get(url("truth", campaign)).text
    assert client_of(CharacterFactory().player).get(page).status_code == 404

    with pytest.raises(ValidationError, match="is over"):
        ready_ship(venture.orders.character, "After")

    as_gm.post(url("end_campaign", campaign), {"over": "no"})
    assert fellow.get(page).status_code == 404


@pytest.mark.parametrize("slip", [{"delay": 700}, {"ransom": 50_000}])
def test_a_ruling_that_looks_like_a_slip_asks_first(campaign, venture, as_gm, step_in, slip):
    typed = seen(campaign) | {"nonce": 1, "text": "Held", "outcome": "sails on"} | slip
    assert "Yes, I mean it" in words(as_gm.post(venture.get_absolute_url(), typed))
    assert fresh(venture).state == venture.state
    step_in(sure="on", **slip)
    assert campaign.acts.filter(text__startswith="Ruled").exists()


def test_the_table_view_has_no_news_that_a_lagging_character_lacks(campaign, gm, merchant, as_gm):
    set_own_date([merchant], gm, campaign.day)
    tick(campaign, 7)
    before = words(as_gm.get(url("table", campaign)))
    close_port(campaign, gm, campaign.ports.last(), 30, 40)
    assert words(as_gm.get(url("table", campaign))) == before
    set_own_date([merchant], gm, None)
    assert words(as_gm.get(url("table", campaign))) != before
