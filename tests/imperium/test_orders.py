import pytest

from campaign.ledger import grant
from tests.factories import CharacterFactory, ShipFactory
from tests.imperium.play import ALL_SAFE, FIRST_SINKS, answers, change, venture
from tests.play import advance, fresh, url, words
from trade.models import Orders
from trade.selling import sell_ship

HTMX = {"HX-Request": "true"}


@pytest.fixture
def give(as_player, merchant):
    def post(ships=(), headers=None, **typed):
        return as_player.post(
            url("send_fleet", merchant), answers(merchant, ships, **typed), headers=headers
        )

    return post


def test_a_fleet_is_loaded_ship_by_ship_once_for_a_double_click(merchant, ship, give):
    second, _ = ShipFactory(owner=merchant, size="large"), ShipFactory(owner=merchant)
    for _ in range(2):
        give([ship], **{f"load_{second.pk}": "1 800 denarii"})
    assert set(Orders.objects.get().ships.all()) == {ship, second}
    assert fresh(merchant).purse == 100_000 - 3_800 - 2_800


def test_a_carrier_is_hired_once_for_a_double_click_and_again_from_a_new_page(
    campaign, merchant, give
):
    hired = {"carrier": "hired", "hull_0": campaign.ship_types.first().pk, "hired_0": "900"}
    for nonce in "112":
        give(nonce=nonce, **hired)
    assert (Orders.objects.count(), fresh(merchant).purse) == (2, 98_200)


def test_the_quote_shows_each_factor(campaign, ship, give):
    change(campaign, Judaea={"war_on_route": True, "legions": 1})
    response = give([ship], HTMX, area="Judaea")
    assert [
        (title, [value for _, value in lines], result)
        for title, lines, result in response.context["appraisal"].quote.workings[:3]
    ] == [
        ("Hazard chance", ["45%", "× 1"], "45%"),
        ("Pirate chance", ["10%", "× 2", "× 0.5", "× 4"], "40%"),
        ("Profit if all arrives", ["1,000", "× 1.1", "× 4.5", "× 0.5"], "2,475"),
    ]
    assert "The route passes a war" in words(response)


@pytest.mark.parametrize(
    ("sort", "first"), [("name", "Achaea"), ("distance", "Campania"), ("pirates", "Hispania")]
)
def test_the_destinations_sort_with_closed_areas_last(campaign, ship, give, sort, first):
    change(campaign, Africa={"state": "rebellion"})
    names = [name for name, _ in give([ship], HTMX, area="", sort=sort).context["destinations"]]
    assert (len(names), names[0], names[-1]) == (18, first, "Africa")


def test_the_table_and_the_chart_give_the_mean_profit_for_his_goods(ship, give):
    response = give([ship], HTMX, area="")
    row = dict(response.context["destinations"])["Africa"]
    assert row.mean_profit == pytest.approx(0.786328 * 1_700 - 1_000)
    assert words(response).count("+337") == 2


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"goods": "bulk"}, "Gull carries at most 500 in bulk goods, not 1,000 (rule I2)."),
        ({"area": "Syria"}, "Syria is at war with Rome, and takes no trade (rule I6)."),
        ({"area": "Asia"}, "Asia is in rebellion, and takes no trade (rule I6)."),
        ({"area": "Roma"}, "no area to trade with"),
        ({"area": ""}, "Choose a destination."),
        ({"carrier": "hired"}, "Load at least one ship."),
        ({"carrier": "hired", "hired_3": "500"}, "Choose a type of ship for this load."),
        ({"written_on": 9}, "The date moved"),
    ],
)
def test_bad_orders_are_refused_with_the_rule_named_and_nothing_typed_is_lost(
    campaign, ship, give, typed, why
):
    change(campaign, Syria={"state": "war"}, Asia={"state": "rebellion"})
    response = give([ship], **typed)
    assert why in words(response)
    assert f'name="load_{ship.pk}" value="1000"' in response.text
    assert not Orders.objects.exists()


def test_a_ship_cannot_be_in_two_fleets_or_be_another_mans(campaign, merchant, ship, give):
    venture(merchant, [ship])
    assert "Other orders were given" in words(give([ship], area="Asia"))
    assert "Load at least one" in words(
        give([ShipFactory(owner=CharacterFactory(campaign=campaign))])
    )
    advance(campaign, days=1)
    assert "Gull is at sea" in words(give([ship]))
    assert Orders.objects.count() == 1


def test_filling_loads_each_ship_as_far_as_the_purse_goes(gm, merchant, ship, give):
    ships = [ship, *(ShipFactory(owner=merchant) for _ in range(2))]
    grant(merchant, gm, 2_500 - merchant.purse, "taxes")
    form = give(goods="luxury", preview="fill").context["form"]
    assert [form.data[f"load_{each.pk}"] for each in ships] == ["2,000", "500", ""]


def test_a_change_frees_the_ships_that_it_leaves_out(merchant, ship, as_player):
    other = ShipFactory(owner=merchant)
    orders = venture(merchant, [ship, other])
    typed = answers(merchant, [other], replacing=orders.stamp)

    as_player.post(url("change_orders", orders), typed)

    assert list(Orders.objects.get().ships.all()) == [other]
    assert (fresh(merchant).purse, venture(merchant, [ship]).status) == (97_000, "waiting")


@pytest.mark.parametrize(("dice", "one_tap"), [(ALL_SAFE, True), (FIRST_SINKS, False)])
def test_same_again_is_one_tap_while_the_fleet_is_whole(
    campaign, merchant, ship, as_player, dice, one_tap
):
    first = venture(merchant, [ship, ShipFactory(owner=merchant)], dice=dice)
    advance(campaign, days=30)
    (last,) = as_player.get(merchant.get_absolute_url()).context["past"]
    assert bool(last.again) == one_tap

    form = as_player.get(url("send_fleet", merchant), {"like": first.pk}).context["form"]
    typed = last.again or {name: form.data[name] for name in form.fields if name in form.data}
    as_player.post(url("send_fleet", merchant), dict(typed.items()))
    assert Orders.objects.get(status="waiting").ships.count() == 1 + one_tap


def test_the_gm_advances_a_month(campaign, as_gm):
    assert "Advance a month" in words(as_gm.get(campaign.get_absolute_url()))
    as_gm.post(campaign.get_absolute_url(), {"revision": 0, "span": "month"})
    assert fresh(campaign).day == 30


def test_a_ship_sold_in_another_tab_is_not_silently_dropped(gm, merchant, ship, give):
    other = ShipFactory(owner=merchant)
    sell_ship(ship, gm, 1_000)
    assert "Gull is sold" in words(give([ship, other]))
