from campaign.ledger import grant
from tests.factories import CampaignFactory
from tests.play import LOST_ON_DAY_7, advance, fresh, sail, url, words


def buy(client, owner, name, size=0):
    answers = {
        "nonce": "1",
        "type": owner.campaign.ship_types.filter(travels="water")[size].pk,
        "name": name,
    }
    return client.post(url("shipyard", owner), answers, follow=True)


def test_d1_a_double_click_buys_one_ship_at_her_price(merchant, as_player):
    for _ in range(2):
        assert "Grey Gull lies ready at Barduk" in words(buy(as_player, merchant, " Grey  Gull", 1))
    assert (merchant.ships.count(), fresh(merchant).purse) == (1, 85_000)


def test_a_thin_purse_is_refused_and_the_name_is_kept(gm, merchant, as_player):
    grant(merchant, gm, -95_001, "robbed")
    response = buy(as_player, merchant, "Gull")
    assert "That costs 5,000 gp; the purse has 4,999 gp." in words(response)
    assert 'value="Gull"' in response.text
    assert not merchant.ships.exists()


def test_a_name_is_free_again_only_when_he_knows_her_lost(campaign, merchant, ship, as_player):
    sail(ship, dice=LOST_ON_DAY_7)
    advance(campaign, weeks=3)
    assert "already has a ship called gull" in words(buy(as_player, merchant, "gull"))
    advance(campaign, weeks=1)
    assert "lies ready" in words(buy(as_player, merchant, "gull"))


def test_a_hull_from_another_campaign_is_refused(merchant, as_player):
    answers = {
        "nonce": "1",
        "type": CampaignFactory().ship_types.filter(travels="water")[0].pk,
        "name": "Gull",
    }
    assert "type" in as_player.post(url("shipyard", merchant), answers).context["form"].errors
