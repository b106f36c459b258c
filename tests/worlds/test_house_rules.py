from contextlib import suppress
from dataclasses import replace

import pydantic
import pytest
from django.urls import reverse

from campaign.site.audit import audit
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    ImperiumFactory,
    MercatorFactory,
    ShipFactory,
)
from tests.imperium.play import ALL_SAFE, venture
from tests.mercator.play import crewed, dice, go_aboard, offers, set_voyage, this_call
from tests.play import HOME_ON_DAY_21, advance, client_of, fresh, gm_of, sail, url, words
from tests.worlds.play import as_shown, resend
from trade.house_rules import change_terms
from trade.rulebook import sections_of
from trade.rules.contract import Hull
from trade.rules.dice import Dice
from trade.rules.playing import play_out
from trade.worlds import system_of, terms_of, world_known_on

FACTORIES = [CampaignFactory, ImperiumFactory, MercatorFactory]


def section(campaign, number):
    client = client_of(gm_of(campaign))
    return client, client.get(reverse("rules_section", args=[campaign.pk, number]))


def ship_type(campaign, name):
    client = client_of(gm_of(campaign))
    return client, client.get(url("ship_type", campaign, campaign.ship_types.get(name=name)))


@pytest.mark.parametrize("factory", FACTORIES)
def test_every_figure_has_a_form_that_gives_it_back_unchanged(db, factory):
    campaign = factory()
    before, acts = terms_of(campaign), campaign.acts.count()
    edited = set()
    pages = [section(campaign, n + 1) for n in range(len(sections_of(campaign)))]
    for client, page in pages + [
        ship_type(campaign, each.name) for each in campaign.ship_types.all()
    ]:
        edited |= {name.partition("-")[0] for name in as_shown(page)} | set(
            page.context["form"].fields
        )
        assert "Saved" in words(resend(client, page))
    assert edited >= type(before).model_fields.keys()
    assert (terms_of(fresh(campaign)), campaign.acts.count()) == (before, acts)


def test_the_odds_are_shown_before_and_after_and_nothing_is_saved(campaign):
    client, page = section(campaign, 1)
    no_losses = {f"table-15-at{n}": "100%" for n in range(7)}
    shown = words(resend(client, page, **no_losses, preview=""))
    assert "Small merchant: Full, to Aldermouth Lost19%0%" in shown.replace("% ", "%")
    assert terms_of(fresh(campaign)).sale_percent(100, 0) is None


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ("7-10", "no row is for a roll of 6."),
        ("4 to 10", "two rows are for a roll of 4 to 5."),
        ("6-101", "run from 1 up to 100"),
    ],
)
def test_a_gap_or_an_overlap_in_a_dice_table_is_refused(campaign, faces, why):
    page = resend(*section(campaign, 1), **{"table-1-faces": faces})
    assert (why in words(page), f'value="{faces}"' in page.text) == (True, True)
    assert "no row is for a roll of 91 to 100" in words(
        resend(*section(campaign, 1), preview="remove table-15")
    )


def test_a_last_column_of_losses_stays_one(campaign):
    resend(*section(campaign, 1), **{f"table-{row}-at6": "x" for row in range(16)})
    terms = terms_of(fresh(campaign))
    assert (terms.sale_percent(1, 5), terms.sale_percent(1, 9)) == (40, None)


def test_a_change_is_marked_read_by_players_and_taken_back(campaign, merchant, as_player):
    assert "less than or equal to 100" in words(resend(*section(campaign, 2), tax_percent="101"))
    resend(*section(campaign, 2), tax_percent="20 %", tax_at_home=None)
    assert "Tax on a sale, % (D5): 20, from 5." in campaign.acts.latest("at").text
    rules = words(as_player.get(url("rules", merchant)))
    assert "A sale is taxed 20%, except at home" in rules
    assert "Tax on a sale, % (D5) House rule 20" in rules
    assert "Profit and loss by road (D14) Argosy’s own" in rules

    client, page = section(campaign, 2)
    assert "Back to the published value: 5" in words(page)
    resend(client, resend(client, page, preview="restore tax_percent"))
    assert (fresh(campaign).terms["tax_percent"], fresh(campaign).terms["tax_at_home"]) == (
        5,
        False,
    )


def test_a_voyage_under_way_keeps_its_table_fees_and_ship(campaign, merchant, ship, gm):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    change_terms(campaign, gm, tax_percent=50)
    resend(*ship_type(campaign, "Small merchant"), pilot_fee="9,000", price="1")
    advance(campaign, days=20)
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=21)
    proceeds = merchant.reports.order_by("day").values_list("proceeds", flat=True)
    assert (list(proceeds), audit()["faults"]) == ([10_425, 5_750 - 9_000], [])


