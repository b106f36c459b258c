"""Crews, charters, the guild, and set voyages."""

import pytest

from tests.factories import CharacterFactory, ShipFactory
from tests.mercator.play import set_voyage
from tests.play import advance, fresh, port, send, url, words
from trade.models import Orders
from trade.selling import sell_ship


@pytest.fixture
def hire(as_player, ship):
    def post(headers=None, **typed):
        form = as_player.get(url("crew", ship)).context["form"]
        shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
        return as_player.post(url("crew", ship), shown | typed, headers=headers)

    return post


@pytest.fixture
def plan(campaign, as_player, ship):
    def post(stops=("Syracusae",), address=None, **typed):
        address = address or url("plan_voyage", ship)
        shown = as_player.get(address).context["form"].data.dict()
        return as_player.post(
            address, shown | {"stops": [port(campaign, name).pk for name in stops]} | typed
        )

    return post


def test_the_crew_page_shows_the_wage_bill_and_what_skill_does(hire):
    page = words(hire({"HX-Request": "true"}, captain_skill=3, helmsman_skill=2))
    assert "357 denarii in wages" in page
    assert "5: yours10.8%" in page


def test_slaves_and_arms_are_bought_once_for_a_double_click(merchant, hire):
    for _ in range(2):
        hire(rower_slave="4", guard_free="2", guards_kit_armour="leather")
    assert fresh(merchant).purse == 80_000 - 1_040


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"mate": "slave"}, "A slave mate cannot be set over a free senior sailor (rule M6)"),
        ({"sailor_passage": "3"}, "At most 2 hands can work their passage"),
        ({"captain_wage": "0"}, "Only a player character's wage is set freely"),
        (
            {"captain_sheet": "Marenus 777777", "captain_wage": "0"},
            "Only a player character's wage",
        ),
        ({"captain_sheet": "Gaius"}, "needs six characteristics"),
        ({"rower_slave": "300", "senior_rower_slave": "300"}, "the purse has 80,000"),
    ],
)
def test_a_bad_crew_is_refused_and_kept(ship, hire, typed, why):
    before = fresh(ship).details
    response = hire(guard_free="07", **typed)
    assert why in words(response)
    assert 'value="07"' in response.text
    assert fresh(ship).details == before


def test_m13_a_player_character_serves_by_his_own_sheet_at_his_own_wage(ship, hire, as_player):
    hire(captain_sheet="Maren 9B5774 Navigation-3", captain_wage="0")
    assert "Captain: Maren" in words(as_player.get(url("crew", ship)))
    assert fresh(ship).details["crew"]["hands"][0].items() >= {"skill": 3, "wage": 0}.items()


def test_m13_his_own_sheet_is_shown_and_edited(merchant, as_player):
    page = words(
        as_player.post(
            url("harbour", merchant), {"sheet": "Maren 9B5774 Age 34 Sword-2"}, follow=True
        )
    )
    assert "Str 9 Dex 11" in page
    assert "Age 34. Sword-2." in page


def test_a_set_voyage_is_filled_out_leg_by_leg_and_ends_at_home(plan):
    plan()
    assert Orders.objects.get().summary.startswith("To Puteoli, Syracusae, Puteoli, Ostia.")
    assert Orders.objects.get().outlay == 12 * 12


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"size": "large"}, "members of a merchant guild (rule M9)"),
        ({"capital": "1,000"}, "she needs a mercator (rule M11)"),
        ({"stops": []}, "Name a port to call at"),
        ({"stops": ["Tyrus", "Gades"] * 3}, "more than 30 legs"),
    ],
)
def test_bad_orders_are_refused_with_the_rule_named(plan, typed, why):
    assert why in words(plan(**typed))
    assert not Orders.objects.exists()


def test_too_few_hands_cannot_sail(hire, plan):
    hire(sailor_free="7")
    assert "Gull has too few hands on deck: 11, of 12 (rule M5)" in words(plan())


def test_her_crew_is_not_changed_under_orders(ship, hire):
    set_voyage(ship)
    assert "is under orders" in words(hire(sailor_free="0"))


def test_m9_the_guild_is_joined_once_and_only_in_a_major_port(merchant, as_player, plan):
    send(merchant, "Caralis")
    assert "only in a major port" in words(as_player.post(url("join_guild", merchant), follow=True))
    send(merchant, "Ostia")
    for _ in range(2):
        as_player.post(url("join_guild", merchant))
    assert fresh(merchant).purse == 79_000
    assert plan(size="large").status_code == 302


def test_m12_an_owner_ashore_learns_nothing_until_she_is_home(campaign, merchant, ship):
    set_voyage(ship)
    advance(campaign, days=27)
    assert not merchant.reports.exists()
    advance(campaign, days=1)
    headings = [line.partition(":")[0] for line in merchant.reports.get().log[-1]["lines"]]
    assert {"Fares", "Freight", "Trade", "Wages", "Rations", "Handling", "Repairs"} <= set(headings)
    assert "The captain's share, which meets them" in headings


def test_m5_a_charter_is_paid_by_the_month_and_handed_back(campaign):
    owner = CharacterFactory(campaign=campaign)
    chartered = ShipFactory(owner=owner, size="chartered sailing")
    advance(campaign, days=30)
    sell_ship(fresh(chartered), owner.player, 0)
    advance(campaign, days=60)
    assert fresh(owner).purse == 100_000 - 2 * 1_700


def test_m5_goods_are_sent_in_anothers_ship(campaign, merchant, plan):
    plan(["Puteoli"], url("send_goods", merchant), capital="2000")
    advance(campaign, weeks=30)
    assert merchant.reports.get().headline.startswith("Goods in another's ship")


def test_m5_a_passage_is_paid_for_once_and_the_gm_is_asked(campaign, merchant, as_player, as_gm):
    for _ in range(2):
        as_player.post(
            url("harbour", merchant), {"to": port(campaign, "Syracusae").pk, "in_cabin": "on"}
        )
    as_player.post(url("harbour", merchant), {"to": port(campaign, "Gades").pk})
    assert fresh(merchant).purse == 99_600
    assert "passage to Syracusae, arriving on 22 June" in words(
        as_gm.get(campaign.get_absolute_url())
    )
