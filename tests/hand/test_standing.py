import pytest

from campaign.site.audit import audit
from tests.factories import CharacterFactory
from tests.hand.play import results, tick, voyage
from tests.play import fresh, send, url
from trade.previews import seal_fate


def stand(as_player, orders, repeats, keep=""):
    response = as_player.post(orders.get_absolute_url(), {"repeats": repeats, "keep": keep})
    assert response.status_code == 302


def waiting(campaign):
    return campaign.orders.filter(status="waiting")


def test_a_voyage_repeats_until_its_limit(campaign, gm, merchant, ship, as_player):
    stand(as_player, voyage(ship), 2)
    for _ in range(5):
        for orders in waiting(campaign):
            revision = fresh(campaign).revision
            seal_fate(campaign, gm, orders.pk, 365, revision, sinks=False, house_rule=True)
        tick(campaign, 365)
    assert results(merchant) == ["return"] * 3
    assert audit()["faults"] == []


def test_it_is_not_given_again_until_he_knows_of_her_return(campaign, merchant, ship, as_player):
    stand(as_player, voyage(ship), 1)
    send(merchant, None)
    tick(campaign)
    assert not waiting(campaign).exists()
    send(merchant, merchant.home)
    assert waiting(campaign).count() == 1


@pytest.mark.parametrize(
    ("fate", "keep", "why"), [("lost", "", "ended in a loss"), ("home", "1,000,000", "kept")]
)
def test_he_is_told_why_they_end(campaign, merchant, ship, as_player, fate, keep, why):
    stand(as_player, voyage(ship, fate), 5, keep)
    tick(campaign)
    assert not waiting(campaign).exists()
    notice = merchant.reports.get(kind="held")
    assert why in notice.log[0]["text"]
    assert (
        notice.day == (merchant.reports.get(kind="loss") if fate == "lost" else fresh(campaign)).day
    )


@pytest.mark.parametrize("orders_stand", [True, False])
def test_a_player_leaves_and_another_takes_over(
    campaign, merchant, ship, as_gm, as_player, orders_stand
):
    orders, heir = voyage(ship), CharacterFactory(campaign=campaign).player
    stand(as_player, orders, 5)
    typed = {"sure": "on", f"to_{merchant.pk}": heir.pk, f"stand_{merchant.pk}": orders_stand}

    as_gm.post(url("remove_member", merchant.player.memberships.get()), typed)

    assert fresh(merchant).player == heir
    assert as_player.get(merchant.get_absolute_url()).status_code == 404
    left = fresh(orders).status, fresh(orders).repeats
    assert left == (("waiting", 5) if orders_stand else ("cancelled", 0))
