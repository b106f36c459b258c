import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory
from tests.hand.play import ready_ship, tick, voyage
from tests.imperium.play import FIRST_SINKS, venture
from tests.play import client_of, fresh, send, url, words
from trade.models import ShipOffer
from trade.moving import set_own_date
from trade.views import money


@pytest.fixture
def other(campaign):
    return CharacterFactory(campaign=campaign, name="Idris")


def sheet(client, name, row, **query):
    text = client.get(reverse(name, args=[row.pk, "csv"]), query).content.decode("utf-8-sig")
    return list(csv.DictReader(StringIO(text)))


def test_one_pays_another_once_for_a_double_click(merchant, other, as_player):
    for _ in range(2):
        as_player.post(
            url("deals", merchant),
            {"seen": "0.0", "nonce": 1, "partner": other.pk, "amount": "1.5k"},
        )
    assert [fresh(each).purse for each in (merchant, other)] == [98_500, 101_500]
    assert audit()["faults"] == []


@pytest.mark.sea_trade
@pytest.mark.parametrize(("amount", "is_away"), [(100_001, False), (5, True), (-5, False)])
def test_a_payment_that_cannot_be_made(merchant, other, as_player, amount, is_away):
    if is_away:
        send(other, None)
    typed = {"seen": "0.0", "nonce": 1, "partner": other.pk, "amount": amount}
    assert as_player.post(url("deals", merchant), typed).context["payment"].errors
    assert fresh(other).purse == 100_000


def test_a_ship_changes_hands_and_sails_for_her_new_owner(
    campaign, merchant, ship, other, as_player
):
    purse, buyer = fresh(merchant).purse, client_of(other.player)
    typed = {"seen": "0.0", "sale-partner": other.pk, "sale-ship": ship.pk, "sale-price": 900}
    as_player.post(url("deals", merchant), typed)
    assert "Gull" in words(buyer.get(other.get_absolute_url()))

    buyer.post(url("answer_sale", ShipOffer.objects.get()), {"accept": "on"})

    assert [fresh(each).purse for each in (merchant, other)] == [purse + 900, 99_100]
    assert fresh(ship).status == "sold"
    voyage(other.ships.get(name="Gull"))
    tick(campaign)
    assert other.reports.filter(kind="return").exists()
    assert audit()["faults"] == []


def test_a_ship_that_has_since_been_ordered_out_is_not_sold(merchant, ship, other, as_player):
    typed = {"seen": "0.0", "sale-partner": other.pk, "sale-ship": ship.pk, "sale-price": 900}
    as_player.post(url("deals", merchant), typed)
    voyage(ship)
    client_of(other.player).post(url("answer_sale", ShipOffer.objects.get()), {"accept": "on"})
    assert not other.ships.exists()


@pytest.mark.sea_trade
def test_profit_against_the_odds(campaign, merchant, ship, as_player, as_gm):
    quoted = [voyage(ship), voyage(ready_ship(merchant, "Tern"), "lost")]
    tick(campaign)
    for page in as_player.get(url("fortune", merchant)), as_gm.get(url("fortunes", campaign)):
        profits = page.context["profits"]
        assert {name: tally.profit for name, tally in profits.by_ship} == {
            "Gull": 425,
            "Tern": -10_000,
        }
        assert [name for name, _ in profits.by_route] == ["Barduk to Saltmarch"]
        mean = sum(each.versions.get().quote["mean_profit"] for each in quoted)
        assert profits.whole.quoted == pytest.approx(mean)


@pytest.mark.sea_trade
def test_a_fortune_shows_the_latest_results_and_then_all(
    campaign, merchant, ship, as_player, monkeypatch
):
    monkeypatch.setattr(money, "LATEST", 1)
    for _ in range(4):
        voyage(ship)
        tick(campaign)
    lately, whole = (as_player.get(url("fortune", merchant), q).context for q in ({}, {"all": ""}))

    assert (lately["profits"].whole.voyages, whole["profits"].whole.voyages) == (2, 4)
    assert lately["curves"].first.day == merchant.reports.filter(kind="return")[1].day
    assert lately["curves"].last == whole["curves"].last
    assert lately["curves"].first.fortune == lately["curves"].last.fortune - 425
    assert whole["curves"].first.fortune == 100_000
    monkeypatch.setattr(money, "MOST", 2)
    capped = as_player.get(url("fortune", merchant), {"all": ""})
    assert (capped.context["profits"].whole.voyages, "?all" in capped.text) == (3, False)


