import json

import pytest
from django.db.models import F

from campaign.models import Campaign, Character, Letter, Member, PurseEntry, Report, Stay
from campaign.site.cli import main
from ships.models import Ship
from tests.factories import CharacterFactory, ShipFactory
from tests.play import HOME_ON_DAY_21, HOME_ON_DAY_42, advance, sail, send
from trade.models import LogPage, Orders, Stake, Venture


@pytest.fixture
def audit(campaign, merchant, ship, capsys):
    """Of a campaign with one voyage told, one untold, one under way and one waiting."""
    absent = CharacterFactory(campaign=campaign)
    send(absent, None)
    sail(ship, dice=HOME_ON_DAY_21)
    sail(ShipFactory(owner=absent), dice=HOME_ON_DAY_21)
    sail(ShipFactory(owner=merchant), dice=HOME_ON_DAY_42)
    advance(campaign, weeks=4)
    sail(ship, cargo=700)
    return lambda *flags: (main(["audit", *flags]), capsys.readouterr().out)


def test_sound_books_pass_with_counts_and_totals(audit):
    code, out = audit("--json")
    findings = json.loads(out)
    assert (code, findings["ok"], findings["faults"]) == (0, True, [])
    assert findings["counts"].items() >= {"ventures": 3, "ventures_open": 2, "reports": 1}.items()
    assert (
        findings["totals"].items()
        >= {"in_purses": 164_725, "reserved": 700, "in_chests": 20_850}.items()
    )
    assert "The books balance." in audit()[1]


DAMAGE = {
    "its entries make": lambda: Character.objects.update(purse=F("purse") + 1),
    "ledger shows": lambda: PurseEntry.objects.filter(kind="hull").update(balance=0),
    "dated after his own date": lambda: Report.objects.update(day=99),
    "ahead of the clock": lambda: Character.objects.update(own_day=99),
    "The clock says day 29": lambda: Campaign.objects.update(day=29),
    "not in the campaign": lambda: Member.objects.filter(is_gm=False).delete(),
    "has no GM": lambda: Member.objects.update(is_gm=False),
    "no result of this campaign's": lambda: Letter.objects.update(report_ids=[1]),
    "Payments between": lambda: PurseEntry.objects.filter(kind="hull").update(kind="payment"),
    "and took 0 from a purse": lambda: PurseEntry.objects.filter(kind="hull").update(subject=1),
    "not marked as sold": lambda: PurseEntry.objects.filter(kind="proceeds").update(kind="sale"),
    "The stakes in": lambda: Orders.objects.update(outlay=1),
    "from a purse": lambda: Stake.objects.update(amount=1),
    "Cancelled orders": lambda: Orders.objects.filter(status="waiting").update(status="cancelled"),
    "its log makes": lambda: LogPage.objects.all().delete(),
    "paid out": lambda: PurseEntry.objects.filter(kind="proceeds").update(amount=1),
    "reported 0 times": lambda: Report.objects.all().delete(),
    "settled before": lambda: Stake.objects.exclude(settled_on=None).update(settled_on=1),
    "closed wrongly": lambda: Venture.objects.update(due=None),
    "has not been played": lambda: Venture.objects.filter(ending__isnull=True).update(due=1),
    "was not told": lambda: Stay.objects.all().delete(),
    "has no venture": lambda: Orders.objects.update(status="sailed"),
    "against her orders": lambda: Ship.objects.update(status="port"),
    "cannot be read": lambda: Venture.objects.update(state={}),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_each_kind_of_damage_is_found(audit, fault):
    DAMAGE[fault]()
    code, out = audit()
    assert code == 1
    assert fault in out
