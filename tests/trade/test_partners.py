import pytest
from django.core.exceptions import ValidationError

from campaign.ledger import grant
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, ShipFactory
from tests.imperium.play import ALL_SAFE, venture
from tests.play import (
    HOME_ON_DAY_21,
    LOST_ON_DAY_7,
    advance,
    answers,
    client_of,
    fresh,
    sail,
    send,
    url,
    words,
)
from trade.dealing import buy_offered_ship, offer_ship
from trade.models import Orders
from trade.moving import set_own_date
from trade.orders import Seen, cancel_orders, proposal_of, submit_orders
from trade.partners import accept_stake, propose
from trade.standing import set_standing


@pytest.fixture(autouse=True)
def _the_books_balance(db):
    yield
    assert audit()["faults"] == []


@pytest.fixture
def partner(campaign):
    return CharacterFactory(campaign=campaign, name="Idris")


def share(orders, partner, amount):
    propose(orders, orders.character.player, partner, amount)
    accept_stake(partner.stake_offers.get(orders=orders), orders.version)
    return orders


def test_proceeds_split_to_the_coin_and_each_learns_in_his_own_time(
    campaign, merchant, partner, ship
):
    third = CharacterFactory(campaign=campaign)
    share(share(sail(ship, dice=HOME_ON_DAY_21), partner, 3_333), third, 3_333)
    send(partner, "Saltmarch", home_on=50)
    advance(campaign, weeks=3)
    assert (fresh(partner).purse, partner.reports.count()) == (96_667, 0)

    sail(ship)  # he need not meet the ship
    advance(campaign, days=29)

    reports = [each.reports.earliest("day") for each in (merchant, partner, third)]
    assert [(each.day, each.proceeds) for each in reports] == [
        (21, 3_476),
        (50, 3_475),
        (21, 3_474),
    ]
    assert "Idris put in 3,333, and has 3,475" in reports[0].log[-1]["lines"]


def test_a_partner_hears_of_a_loss_and_does_not_pay_for_the_hull(campaign, partner, ship):
    share(sail(ship, dice=LOST_ON_DAY_7), partner, 4_000)
    advance(campaign, weeks=4)
    assert partner.reports.get().profit == -4_000
    assert partner.reports.get().log[0]["text"] == "You took a stake in Gull."


def test_an_owner_who_cannot_pay_alone_seeks_partners_by_the_pages(
    campaign, gm, merchant, partner, ship, as_player
):
    grant(merchant, gm, 4_000 - merchant.purse, "robbed")
    as_player.post(url("give_orders", ship), answers(ship, partners=""))
    orders, his = Orders.objects.get(), client_of(partner.player)
    assert his.get(orders.get_absolute_url()).status_code == 404
    as_player.post(orders.get_absolute_url(), {"partner": partner.pk, "amount": "6,000"})
    assert "Idris is offered 6,000 (60%)" in words(his.get(orders.get_absolute_url()))

    offer = partner.stake_offers.get()
    his.post(url("answer_offer", offer), {"accept": "1/6000"})
    assert his.post(url("cancel_orders", orders)).status_code == 404
    as_player.post(url("give_orders", ship), answers(ship))

    assert (fresh(orders).status, fresh(merchant).purse, fresh(partner).purse) == (
        "waiting",
        0,
        94_000,
    )


def test_changed_or_cancelled_orders_repay_the_partners_and_void_the_offers(
    gm, merchant, partner, ship
):
    orders = share(sail(ship), partner, 4_000)
    propose(orders, gm, CharacterFactory(campaign=merchant.campaign), 1_000)
    orders = sail(ship, min_margin=900, keep_unsold=True)
    assert (fresh(partner).purse, fresh(merchant).purse, orders.offers.count()) == (
        100_000,
        85_000,
        0,
    )
    assert partner.reports.get().headline == "Your stake in Gull is repaid: the orders were changed"

    cancel_orders(share(sail(ship), partner, 4_000), gm)
    assert (fresh(partner).purse, fresh(merchant).purse) == (100_000, 95_000)


def test_an_offer_is_taken_only_as_shown_and_face_to_face(gm, partner, ship):
    orders = sail(ship)
    propose(orders, gm, partner, 1_000)
    shown = partner.stake_offers.get()
    propose(orders, gm, partner, 9_000)
    with pytest.raises(ValidationError, match="has changed"):
        accept_stake(shown, orders.version)
    send(partner, "Skarn")
    with pytest.raises(ValidationError, match="one port"):
        accept_stake(partner.stake_offers.get(), orders.version)


