"""I3 and I4."""

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.stored import fingerprints
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.typed import read_months
from campaign.ledger import grant
from campaign.mail.worker import send_due
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, ShipFactory
from tests.imperium.play import ALL_LOST, ALL_SAFE, FIRST_SINKS, venture
from tests.play import advance, client_of, fresh, rolled_back, send, url, words
from trade.moving import set_own_date
from trade.rules.contract import Ruling
from trade.rulings import rule_on
from trade.undoing import take_back


@pytest.fixture(autouse=True)
def _the_books_balance(db):
    yield
    assert audit()["faults"] == []


def upkeep(character):
    return list(character.entries.filter(kind="upkeep").order_by("id").values_list("day", "amount"))


def sell(client, ship, price):
    return words(client.post(url("sell_ship", ship), {"price": price}, follow=True))


def test_upkeep_is_booked_on_the_first_of_each_month(campaign, merchant, ship):
    ShipFactory(owner=merchant, size="large")
    advance(campaign, days=29)
    assert upkeep(merchant) == []
    advance(campaign, days=32)
    assert upkeep(merchant) == [(30, -280), (61, -280)]
    assert merchant.entries.latest("id").memo == "Upkeep of 2 ships for July"


def test_upkeep_goes_on_for_a_sunken_ship_and_is_refunded_with_the_news(campaign, merchant, ship):
    venture(merchant, [ship, ShipFactory(owner=merchant)], dice=FIRST_SINKS)
    send(merchant, None, home_on=100)
    advance(campaign, days=122)
    assert upkeep(merchant) == [(30, -200), (61, -200), (92, -200), (100, 200), (122, -100)]


def test_one_who_lags_pays_as_his_own_date_passes_each_month(campaign, gm, merchant, ship):
    venture(merchant, [ship, ShipFactory(owner=merchant)], dice=FIRST_SINKS)
    set_own_date([merchant], gm, 0)
    advance(campaign, days=100)
    assert upkeep(merchant) == []
    set_own_date([merchant], gm, 70)
    assert upkeep(merchant) == [(30, -200), (61, -100)]
    set_own_date([merchant], gm, None)
    assert upkeep(merchant)[2:] == [(92, -100)]


@settings(max_examples=20)
@given(
    st.integers(0, 31), st.integers(1, 150), st.lists(st.integers(1, 60), max_size=3), st.booleans()
)
def test_the_purse_ends_the_same_however_late_the_news_and_however_time_is_cut(
    campaign, gm, merchant, ship, wait, absence, cuts, lags
):
    def purse_after(*deeds):
        with rolled_back():
            advance(campaign, days=wait + 1)
            venture(merchant, [ship], dice=ALL_LOST)
            for deed in deeds:
                deed()
            advance(campaign, days=250 - fresh(campaign).day)
            set_own_date([merchant], gm, None)
            return fresh(merchant).purse

    def leave():
        send(merchant, None, home_on=wait + 1 + absence)
        set_own_date([merchant], gm, wait + 1 if lags else None)

    ticks = [lambda days=days: advance(campaign, days=days) for days in cuts]
    assert purse_after(leave, *ticks) == purse_after()


def test_a_purse_that_cannot_pay_goes_into_debt_and_buys_nothing(
    campaign, gm, merchant, ship, as_gm, as_player
):
    grant(merchant, gm, 40 - merchant.purse, "taxes")
    tick = advance(campaign, days=30)

    for page in campaign, tick:
        assert "Maren is in debt, with −60 denarii" in words(as_gm.get(page.get_absolute_url()))
    with pytest.raises(ValidationError, match="60 denarii in debt"):
        venture(merchant, [ship], invest=1)
    with pytest.raises(ValidationError, match="60 denarii in debt"):
        ShipFactory(owner=merchant)
    assert "is sold for 1,000 denarii" in sell(as_player, ship, 1_000)


def test_a_ship_sells_once_at_the_months_price_and_then_costs_nothing(
    campaign, merchant, ship, as_player
):
    advance(campaign, days=122)
    assert "now offers 750 denarii" in sell(as_player, ship, 1_000)
    assert "is sold for 750" in sell(as_player, ship, 750)
    assert "not there to be sold" in sell(as_player, ship, 750)
    advance(campaign, days=60)
    assert fresh(merchant).purse == 100_000 - 1_000 - 400 + 750


