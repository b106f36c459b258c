"""The rehearsal cases again, through a campaign in the database."""

import tomllib

import pytest

from campaign.site.audit import audit
from tests.factories import CharacterFactory, ShipFactory
from tests.play import CASES, advance, fresh, sail


@pytest.mark.parametrize(
    "file", [case for case in CASES if "dragon" in case.stem], ids=lambda case: case.stem
)
def test_each_dragon_case(campaign, file):
    case = tomllib.loads(file.read_text())
    orders, expected = case["orders"], case["expect"]
    names = {number: port.name for number, port in enumerate(campaign.ports.all(), 1)}
    owner = CharacterFactory(campaign=campaign, home=names[orders.pop("home")])
    ship = ShipFactory(owner=owner, size=orders.pop("ship"))
    sail(ship, [names[stop] for stop in orders.pop("stops")], case["dice"], **orders)
    purse = fresh(owner).purse

    for _ in range(expected["weeks"]):
        assert not owner.reports.exists()
        advance(campaign, weeks=1)

    report = owner.reports.get()
    assert report.day == expected["weeks"] * 7
    assert report.kind == {"returned": "return", "lost": "loss"}[expected["outcome"]]
    assert fresh(owner).purse - purse == report.proceeds == expected["cash"]
    assert audit()["faults"] == []
