import json

import pytest

from campaign.models import Campaign
from campaign.site.cli import main
from tests.factories import CampaignFactory, ImperiumFactory, MercatorFactory
from tests.play import advance, client_of, gm_of, url, words
from tests.worlds.play import join, new_port, upload
from tests.worlds.test_map import picture
from trade.house_rules import change_terms

CHANGES = {
    "dragon": {"tax_percent": 9},
    "imperium": {"carrier_percent": 9},
    "mercator": {"gift": 9},
}


def begin(client, world):
    sent = {"nonce": "1", "name": "Again", "world": upload(json.dumps(world), "w.json")}
    return client.post(url("found_from_file"), sent, follow=True)


@pytest.mark.parametrize("factory", [CampaignFactory, ImperiumFactory, MercatorFactory])
def test_a_world_goes_out_in_one_file_and_starts_another_campaign(db, factory):
    campaign = factory()
    client = client_of(gm := gm_of(campaign))
    new_port(campaign, "Holm", is_secret=True)
    join(campaign, "Holm", campaign.home_port.name, 1.25, "road", back=2)
    change_terms(campaign, gm, **CHANGES[campaign.system])
    client.post(url("bring_map", campaign), {"bring": "picture", "picture": upload(picture())})
    advance(campaign, days=40)

    exported = client.get(url("export_world", campaign))
    assert campaign.secret not in exported.text
    assert campaign.date(40) in words(begin(client, exported.json()))
    copy = Campaign.objects.get(name="Again")
    again = client.get(url("export_world", copy)).json()
    assert again | {"picture": ""} == exported.json() | {"picture": ""}
    assert (copy.ports.get(name="Holm").is_secret, bool(again["picture"])) == (True, True)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda world: world.update(argosy_world=2), "from a newer Argosy"),
        (lambda world: world.pop("argosy_world"), "not a world that Argosy exported"),
        (lambda world: world["terms"]["table"].pop(), "must rise, and end at 100"),
        (lambda world: world["map"]["routes"][3].update(origin="Nowhere"), "route 3 does not join"),
        (lambda world: world["map"].update(drawing="../base"), "map.drawing"),
        (lambda world: world["calendar"]["months"][0].update(days=0), "Thaw: a month has"),
        (lambda world: world["ship_types"][0]["traits"].update(wings=2), "wings"),
    ],
)
def test_a_damaged_world_makes_nothing_and_says_why(campaign, as_gm, damage, why):
    world = as_gm.get(url("export_world", campaign)).json()
    damage(world)
    assert (why in words(begin(as_gm, world)), Campaign.objects.count()) == (True, 1)


def test_inspect_reads_a_world(campaign, as_gm, tmp_path, capsys):
    (tmp_path / "w").write_bytes(as_gm.get(url("export_world", campaign)).content)
    assert main(["inspect", str(tmp_path / "w"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (len(found["ports"]), found["today"]["month"], found["year_length"]) == (9, "Thaw", 360)