@pytest.mark.parametrize(("sails_on", "sells"), [(0, True), (1, False)])
def test_a_ship_is_not_sold_in_a_month_in_which_she_traded(
    campaign, merchant, ship, as_player, sails_on, sells
):
    for _ in range(sails_on):
        advance(campaign, days=1)
    venture(merchant, [ship], dice=ALL_SAFE)
    assert "is under orders" in sell(as_player, ship, 1_000)
    advance(campaign, days=29)
    assert "Gull is at sea" in sell(as_player, ship, 1_000)
    advance(campaign, days=1)

    page = sell(as_player, ship, 1_000)

    assert ("has traded in July, and cannot be sold in it (rule I3)" not in page) == sells
    assert (fresh(ship).status == "sold") == sells


def test_a_patrician_is_warned_before_his_first_ship_and_the_gm_is_told(campaign, as_gm):
    owner = CharacterFactory(campaign=campaign, social_class="patrician")
    client, small = client_of(owner.player), campaign.ship_types.first()
    venture(owner, [small])  # hiring does not count
    wanted = {"nonce": "1", "type": small.pk, "name": "Isis", "count": "3"}

    assert "will lose half of the starting family reputation" in words(
        client.post(url("shipyard", owner), wanted)
    )
    assert not owner.ships.exists()
    for _ in range(2):
        client.post(url("shipyard", owner), wanted | {"sure": "on"})
    client.post(url("shipyard", owner), wanted | {"name": "Spes", "count": ""})

    assert [ship.name for ship in owner.ships.all()] == ["Isis 01", "Isis 02", "Isis 03", "Spes"]
    assert "has lost half of the starting family" in words(as_gm.get(campaign.get_absolute_url()))
    assert campaign.acts.filter(text__contains="and so loses").count() == 1


def test_lost_ships_are_emailed_ship_by_ship(campaign, merchant, ship, mail_on, mailoutbox):
    venture(merchant, [ship, ShipFactory(owner=merchant)], dice=FIRST_SINKS)
    advance(campaign, days=30)
    send_due()
    for body in mailoutbox[0].body, mailoutbox[0].alternatives[0].content:
        assert "home, with 1 of 2 ships lost" in body
        assert "Gull rolled 1 against 10%: failed, and a 2 on the d2 lost the ship." in body


def test_an_owner_whose_own_ship_sinks_must_get_home_for_the_money(campaign, merchant, ship):
    send(merchant, ship)
    venture(merchant, [ship, ShipFactory(owner=merchant)], dice=FIRST_SINKS)
    advance(campaign, days=40)
    assert [report.kind for report in merchant.reports.all()] == ["log", "log"]
    send(merchant, "Roma")
    assert merchant.reports.first().proceeds == 1_700


def test_a_tick_with_upkeep_can_be_taken_back(campaign, merchant, ship):
    venture(merchant, [ship, ShipFactory(owner=merchant)], dice=FIRST_SINKS)
    before = fingerprints()
    take_back(advance(campaign, days=70))
    assert fingerprints() == before


def test_a_ship_sold_in_mid_month_pays_for_it(campaign, merchant, ship, as_player):
    advance(campaign, days=29)
    sell(as_player, ship, 1_000)
    assert upkeep(merchant) == [(29, -100)]


def test_a_delay_counts_as_trading(campaign, gm, merchant, ship, as_player):
    orders = venture(merchant, [ship], dice=ALL_SAFE)
    advance(campaign, days=1)
    rule_on(orders.venture, gm, Ruling("Becalmed.", delay=14), campaign.revision)
    advance(campaign, days=43)
    assert "has traded in July" in sell(as_player, ship, 1_000)


def test_a_ship_is_not_sold_from_under_a_passenger(merchant, ship, as_player):
    send(merchant, ship)
    assert "Someone is aboard Gull" in sell(as_player, ship, 1_000)


def test_a_feast_day_is_no_month_of_upkeep():
    reckoning = Reckoning(read_months("Wet 30 spring\nFeast 1 summer\nDry 30 summer"), ["Day"])
    owner = CharacterFactory(campaign=ImperiumFactory(reckoning=reckoning))
    ShipFactory(owner=owner)
    advance(owner.campaign, days=61)
    assert upkeep(owner) == [(31, -100), (61, -100)]
