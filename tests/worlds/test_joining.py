"""Ships that characters already own, and voyages that left before today."""

from unittest.mock import patch

import pytest

from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, MercatorFactory, ShipFactory
from tests.imperium import play as imperium
from tests.mercator.play import crewed
from tests.play import advance, answers, client_of, fresh, gm_of, port, send, url, words
from trade.rules.dice import Dice


def rolling(**values):
    """The orders do not exist yet, so their dice cannot be loaded by id."""
    return patch.object(Dice, "override", lambda dice, purpose, key, possible: values.get(purpose))


def test_a_ship_is_entered_for_nothing_and_only_once(campaign, merchant, as_gm):
    typed = {"nonce": "1", "type": campaign.ship_types.get(key="large").pk, "name": "Heirloom"}
    for _ in range(2):
        as_gm.post(url("enter_ships", merchant), typed)
    assert ([str(ship) for ship in merchant.ships.all()], fresh(merchant).purse) == (
        ["Heirloom"],
        100_000,
    )
    assert audit()["faults"] == []


def test_a_voyage_that_left_before_the_campaign_is_played_up_to_today(
    campaign, merchant, ship, as_gm
):
    purse = fresh(merchant).purse
    with rolling(arrival=62, delay=1):
        page = as_gm.post(
            url("give_orders", ship), answers(ship, left_on="21 Rime", is_paid="on"), follow=True
        )
        assert "28 Rime 411. We made Saltmarch" in words(page)
        assert (fresh(ship).status, fresh(merchant).purse, merchant.reports.count()) == (
            "sea",
            purse,
            0,
        )
        advance(campaign, days=11)
    report = merchant.reports.get()
    assert (report.day, report.proceeds, audit()["faults"]) == (11, 10_425, [])


def test_one_that_is_over_already_is_told_today_and_takes_no_other_orders_along(
    campaign, merchant, ship, as_gm
):
    other = ShipFactory(owner=merchant)
    as_gm.post(url("give_orders", other), answers(other))
    with rolling(arrival=62, delay=1):
        as_gm.post(url("give_orders", ship), answers(ship, left_on="1 Frost 411"))
    assert (merchant.reports.get().day, fresh(merchant).purse) == (0, 90_000 - 20_000 + 10_425)
    assert (fresh(ship).status, fresh(other).status, audit()["faults"]) == ("port", "port", [])


def test_a_player_cannot_backdate_his_orders(campaign, ship, as_player):
    as_player.post(url("give_orders", ship), answers(ship, left_on="21 Rime", is_paid="on"))
    assert (campaign.orders.get().day, campaign.ventures.count(), fresh(ship).owner.purse) == (
        0,
        0,
        85_000,
    )


@pytest.mark.parametrize(
    ("left_on", "why"), [("2 Thaw 412", "Give a day in the 730 before"), ("soon", "Name the month")]
)
def test_a_bad_day_is_refused_and_nothing_is_stored(campaign, ship, as_gm, left_on, why):
    page = as_gm.post(url("give_orders", ship), answers(ship, left_on=left_on))
    assert (why in words(page), left_on in page.text, campaign.orders.count()) == (True, True, 0)


def test_nobody_is_carried_into_the_past(merchant, ship, as_gm):
    send(merchant, ship)
    page = as_gm.post(url("give_orders", ship), answers(ship, left_on="21 Rime"))
    assert "Someone is aboard Gull" in words(page)


def test_a_fleet_lost_long_ago_is_refunded_no_upkeep(db):
    campaign = ImperiumFactory()
    owner = CharacterFactory(campaign=campaign)
    typed = imperium.answers(owner, [ShipFactory(owner=owner)], left_on="1 January 712")
    with rolling(hazard_fleet=1):
        for _ in range(2):
            client_of(gm_of(campaign)).post(url("send_fleet", owner), typed)
    assert (owner.reports.get().kind, fresh(owner).purse, audit()["faults"]) == ("loss", 98_000, [])


def test_a_mercator_voyage_is_entered_midway(db):
    campaign = MercatorFactory()
    ship = crewed(ShipFactory(owner=CharacterFactory(campaign=campaign)))
    typed = {"written_on": 0, "nonce": 1, "way": "ashore", "stops": port(campaign, "Puteoli").pk}
    typed |= {"size": "small", "buy_up_to": 90, "sell_from": 110, "left_on": "12 May 712"}
    with rolling(hazard=6, encounter=7):
        client_of(gm_of(campaign)).post(url("plan_voyage", ship), typed)
        advance(campaign, weeks=2)
    assert (ship.owner.reports.get().day, audit()["faults"]) == (8, [])
