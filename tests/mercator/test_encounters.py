"""M4: ships that are held for the GM."""

import pytest

from tests.factories import ShipFactory
from tests.mercator.play import crewed, decide_in_port, dice, go_aboard, offers, set_voyage
from tests.play import advance, fresh, rolled_back, words
from tests.trade.test_properties import all_that_happened
from trade.holds import UndecidedError
from trade.house_rules import change_terms
from trade.rules.contract import Ruling
from trade.rulings import decide

PIRATES_ON_DAY_11 = dice(encounter=[3], reaction=[3]) | offers(1, tons=[30])
FAR = ["Puteoli", "Syracusae", "Puteoli", "Ostia"]


@pytest.fixture(autouse=True)
def _the_gm_handles_pirates(campaign, gm):
    change_terms(campaign, gm, pirates="ask the GM")


@pytest.fixture
def held(campaign, ship):
    set_voyage(ship, FAR, PIRATES_ON_DAY_11)
    advance(campaign, weeks=3)
    return campaign.encounters.get()


def test_a_held_ship_comes_to_the_queue_with_her_people_and_place(campaign, held, as_gm):
    assert (
        "Gull meets pirates, on 12 June 712 AUC. Decide before the clock reaches 3 July"
        in words(as_gm.get(campaign.get_absolute_url()))
    )
    page = words(as_gm.get(held.get_absolute_url()))
    assert all(
        part in page
        for part in ("Between Ostia and Puteoli", "8 × sailor", "30 tons of contracted", "Round 1:")
    )


def test_she_does_not_stop_the_clock_until_someone_could_hear_of_her(campaign, merchant, held):
    set_voyage(crewed(ShipFactory(owner=merchant)))
    advance(campaign, days=10)
    with pytest.raises(UndecidedError, match="Gull meets pirates"):
        advance(campaign, days=1)
    assert fresh(campaign).day == 31


@pytest.mark.parametrize(
    "ruling",
    [
        None,
        Ruling("A ransom.", money=-50, delay=2, tons_lost=10, damage=1),
        Ruling("Gone.", outcome="captured"),
    ],
)
def test_she_catches_up_as_if_she_had_not_waited(campaign, gm, ship, ruling):
    set_voyage(ship, FAR, PIRATES_ON_DAY_11)
    results = []
    for decided_on in 11, 31, 99:  # at once, late, and before a tick that it blocked
        with rolled_back():
            try:
                advance(campaign, days=decided_on)
            except UndecidedError:
                assert fresh(campaign).day == 0
            decide(campaign.encounters.get(), gm, ruling)
            advance(campaign, days=120 - fresh(campaign).day)
            results.append(all_that_happened())
    assert results[0] == results[1] == results[2]
    assert results[0]["reports"]


def test_the_house_rule_that_he_is_shown_is_the_one_that_is_played(campaign, held, as_gm):
    as_gm.post(held.get_absolute_url(), {"house_rule": ""})
    assert held.house[0] in [
        entry for page in held.orders.venture.pages.all() for entry in page.entries
    ]


def test_his_ruling_is_applied_once(campaign, merchant, held, as_gm):
    typed = {
        "text": "Bought off",
        "money": "-100",
        "tons_lost": "10 tons",
        "damage": "2",
        "outcome": "sails on",
    }
    as_gm.post(held.get_absolute_url(), typed)
    assert "decided already" in words(
        as_gm.post(held.get_absolute_url(), typed | {"outcome": "lost"})
    )
    advance(campaign, weeks=8)

    report = merchant.reports.get()
    assert {"Met at sea: −100", "Made good: −300", "Repairs: −10"} <= set(report.log[-1]["lines"])
    assert report.day == 70


def test_with_her_owner_aboard_it_is_decided_before_its_own_day(campaign, merchant, ship, as_gm):
    go_aboard(ship, dice(encounter=[3], reaction=[12]))
    advance(campaign, weeks=1)
    decide_in_port(merchant, "Puteoli")
    asked = {"revision": fresh(campaign).revision, "span": "week"}

    page = words(as_gm.post(campaign.get_absolute_url(), asked))
    assert "you must first decide: Gull meets pirates" in page
    assert "leave every encounter to the house rule" in page
    assert fresh(campaign).day == 7

    as_gm.post(campaign.get_absolute_url(), asked | {"house_rule": "on"})
    assert "sheered off" in merchant.reports.get(day=11).log[0]["text"]
    assert "Yours to decide" not in words(as_gm.get(campaign.get_absolute_url()))


def test_a_ruling_made_in_advance_is_not_applied_to_another_voyage(campaign, gm, merchant, ship):
    go_aboard(ship, dice(encounter=[3]))
    advance(campaign, weeks=1)
    for goal in "Puteoli", "Caralis":
        decide_in_port(merchant, goal)
        with pytest.raises(UndecidedError):
            advance(campaign, weeks=1)
        assert decide(campaign.encounters.get(), gm, Ruling(f"Off {goal}."))
    advance(campaign, weeks=1)
    assert merchant.reports.get(day=11).log[0]["text"].endswith("Off Caralis.")


def test_his_choice_of_what_to_handle_reaches_ships_at_sea(campaign, gm, ship):
    set_voyage(ship, FAR, dice(encounter=[6]))
    advance(campaign, days=1)
    change_terms(campaign, gm, merchant="ask the GM")
    advance(campaign, weeks=2)
    assert campaign.encounters.get().hold["title"] == "Gull meets a merchant ship"
