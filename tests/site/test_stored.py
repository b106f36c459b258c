"""What a released Argosy stored opens whole, and plays on as it would have done then.

The fixture is the demo as that release stored it. The expected figures are that release's own: its
audit, its dates, and the purses after it had advanced each campaign by 400 days.
"""

import json
from pathlib import Path

import pytest

from campaign.models import Campaign, Letter, Report
from campaign.site.audit import audit
from campaign.site.stored.backups import restore
from tests.play import client_of, gm_of, url
from trade.clock import advance_clock
from trade.fortunes import fortune_of, fortunes_today
from trade.models import OrdersVersion
from trade.undoing import undo

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_campaigns_open_and_play_on():
    with (STORED / "first-release.argosy-backup").open("rb") as file:
        restore(file)
    expected = json.loads((STORED / "first-release.expected.json").read_text())
    findings = audit()
    for part in "counts", "totals":
        assert findings[part].items() >= expected["audit"][part].items()
    assert findings["faults"] == []
    assert {letter.report_ids[0] for letter in Letter.objects.exclude(act_id=None)} <= set(
        Report.objects.values_list("pk", flat=True)
    )
    assert Letter.objects.exclude(member=None).exists()
    assert not OrdersVersion.objects.filter(campaign=None).exists()

    for name, then in expected["campaigns"].items():
        campaign = Campaign.objects.get(name=name)
        gm = client_of(gm_of(campaign))
        today = [campaign.date(campaign.day), campaign.reckoning.date(campaign.day).weekday]
        assert today == then["today"]
        everyone = list(campaign.characters.all())
        assert fortune_of(fortunes_today(everyone), campaign.day, since=-1)[0] == (-1, 0, 0)
        names = "dashboard map house_rules export_world acts fortunes outbox undo preview"
        pages = [url(page, campaign) for page in names.split()]
        pages += [url("letter_html", letter) for letter in campaign.letters.all()]
        for rows in campaign.ventures, campaign.calls, campaign.characters, campaign.orders:
            pages += [row.get_absolute_url() for row in rows.all()]
        assert {gm.get(page).status_code for page in pages} == {200}
        assert "Changed" not in gm.get(url("house_rules", campaign)).text

        advance_clock(campaign, gm_of(campaign), 400, campaign.revision, house_rule=True)
        assert dict(campaign.characters.values_list("name", "purse")) == then["purses"]
    assert audit()["faults"] == []


@pytest.mark.django_db(transaction=True)
def test_a_tick_from_before_an_upgrade_is_undone_and_falls_the_same_way_again():
    """The fixture is the demo, 70 days on. The audits are by the release that ran those days."""
    with (STORED / "undoable.argosy-backup").open("rb") as file:
        restore(file)
    expected = json.loads((STORED / "undoable.expected.json").read_text())
    assert audit() == expected["after"] != expected["before"]

    for campaign in Campaign.objects.all():
        undo(campaign, gm_of(campaign), campaign.revision)
    assert audit() == expected["before"]

    for campaign in Campaign.objects.all():
        advance_clock(campaign, gm_of(campaign), 70, campaign.revision, house_rule=True)
    assert audit() == expected["after"]
