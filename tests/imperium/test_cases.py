"""The rehearsal cases again, through a campaign in the database."""

import tomllib
from fractions import Fraction

import pytest

from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, ShipFactory, coast_from
from tests.imperium.play import change, venture
from tests.play import CASES, advance
from trade.rehearsal.playing import play
from trade.rehearsal.reading import read_script
from trade.rules.imperium.gazetteer import GAZETTEER


@pytest.mark.parametrize(
    "file", [case for case in CASES if "imperium" in case.stem], ids=lambda case: case.stem
)
def test_each_imperium_case(db, file):
    case = tomllib.loads(file.read_text())
    area, orders, expected = case["area"], case["orders"], case["expect"]
    campaign = ImperiumFactory(reckoning=coast_from(f"1 {orders['month']} 700", "roman"))
    cities = {f"{kind} {n}": kind for kind, count in area["cities"].items() for n in range(count)}
    change(
        campaign, Africa=area | {"cities": dict.fromkeys(GAZETTEER["Africa"]["cities"]) | cities}
    )
    owner = CharacterFactory(campaign=campaign)
    ships = [
        ShipFactory(owner=owner, size=ship["type"])
        if orders["carrier"] == "own"
        else campaign.ship_types.get(name__istartswith=ship["type"])
        for ship in orders["ships"]
    ]
    dice = {roll["key"]: roll["value"] for roll in play(read_script(file), 0).rolls}
    venture(
        owner, ships, "Africa", dice, orders["goods"], [ship["invest"] for ship in orders["ships"]]
    )

    advance(campaign, days=campaign.reckoning.month_after(0) - 1)
    assert not owner.reports.exists()
    advance(campaign, days=1)

    state = campaign.ventures.get().state
    assert owner.reports.get().proceeds == expected["cash"]
    assert owner.ships.filter(status="lost").count() == expected["ships_lost"]
    assert campaign.ventures.get().cargoes.filter(fate="lost").count() == expected["cargoes_lost"]
    assert [float(Fraction(state[name])) for name in ("hazard", "pirates")] == [
        expected["hazard_chance"],
        expected["pirate_chance"],
    ]
    assert audit()["faults"] == []
