import pytest

from campaign.models import Campaign
from tests.factories import UserFactory
from tests.play import client_of, fresh, url, words

ANSWERS = {
    "nonce": "1",
    "name": "Salt Roads",
    "system": "dragon",
    "preset_dragon": "fair-winds",
    "calendar": "coast",
    "starting_purse": "25 000",
}


@pytest.fixture
def founder(db):
    return client_of(UserFactory(may_found=True))


def test_one_page_makes_a_campaign_once_with_a_link_for_the_players(founder):
    for _ in range(2):
        response = founder.post(url("found"), ANSWERS, follow=True)

    campaign = Campaign.objects.get()
    assert "1 Thaw 412" in words(response)
    assert campaign.invitations.get().token in response.text
    assert (campaign.starting_purse, campaign.terms["table"][0]["sales"][0]) == (25_000, 95)


def test_d2_the_coast_is_nine_ports_in_three_countries_with_ice_in_the_north(campaign):
    ports = [(port.region, port.ice_chance) for port in campaign.ports.all()]
    assert ports == [("Dromir", 50)] * 3 + [("Barduk", 0)] * 3 + [("Chu'unar", 0)] * 3


def test_the_gm_is_told_that_the_published_table_loses_money(founder):
    assert "most voyages lose money" in words(founder.get(url("found")))


def test_a_calendar_of_his_own(founder):
    own = {
        "calendar": "own",
        "months": "Wet, 40, winter\nDry, 50, summer",
        "weekdays": "Ar, Be, Ce",
    }
    page = words(founder.post(url("found"), ANSWERS | own | {"start": "dry 2, 901"}, follow=True))
    assert "Ar, in summer 2 Dry 901" in page


def test_a_bad_calendar_is_refused_and_kept(founder):
    response = founder.post(url("found"), ANSWERS | {"calendar": "own", "months": "Wet, forty"})
    assert "Line 1: give a name, days and a season" in words(response)
    assert "Wet, forty" in response.text
    assert not Campaign.objects.exists()


def test_settings_change_the_coin_and_are_recorded(campaign, as_gm):
    typed = as_gm.get(url("settings", campaign)).context["form"].initial
    as_gm.post(
        url("settings", campaign), typed | {"home_port": campaign.home_port_id, "coin": "crowns"}
    )

    assert fresh(campaign).coins(5) == "5 crowns"
    assert "coin: crowns" in campaign.acts.latest("at").text
