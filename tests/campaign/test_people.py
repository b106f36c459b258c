from campaign.invitations import invite
from tests.factories import CampaignFactory, CharacterFactory
from tests.play import HOME_ON_DAY_21, advance, fresh, port, sail, url, words


def test_one_person_runs_one_campaign_and_plays_twice_in_another(gm, as_gm):
    other = CampaignFactory(name="Elsewhere")
    for name in "Castor", "Pollux":
        CharacterFactory(campaign=other, player=gm, name=name)

    page = words(as_gm.get("/"))

    assert all(name in page for name in ("Western Sea", "Castor", "Pollux"))
    assert as_gm.get(other.get_absolute_url()).status_code == 404


def test_the_gm_gives_and_takes_with_a_reason_once_for_a_double_click(
    campaign, merchant, as_gm, as_player
):
    answers = {"nonce": "1", "direction": -1, "amount": "1 500", "reason": "a fine"}
    for _ in range(2):
        as_gm.post(url("grant", merchant), answers)

    assert fresh(merchant).purse == 98_500
    assert "You pay 1,500 gp: a fine" in words(as_player.get(merchant.get_absolute_url()))
    assert "Took 1,500 gp from Maren: a fine" in words(as_gm.get(url("acts", campaign)))


def test_money_needs_a_reason(merchant, as_gm):
    response = as_gm.post(url("grant", merchant), {"nonce": "1", "direction": 1, "amount": "5"})
    assert list(response.context["form"].errors) == ["reason"]


def test_the_last_gm_cannot_step_down(campaign, as_gm):
    response = as_gm.post(
        url("change_member", campaign.members.get()), {"role": "player"}, follow=True
    )
    assert "needs a GM" in words(response)
    assert campaign.members.get().is_gm


def test_a_gm_who_is_put_down_cannot_climb_back_by_a_link(campaign, gm, merchant, as_gm):
    member, link = campaign.members.get(user=merchant.player), invite(campaign, gm, "gm")
    for role in "gm", "player":
        as_gm.post(url("change_member", member), {"role": role})
    assert not fresh(link).is_open


def test_a_removed_player_loses_his_character_and_it_stays(campaign, merchant, as_gm, as_player):
    as_gm.post(url("remove_member", campaign.members.get(user=merchant.player)), {"sure": "on"})
    assert as_player.get(merchant.get_absolute_url()).status_code == 404
    assert fresh(merchant).purse == 100_000
    assert not campaign.invitations.filter(is_open=True).exists()


def test_a_character_cannot_be_given_to_a_stranger(merchant, as_gm):
    answers = {"name": "Maren", "home": merchant.home_id, "player": CharacterFactory().player_id}
    assert "player" in as_gm.post(url("change_character", merchant), answers).context["form"].errors


def test_a_new_home_takes_him_and_his_idle_ships_there(campaign, merchant, ship, as_gm):
    answers = {"name": "Maren", "home": port(campaign, "Tal Qesh").pk, "player": merchant.player_id}
    as_gm.post(url("change_character", merchant), answers)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    assert "We made Tal Qesh" in merchant.reports.get().log[-1]["text"]


def test_taking_more_than_the_purse_holds_asks_first(merchant, as_gm):
    answers = {"nonce": "1", "direction": -1, "amount": "100,001", "reason": "ransom"}
    assert "leave Maren 1 gp in debt" in words(as_gm.post(url("grant", merchant), answers))
    assert fresh(merchant).purse == 100_000
    as_gm.post(url("grant", merchant), answers | {"sure": "on"})
    assert fresh(merchant).purse == -1