@pytest.mark.sea_trade
def test_two_ships_of_one_name_are_tallied_apart(campaign, merchant, ship, as_player):
    voyage(ship, "lost")
    tick(campaign)
    voyage(ready_ship(merchant, "Gull"))
    tick(campaign)
    by_ship = as_player.get(url("fortune", merchant)).context["profits"].by_ship
    assert [(name, each.profit) for name, each in by_ship] == [("Gull", 425), ("Gull", -10_000)]


def test_a_ledger_is_downloaded_as_it_is_filtered(campaign, merchant, ship, as_player):
    voyage(ship)
    tick(campaign)
    whole = sheet(as_player, "ledger_file", merchant)
    assert sum(int(row["Amount"]) for row in whole) == fresh(merchant).purse
    hulls = sheet(as_player, "ledger_file", merchant, kind="hull", words="GULL")
    assert [row["Kind"] for row in hulls] == ["Hull"]
    later = sheet(as_player, "ledger_file", merchant, since=campaign.date(campaign.day - 119))
    assert later == [row for row in whole if int(row["Day"]) > campaign.day - 120]


@pytest.mark.sea_trade
def test_each_turns_net_change(campaign, merchant, ship, as_gm):
    voyage(ship)
    for days in 7, 14:
        tick(campaign, days)
    rows = sheet(as_gm, "turn_changes", campaign)
    assert [(row["Turn"], row["Net change"], row["Purse"]) for row in rows] == [
        ("1", "85000", "85000"),
        ("2", "10425", "95425"),
    ]


@pytest.mark.sea_trade
def test_a_name_is_never_a_formula(campaign, as_gm):
    CharacterFactory(campaign=campaign, name="=1+1")
    assert sheet(as_gm, "ledgers_file", campaign)[0]["Character"] == "'=1+1"
    book = ZipFile(BytesIO(as_gm.get(reverse("ledgers_file", args=[campaign.pk, "xlsx"])).content))
    assert b"<t>=1+1</t>" in book.read("xl/sharedStrings.xml")
    assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.sea_trade
def test_a_payment_sent_again_after_a_tick_is_refused_and_kept(
    campaign, merchant, other, as_player
):
    typed = {"seen": "0.0", "nonce": 1, "partner": other.pk, "amount": "123"}
    as_player.post(url("deals", merchant), typed)
    tick(campaign, 1)
    response = as_player.post(url("deals", merchant), typed)
    assert "The clock moved" in words(response)
    assert 'value="123"' in response.text
    as_player.post(url("deals", merchant), typed | {"seen": "1.0"})
    assert fresh(other).purse == 100_123


@pytest.mark.sea_trade
def test_a_buyer_who_lags_learns_nothing_of_the_ship(
    campaign, gm, merchant, ship, other, as_player
):
    typed = {"seen": "0.0", "sale-partner": other.pk, "sale-ship": ship.pk, "sale-price": 900}
    as_player.post(url("deals", merchant), typed)
    set_own_date([other], gm, 0)
    voyage(ship, "lost")
    tick(campaign)
    accept = url("answer_sale", ShipOffer.objects.get()), {"accept": "on"}
    assert "Gull" not in words(client_of(other.player).post(*accept, follow=True))


def test_a_ship_that_sank_from_a_fleet_is_counted_as_lost(db):
    owner = CharacterFactory(campaign=ImperiumFactory())
    venture(owner, [ready_ship(owner, name) for name in "AB"], dice=FIRST_SINKS)
    tick(owner.campaign)
    profits = client_of(owner.player).get(url("fortune", owner)).context["profits"]
    assert {name: tally.lost for name, tally in profits.by_ship} == {"A": 1, "B": 0}
