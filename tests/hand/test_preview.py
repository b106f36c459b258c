import re

import pytest

from tests.factories import CharacterFactory, ImperiumFactory
from tests.hand.play import ALL_OVER, ready_ship, results, seen, tick, voyage
from tests.imperium.play import FIRST_SINKS, venture
from tests.play import advance, fresh, url, words
from trade.models import LogPage
from trade.previews import seal_fate

SPAN = f"?span=chosen&count={ALL_OVER}&unit=1&house_rule=on"


@pytest.fixture
def page(campaign):
    return url("preview", campaign) + SPAN


def commit(as_gm, campaign, shown):
    answers = {"span": "chosen", "count": ALL_OVER, "unit": 1, "house_rule": "on"}
    answers |= seen(campaign) | {"previewed": shown.context["turn"].outcome}
    return as_gm.post(campaign.get_absolute_url(), answers, follow=True)


def rolls(shown):
    return {
        (each.id, roll["key"]): roll["value"]
        for each in shown.context["turn"].ventures
        for roll in each.rolls
    }


@pytest.mark.parametrize(
    ("dice", "fate", "result"), [("home", "sink", "loss"), ("lost", "spare", "return")]
)
def test_sinking_and_sparing(campaign, merchant, ship, as_gm, as_player, page, dice, fate, result):
    orders, other = voyage(ship, dice), voyage(ready_ship(merchant, "Tern"), None)
    before = rolls(as_gm.get(page))

    shown = as_gm.post(page, seen(campaign) | {"venture": orders.pk, "fate": fate}, follow=True)
    assert not merchant.reports.exists()
    assert {key: value for key, value in rolls(shown).items() if key[0] == other.pk} == {
        key: value for key, value in before.items() if key[0] == other.pk
    }
    commit(as_gm, campaign, shown)
    tick(campaign, 400)

    report = merchant.reports.get(subject=orders.pk)
    assert report.kind == result
    assert "GM" not in words(as_player.get(report.get_absolute_url()))


def test_a_die_from_the_table_disturbs_no_other(campaign, ship, as_gm, page):
    orders = voyage(ship, None)
    before = rolls(as_gm.get(page))
    (_, key), value = next(iter(before.items()))
    new = value - 1 if value > 2 else value + 1
    typed = {"venture": orders.pk, "set": "dice", key: new, f"initial-{key}": value}

    after = rolls(as_gm.post(page, seen(campaign) | typed, follow=True))

    assert after.pop((orders.pk, key)) == new
    assert all(before[each] == after[each] for each in before.keys() & after.keys())
    back = as_gm.post(page, seen(campaign) | {"venture": orders.pk, "fate": "natural"}, follow=True)
    assert rolls(back) == before


@pytest.mark.sea_trade
@pytest.mark.parametrize(
    ("value", "revision", "why"), [(101, 0, "d100 shows from 1 to 100"), (77, 9, "The clock moved")]
)
def test_a_bad_die_is_refused_and_kept(campaign, ship, as_gm, page, value, revision, why):
    orders = voyage(ship, None)
    typed = {"venture": orders.pk, "set": "dice", "arrival/0/0/0": value, "revision": revision}
    response = as_gm.post(page, typed)
    assert why in words(response)
    assert f'value="{value}"' in response.text
    assert not orders.overrides.exists()


@pytest.mark.sea_trade
def test_a_reroll_is_thrown_afresh(campaign, ship, as_gm, page):
    orders, key, thrown = voyage(ship, None), "arrival/0/0/0", set()
    for _ in range(6):
        typed = seen(campaign) | {"venture": orders.pk, "set": "dice", "reroll": key}
        thrown.add(rolls(as_gm.post(page, typed, follow=True))[orders.pk, key])
    assert len(thrown) > 1


def test_orders_given_since_the_preview_stop_its_commit(campaign, merchant, ship, as_gm, page):
    voyage(ship)
    shown = as_gm.get(page)
    voyage(ready_ship(merchant, "Late"))
    assert "Something has changed" in words(commit(as_gm, campaign, shown))
    assert (fresh(campaign).day, LogPage.objects.count()) == (shown.context["campaign"].day, 0)


def test_a_long_tick_asks_first_and_shows_its_progress(campaign, merchant, ship, as_gm):
    voyage(ship)
    start = campaign.day
    answers = seen(campaign) | {"span": "chosen", "count": 70, "unit": 7, "house_rule": "on"}
    assert url("long_tick", campaign) in as_gm.post(campaign.get_absolute_url(), answers).text
    assert fresh(campaign).day == start

    sent = b"".join(as_gm.post(url("long_tick", campaign), answers).streaming_content)

    assert re.findall(rb'value="(\d+)"></progress', sent) == b"91 182 273 364 455 490".split()
    assert (fresh(campaign).day, results(merchant)) == (start + 490, ["return"])


@pytest.mark.sea_trade
def test_the_history_has_each_version_roll_and_act(campaign, merchant, ship, as_gm, page):
    voyage(ready_ship(merchant, "Tern"))
    orders = voyage(ship)
    as_gm.post(page, seen(campaign) | {"venture": orders.pk, "fate": "sink"})
    advance(campaign, weeks=9)

    def found(**query):
        return [line.title for line in as_gm.get(url("acts", campaign), query).context["page"].rows]

    assert [title.split()[0] for title in found(words="GULL maren")] == ["Rolls", "Sank", "Orders"]
    assert len(found(kind="orders", words=merchant.player.name)) == 2
    assert found(kind="acts")[0].startswith("Advanced")
    assert found(words="%") == []


@pytest.mark.sea_trade
def test_a_repeat_asked_for_since_the_preview_stops_its_commit(
    campaign, ship, as_gm, as_player, page
):
    orders = voyage(ship)
    shown = as_gm.get(page)
    as_player.post(orders.get_absolute_url(), {"repeats": 1})
    assert "Something has changed" in words(commit(as_gm, campaign, shown))
    assert fresh(campaign).day == 0


def test_a_fleet_is_spared_two_perils_on_one_day(db):
    owner = CharacterFactory(campaign=ImperiumFactory())
    campaign, ships = owner.campaign, [ready_ship(owner, name) for name in "AB"]
    pirates = {"pirate_fleet/1/0/0": 50, "pirate_ship/1/0/0": 1, "fate/1/0/0": 2}
    orders = venture(owner, ships, dice=FIRST_SINKS | pirates | {"pirate_ship/1/1/0": 100})
    seal_fate(campaign, owner.player, orders.pk, ALL_OVER, campaign.revision, sinks=False)
    tick(campaign)
    assert {each.status for each in owner.ships.all()} == {"port"}