@pytest.mark.parametrize("falls_behind", [False, True])
def test_a_partner_is_not_left_bound_to_a_draft(gm, partner, ship, as_player, falls_behind):
    as_player.post(url("give_orders", ship), answers(ship, partners=""))
    orders = share(Orders.objects.get(), partner, 4_000)
    if falls_behind:
        set_own_date([partner], gm, 0)
    else:
        client_of(partner.player).post(url("leave", partner, orders))
    assert (fresh(partner).purse, partner.stakes.count()) == (100_000, 0)


def test_an_offer_lapses_when_she_sails(campaign, gm, partner, ship):
    orders = sail(ship)
    propose(orders, gm, partner, 1_000)
    advance(campaign, days=1)
    with pytest.raises(ValidationError, match="too late"):
        accept_stake(partner.stake_offers.get(), orders.version)


def test_what_cannot_be_proposed(campaign, gm, merchant, partner, ship):
    set_own_date([partner], gm, 0)
    advance(campaign, days=1)
    orders = sail(ship)
    with pytest.raises(ValidationError, match="one port, on one date"):
        propose(orders, gm, partner, 1)
    set_own_date([partner], gm, None)
    with pytest.raises(ValidationError, match="Only 10,000 gp is left"):
        propose(orders, gm, partner, 10_001)
    with pytest.raises(ValidationError, match="kept between voyages"):
        propose(sail(ship, min_margin=5, keep_unsold=True), gm, partner, 1)
    send(partner, "Skarn")
    with pytest.raises(ValidationError, match="one port, on one date"):
        propose(sail(ship), gm, partner, 1)


def test_a_proposal_first_tells_him_what_he_is_owed_about_that_ship(
    campaign, gm, merchant, partner, ship
):
    share(sail(ship, dice=HOME_ON_DAY_21), partner, 5_000)
    share(sail(ShipFactory(owner=merchant), dice=HOME_ON_DAY_21), partner, 5_000)
    send(partner, "Skarn")
    advance(campaign, weeks=3)
    send(merchant, "Skarn")

    propose(sail(ship), gm, partner, 1_000)

    assert [report.headline for report in partner.reports.all()] == ["Gull is home"]


def test_partners_under_imperium():
    campaign = ImperiumFactory()
    owner, partner = CharacterFactory.create_batch(2, campaign=campaign)
    share(venture(owner, [campaign.ship_types.first()], dice=ALL_SAFE), partner, 333)
    advance(campaign, days=30)
    assert [each.reports.get().proceeds for each in (owner, partner)] == [900, 450]


def test_the_same_voyage_in_another_ship_is_a_change(campaign, merchant, partner, ship):
    orders, tern = share(sail(ship), partner, 100), ShipFactory(owner=merchant, name="Tern")
    proposal = proposal_of(fresh(orders))._replace(ships=[tern])

    submit_orders(proposal, merchant.player, Seen(campaign.day, orders.stamp))

    assert (list(orders.ships.all()), partner.stakes.exists()) == ([tern], False)


def test_a_ship_that_was_sold_brings_the_news_of_her_last_voyage(campaign, merchant, partner, ship):
    share(sail(ship, dice=HOME_ON_DAY_21), partner, 100)
    send(partner, "Saltmarch")
    advance(campaign, weeks=4)
    for name in "Bruna", "Cato":
        buyer = CharacterFactory(campaign=campaign, name=name)
        offer_ship(fresh(ship), buyer.player, buyer, 10)
        ship = buy_offered_ship(buyer.ship_offers.get(), buyer.player)
    send(buyer, "Saltmarch")
    assert not partner.reports.exists()

    propose(sail(ship), buyer.player, partner, 50)

    assert partner.reports.get().kind == "return"


def test_a_partner_does_not_see_that_the_owner_has_had_no_news(campaign, merchant, partner, ship):
    orders = share(sail(ship, dice=LOST_ON_DAY_7), partner, 100)
    advance(campaign, days=20)
    set_standing(fresh(orders), merchant.player, 3, 0)
    his, the_owners = (
        words(client_of(each.player).get(url("orders", orders))) for each in (partner, merchant)
    )
    assert ("repeated 3 times" in his, "repeated 3 times" in the_owners) == (False, True)
