import pytest
from django.core.exceptions import ValidationError

from tests.factories import CampaignFactory, CharacterFactory, ShipFactory, coast_from
from tests.play import advance, sail, url, words
from tests.worlds.play import join, new_port


@pytest.fixture
def mules(campaign, merchant):
    new_port(campaign, "Highmoor")
    join(campaign, "Barduk", "Highmoor", 3, "road")
    join(campaign, "Highmoor", "Skarn", 4, "road")
    return ShipFactory(owner=merchant, size="mule", name="Plodder")


def test_d14_caravans_are_sold_only_where_a_road_leads(campaign, merchant, as_player):
    assert "Mule train" not in as_player.get(url("shipyard", merchant)).text
    join(campaign, "Barduk", "Skarn", 9, "road")
    assert "Mule train" in as_player.get(url("shipyard", merchant)).text


def test_d14_a_caravan_has_its_own_roads_table_and_tolls(campaign, merchant, mules, as_player):
    sail(mules, stops=["Skarn"], cargo=4_000, dice={"arrival": [62, 50], "delay": [1]})
    advance(campaign, days=1)
    assert "On the road" in words(as_player.get(merchant.get_absolute_url()))
    advance(campaign, days=20)
    report = merchant.reports.get()
    assert (report.day, report.proceeds) == (21, 5_200 - 260 - 150)
    assert "We made Skarn (rolled 62, 1 town bypassed)" in report.log[1]["text"]
    assert ["Toll", -150] in report.log[1]["money"]


def test_d14_ships_keep_off_roads_and_caravans_off_the_sea(mules, ship):
    with pytest.raises(ValidationError, match="No road leads to Saltmarch"):
        sail(mules, cargo=100)
    with pytest.raises(ValidationError, match="No route leads to Highmoor"):
        sail(ship, stops=["Highmoor"])


def test_d14_ice_does_not_stop_a_caravan(db):
    campaign = CampaignFactory(reckoning=coast_from("1 Frost 412"))
    campaign.ports.update(ice_chance=100)
    join(campaign, "Barduk", "Skarn", 2, "road")
    mules = ShipFactory(owner=CharacterFactory(campaign=campaign), size="mule")
    orders = sail(mules, stops=["Skarn"], cargo=100, dice={"arrival": [50, 50], "delay": [1]})
    advance(campaign, days=11)
    assert (mules.owner.reports.get().day, orders.earliest, orders.latest) == (11, 11, 18)
