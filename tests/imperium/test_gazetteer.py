"""I10, I11: the umpire changes the world."""

import pytest

from campaign.conditions import facts_on
from campaign.mail.worker import send_due
from campaign.site.audit import audit
from tests.imperium.play import ALL_SAFE, answers, change, venture
from tests.play import advance, fresh, port, url, words
from trade.moving import set_own_date


@pytest.fixture
def grid(campaign, as_gm):
    """Opens the grid. What it gives saves it, with some cells changed, as a browser would."""

    def open_it():
        form = as_gm.get(url("gazetteer", campaign)).context["form"]
        fields = [field for each in (form, *form.rows) for field in each]
        shown = {field.html_name: field.value() for field in fields}
        shown |= {field.html_initial_name: field.value() for field in fields}

        def save(**typed):
            cells = {}
            for key, value in typed.items():
                if isinstance(value, dict):
                    cells |= {
                        f"{port(campaign, key).pk}-{name}": each for name, each in value.items()
                    }
                else:
                    cells[key] = value
            return as_gm.post(url("gazetteer", campaign), shown | cells, follow=True)

        return save

    return open_it


def facts(campaign, area, day):
    return facts_on(campaign, day)[port(campaign, area).pk]


def test_saving_an_untouched_grid_changes_nothing(campaign, grid):
    assert "Nothing was changed" in words(grid()())
    assert not campaign.conditions.filter(day__gte=0).exists()


def test_changes_reach_the_gazette_on_their_day_and_not_before(campaign, merchant, grid, as_player):
    before = as_player.get(url("gazette", merchant)).content
    cities = {"roman": "Syracusae; Lilybaeum", "allied": " Panormus ,"}
    grid()(day="3 June", Sicilia=cities | {"legions": "2", "posture": "neutral", "distance": "1,5"})
    assert as_player.get(url("gazette", merchant)).content == before

    advance(campaign, days=2)

    assert (
        "Sicilia. Panormus is now allied. The control modifier is 0.75. "
        "Posture: neutral, from friendly. Legions: 2, from 0.3 June"
    ) in words(as_player.get(url("gazette", merchant)))


def test_one_who_lags_reads_the_gazette_of_his_own_date(campaign, gm, merchant, as_player):
    set_own_date([merchant], gm, 0)
    advance(campaign, days=5)
    before = as_player.get(url("gazette", merchant)).content
    change(campaign, Syria={"state": "war"})
    assert as_player.get(url("gazette", merchant)).content == before


def test_a_stale_grid_undoes_nobody_elses_change(campaign, grid):
    save = grid()
    change(campaign, Asia={"legions": 3})
    save(Asia={"patrol_ships": "1"})
    assert (facts(campaign, "Asia", 0)["legions"], facts(campaign, "Asia", 0)["patrol_ships"]) == (
        3,
        1,
    )


def test_planned_changes_build_on_each_other_and_can_be_dropped(campaign, grid, as_gm):
    grid()(day="1 July", Syria={"state": "war"})
    shown = grid()(day="1 September", Asia={"legions": "1"}).context["form"]
    assert "Things stand otherwise" in str(shown.errors)
    ending = {f"{port(campaign, 'Syria').pk}-state": "peace"}
    as_gm.post(url("gazetteer", campaign), shown.data.dict() | ending)
    assert facts(campaign, "Asia", 92)["legions"] == 1
    grid()(Syria={"legions": "7"})

    def history():
        return [
            (facts(campaign, "Syria", day)["state"], facts(campaign, "Syria", day)["legions"])
            for day in (29, 30, 92)
        ]

    assert history() == [("peace", 7), ("war", 7), ("peace", 7)]
    as_gm.post(url("drop_change", campaign.conditions.get(day=92, port__name="Syria")))
    assert history() == [("peace", 7), ("war", 7), ("war", 7)]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"Asia": {"legions": "many"}}, "Look at Asia"),
        ({"Asia": {"other": "rhodus"}}, "Rhodus is listed twice"),
        ({"Cyprus": {"roman": ""}}, "at least one city"),
        ({"Asia": {"distance": "0"}}, "The least is 0.01"),
        ({"day": "1 June 712"}, "The past cannot be changed"),
    ],
)
def test_a_bad_cell_saves_nothing_and_loses_nothing(campaign, grid, typed, why):
    advance(campaign, days=3)
    response = grid()(Africa={"patrol_ships": "77"}, **typed)
    assert why in words(response)
    assert 'value="77"' in response.text
    assert not campaign.conditions.filter(day__gte=0).exists()


def test_i1_a_fleet_at_sea_keeps_the_conditions_of_the_day_it_left(campaign, merchant, ship):
    venture(merchant, [ship], dice=ALL_SAFE)
    advance(campaign, days=1)
    change(campaign, Africa={"state": "war", "trade_modifier": "9"})
    advance(campaign, days=29)
    assert merchant.reports.get().proceeds == 1_700


def test_orders_that_become_unlawful_are_held_and_both_are_told_why(
    campaign, merchant, ship, grid, as_gm, as_player, mail_on, mailoutbox
):
    orders, why = (
        venture(merchant, [ship]),
        "Africa is at war with Rome, and takes no trade (rule I6).",
    )
    assert why in words(grid()(Africa={"state": "war"}))
    advance(campaign, days=5)
    send_due()

    assert (campaign.ventures.count(), fresh(merchant).purse) == (0, 98_000)
    assert why in words(as_gm.get(campaign.get_absolute_url()))
    assert why in words(as_player.get(merchant.get_absolute_url()))
    assert why in mailoutbox[0].body
    assert audit()["faults"] == []

    change(campaign, Africa={"state": "peace"})
    as_player.post(
        url("change_orders", orders), answers(merchant, [ship], replacing=fresh(orders).stamp)
    )
    assert (fresh(orders).status, fresh(orders).day, fresh(merchant).purse) == (
        "waiting",
        5,
        98_000,
    )


def test_i10_a_corn_rebellion_pays_on_bulk_that_leaves_in_the_next_month_only(
    campaign, merchant, grid
):
    grid()(corn="on", corn_factor="3", day="20 June")
    for days in 30, 31, 31:
        venture(merchant, [campaign.ship_types.first()], goods="bulk", invest=400, dice=ALL_SAFE)
        advance(campaign, days=days)
    assert [report.proceeds for report in merchant.reports.reverse()] == [540, 820, 540]


def test_changes_to_different_cities_never_undo_each_other(campaign, grid):
    stale = grid()
    grid()(day="1 July", Achaea={"roman": "Athenae, Corinthus, Patrae", "allied": "Sparta"})
    grid()(Achaea={"allied": "Athenae", "other": "Sparta"})
    stale(Achaea={"other": "Argos"})
    cities = facts(campaign, "Achaea", 30)["cities"]
    assert [cities[name] for name in ("Athenae", "Sparta", "Argos")] == ["roman", "other", "other"]


def test_a_change_that_leaves_the_odds_alone_troubles_nobody(campaign, merchant, ship):
    venture(merchant, [ship])
    change(campaign, Africa={"patrol_ships": 1})
    assert not merchant.reports.exists()
    change(campaign, Africa={"patrol_ships": 5})
    assert "The odds have changed" in merchant.reports.get().headline
