"""The rehearsal cases again, through a campaign whose ports are made to offer the same loads."""

import tomllib

import pytest

from tests.mercator.play import decide_in_port, dice, go_aboard, offers, set_voyage
from tests.play import CASES, advance, fresh, port
from trade.mercator.calls import open_calls
from trade.mercator.harbour import join_guild
from trade.rehearsal.playing import play
from trade.rehearsal.reading import read_script
from trade.rules.mercator.quay import Quay


@pytest.mark.parametrize(
    "file", [case for case in CASES if "mercator" in case.stem], ids=lambda case: case.stem
)
def test_each_mercator_case(campaign, merchant, ship, file, any_offers):
    case = tomllib.loads(file.read_text())
    legs, expected = case["orders"]["legs"], case["expect"]
    rolls = dice() | {roll["key"]: roll["value"] for roll in play(read_script(file), 0).rolls}
    for week, leg in enumerate(legs, 1):
        rolls |= offers(week, leg["deck"], leg["cabin"], [leg["tons"]], times=10)
    join_guild(merchant)
    if case["orders"]["owner_aboard"]:
        orders = go_aboard(ship, rolls, size="large")
    else:
        merchant.ships.update(port=port(campaign, "Puteoli"))
        orders = set_voyage(ship, ["Ostia"], rolls, size="large")

    plans = iter(zip(legs, ["Puteoli", "Ostia"], strict=False))
    while not merchant.reports.filter(subject=orders.pk).exists():
        advance(campaign, days=1 if not fresh(campaign).day else 7 - fresh(campaign).day % 7)
        if call := next((each for each in open_calls(fresh(merchant)) if not each.choice), None):
            leg, goal = next(plans, (None, None))
            damage = 5 - Quay.model_validate(call.shown).strength
            load = (
                {"deck": leg["deck"], "cabin": leg["cabin"], "consignments": [0], "repair": damage}
                if leg
                else {}
            )
            decide_in_port(merchant, goal, size="large", **load)

    report = merchant.reports.get(subject=orders.pk)
    assert (report.kind, report.day) == (
        {"lost": "loss"}.get(expected["outcome"], "return"),
        expected["weeks"] * 7,
    )
    if expected["outcome"] == "returned":
        assert report.profit == expected["cash"]
        assert fresh(ship).details["strength"] == expected["strength"]
        assert f"Takings in all: {expected['takings']:,}" in report.log[-1]["lines"]
        assert f"Running costs in all: −{expected['running_costs']:,}" in report.log[-1]["lines"]