def test_a_fleet_that_is_out_pays_its_old_upkeep_until_it_is_home(db):
    campaign = ImperiumFactory()
    owner = CharacterFactory(campaign=campaign)
    advance(campaign, days=10)
    venture(owner, [ShipFactory(owner=fresh(owner))], dice=ALL_SAFE)
    advance(campaign, days=1)
    resend(*ship_type(campaign, "Small transport"), upkeep="150")
    advance(campaign, days=55)
    assert [each.amount for each in owner.entries.filter(kind="upkeep").order_by("id")] == [
        -100,
        -150,
    ]


def test_imperiums_figures_are_played_by(db):
    campaign = ImperiumFactory()
    owner = CharacterFactory(campaign=campaign)
    resend(*section(campaign, 1), carrier_percent="75", **{"control-0-factor": "2"})
    assert "would both lose and save it" in words(
        resend(*section(campaign, 2), all_lost_up_to="95")
    )
    venture(owner, [campaign.ship_types.first()], dice=ALL_SAFE)
    advance(campaign, days=30)
    assert owner.reports.get().proceeds == 1_000 + 700 * 2 // 4


def test_mercators_figures_are_played_by_and_frozen(db):
    campaign = MercatorFactory()
    owner = CharacterFactory(campaign=campaign)
    resend(*section(campaign, 1), deck_fare="33")
    resend(*section(campaign, 2), **{"wages-6-wage": "0"})
    set_voyage(crewed(ShipFactory(owner=owner)), rolls=dice() | offers(1, deck=2, cabin=0))
    go_aboard(crewed(ShipFactory(owner=(other := CharacterFactory(campaign=campaign)))))
    advance(campaign, days=1)
    change_terms(campaign, gm_of(campaign), deck_fare=1)
    assert "waiting, at 33" in client_of(other.player).get(this_call(other).get_absolute_url()).text
    advance(campaign, weeks=4)
    money = [line for entry in owner.reports.get(kind="return").log for line in entry["money"]]
    assert ["Fares", 66] in money
    assert ["Wages for four weeks", -180] in money


def test_mercators_markets_must_hang_together(db):
    campaign = MercatorFactory()
    assert "deals in grain, which has no price" in words(
        resend(*section(campaign, 4), **{"goods-0-name": "rye"})
    )
    assert "The province of Ostia is Italia" in words(
        resend(*section(campaign, 4), **{"provinces-0-province": "Latium"})
    )
    assert "row minor, deck passengers: Write up to six" in words(
        resend(*section(campaign, 3), **{"trade-0-deck": "d20"})
    ).replace(", minor", ", row minor")


def test_a_new_type_is_sold_and_an_old_one_withdrawn(campaign, merchant, as_gm, as_player):
    resend(as_gm, as_gm.get(url("new_ship_type", campaign)), name="Cog", capacity="20k")
    resend(*ship_type(campaign, "Large merchant"), is_for_sale=None)
    yard = words(as_player.get(url("shipyard", merchant)))
    assert ("Cog, 1,000 gpHolds 20,000" in yard, "Large merchant" in yard) == (True, False)


def _with_each_figure(node, figure):
    """Copies of stored terms, each with one figure replaced. Of a table, the first row's."""
    if isinstance(node, dict | list | tuple):
        for key in node if isinstance(node, dict) else range(len(node))[:1]:
            for changed in _with_each_figure(node[key], figure):
                yield node | {key: changed} if isinstance(node, dict) else [changed, *node[1:]]
    elif not isinstance(node, bool | str | None):
        yield figure


@pytest.mark.parametrize("factory", FACTORIES)
@pytest.mark.parametrize("figure", [0, 1, 12, 100])
def test_any_figure_that_is_accepted_can_be_played(db, factory, figure):
    campaign = factory()
    system, world, played = system_of(campaign), world_known_on(campaign, 0), 0
    pk, kind = next(each for each in world.hull_types.items() if each[1].travels == "water")
    hull = Hull(pk, kind.name, kind.price, kind.traits, 0)
    for stored in _with_each_figure(world.terms.model_dump(), figure):
        with suppress(pydantic.ValidationError):
            edited = replace(world, terms=system.terms.model_validate(stored))
            for _, plan in system.samples(edited, hull, campaign.home_port_id, 0):
                for venture_id in range(5):
                    play_out(system.begin, system.advance, edited, plan, Dice(b"", venture_id, {}))
                    played += 1
    assert played


@pytest.mark.parametrize(
    ("number", "typed", "why"),
    [
        (4, {"goods-0-price": "0"}, "greater than or equal to 1"),
        (3, {"trade-0-consignments": "6d×9"}, "more than 40"),
    ],
)
def test_a_figure_that_could_not_be_played_is_refused(db, number, typed, why):
    assert why in words(resend(*section(MercatorFactory(), number), **typed))
