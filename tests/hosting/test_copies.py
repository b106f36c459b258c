import gzip
import json
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign import invitations
from campaign.deleting import delete_campaign
from campaign.ids import random_id
from campaign.mail.worker import send_due
from campaign.models import Act, Calendar, Campaign, Invitation, Schedule, Token, User
from campaign.site.audit import audit
from campaign.site.stored import copies
from tests.factories import (
    CampaignFactory,
    ImperiumFactory,
    MercatorFactory,
    ShipFactory,
    UserFactory,
)
from tests.hand.play import tick
from tests.play import (
    HOME_ON_DAY_21,
    client_of,
    every_sunday,
    fresh,
    rolled_back,
    sail,
    send,
    url,
    words,
)
from tests.site.addresses import lived_in
from tests.trade.test_properties import logs
from trade.undoing import can_undo, last_tick

STORED = sorted((Path(__file__).parent.parent / "stored").glob("*.argosy-campaign"))
SYSTEMS = pytest.mark.parametrize(
    "campaign", [CampaignFactory, ImperiumFactory, MercatorFactory], indirect=True, ids=list("DIM")
)


@pytest.fixture
def campaign(db, request):
    return getattr(request, "param", CampaignFactory)()


@pytest.fixture
def saved(campaign, merchant, as_gm):
    lived_in(merchant)
    every_sunday(campaign)
    return as_gm.get(url("download_campaign", campaign)).getvalue()


@pytest.fixture
def load(db):
    client = client_of(UserFactory(may_found=True))

    def post(data, purpose="practice", nonce=None):
        answers = {"file": SimpleUploadedFile("a", data), "purpose": purpose}
        answers["nonce"] = nonce or random_id()
        return client.post(reverse("load_campaign"), answers, follow=True)

    return post


def edited(data, change):
    lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]
    change(lines[0], {line["table"]: line for line in lines[1:]})
    return gzip.compress("\n".join(map(json.dumps, lines)).encode())


def set_cell(table, column, value):
    table["rows"][0][table["columns"].index(column)] = value


def plant_a_port(_, tables):
    ports, other = tables["campaign.Port"], CampaignFactory()
    ports["rows"].insert(0, list(ports["rows"][0]))
    for column, value in ("id", other.pk), ("campaign_id", other.pk), ("name", "Planted"):
        set_cell(ports, column, value)


def test_the_file_holds_no_way_in(saved):
    ways_in = [User.objects.values_list("password"), Token.objects.values_list("digest")]
    for (secret,) in [
        row for rows in [*ways_in, Invitation.objects.values_list("token")] for row in rows
    ]:
        assert secret.encode() not in gzip.decompress(saved)


@SYSTEMS
def test_a_campaign_that_has_moved_plays_on_the_same(
    campaign, merchant, saved, load, mail_on, mailoutbox
):
    with rolled_back():
        tick(campaign)
        there = logs(), audit()["totals"]
    assert "on this server already" in words(load(saved, "moved"))
    author = campaign.acts.earliest("at").author
    delete_campaign(Campaign.objects.get())
    assert not Calendar.objects.exists()

    moved = load(saved, "moved").context["campaign"]
    send_due()

    assert {each.to[0] for each in mailoutbox} == {merchant.player.email}
    assert "Accounts do not come with it" in mailoutbox[0].body
    assert (moved.acts.earliest("at").author, moved.schedule.is_paused) == (author, True)
    tick(moved)
    assert (logs(), audit()["totals"]) == there


@SYSTEMS
def test_a_practice_copy_touches_nothing_else_and_sends_nothing(
    campaign, saved, load, mail_on, as_gm
):
    copy = load(saved).context["campaign"]
    copy.characters.update(player=copy.members.get().user)
    every_sunday(copy)
    Schedule.objects.filter(pk=copy.pk).update(is_paused=False)

    tick(copy, 365)

    assert audit()["faults"] == []
    assert set(copy.letters.values_list("status", flat=True)) == {"unsent"}
    now = as_gm.get(url("download_campaign", fresh(campaign))).getvalue()
    assert gzip.decompress(now) == gzip.decompress(saved)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda head, _: head["version"].update(trade="0099_x"), "newer Argosy"),
        (lambda head, _: head.update(argosy="backup"), "whole server"),
        (lambda _, rows: set_cell(rows["campaign.Character"], "purse", 1), "does not add up"),
        (
            lambda _, rows: set_cell(
                rows["campaign.Character"], "home_id", CampaignFactory().home_port_id
            ),
            "damaged",
        ),
        (lambda _, rows: rows["campaign.Port"].update(table="campaign.Token"), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Act"], "at", "soon"), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Calendar"], "shape", {}), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Campaign"], "secret", "xyz"), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Campaign"], "drawing", "atlantis"), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Campaign"], "name", "x" * 81), "damaged"),
        (lambda _, rows: set_cell(rows["campaign.Schedule"], "zone", "Mars/Olympus"), "damaged"),
        (plant_a_port, "damaged"),
    ],
)
def test_a_bad_file_is_refused_whole(campaign, saved, load, change, why):
    delete_campaign(campaign)
    assert why in words(load(edited(saved, change), "moved"))
    assert not Act.objects.filter(text__startswith="Loaded").exists()


@pytest.mark.parametrize("where", ["state", "ship", "ending", "chart"])
def test_a_voyage_in_a_file_cannot_name_another_campaigns_rows(campaign, ship, as_gm, load, where):
    stranger = ShipFactory()
    sail(ship, dice=HOME_ON_DAY_21)
    send(ship.owner, "Skarn")
    tick(campaign, 21)
    saved = as_gm.get(url("download_campaign", campaign)).getvalue()

    def plant(_, tables):
        ventures = tables["trade.Venture"]
        row = dict(zip(ventures["columns"], ventures["rows"][0], strict=True))
        if where == "chart":
            set_cell(tables["trade.Edition"], "ports", [[stranger.port_id, "Planted"]])
        elif where == "ending":
            row["ending"]["port"] = stranger.port_id
        else:
            row["state"] |= {"ship": stranger.pk} if where == "ship" else {"home": stranger.port_id}

    assert "damaged" in words(load(edited(saved, plant)))
    assert load(saved).context["campaign"].is_practice


def test_no_act_from_a_file_can_be_undone(saved, load):
    def forge(_, tables):
        acts, (row,) = tables["campaign.Act"], tables["campaign.Campaign"]["rows"]
        for act in acts["rows"]:
            act[acts["columns"].index("deeds")] = row[
                tables["campaign.Campaign"]["columns"].index("deeds")
            ]

    copy = load(edited(saved, forge)).context["campaign"]
    assert not can_undo(copy, last_tick(copy))
    delete_campaign(copy)
    assert not User.objects.filter(email__endswith=".invalid").exists()


def test_a_file_that_unpacks_too_far_is_refused(saved, load, monkeypatch):
    monkeypatch.setattr(copies, "MOST_BYTES", 5_000)
    assert "holds more than" in words(load(saved))


def test_an_older_file_is_migrated(saved, load):
    def make_older(head, tables):
        head["version"]["campaign"], table = "0007_drop_letter_report", tables["campaign.Campaign"]
        place = table["columns"].index("is_practice")
        del table["columns"][place], table["rows"][0][place]
        head["version"]["trade"] = "0005_fill_the_gms_hand"

    assert load(edited(saved, make_older)).context["campaign"].is_practice


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_stored_campaigns_open_and_play_on(load, file):
    campaign = load(file.read_bytes(), "moved").context["campaign"]
    tick(campaign, 400)
    expected = json.loads(file.with_name("campaigns.expected.json").read_text())[file.stem]
    assert dict(campaign.characters.values_list("name", "purse")) == expected
    assert audit()["faults"] == []


def test_a_double_click_makes_one_practice_copy(saved, load):
    first, second = (load(saved, nonce=1).context["campaign"] for _ in range(2))
    assert (second, Campaign.objects.count()) == (first, 2)


def test_players_who_cannot_be_invited_back_are_named(campaign, merchant, saved, load, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_AN_HOUR", 0)
    delete_campaign(campaign)
    page = load(saved, "moved")
    assert "could not be invited" in words(page)
    assert f"Maren ({merchant.player.email})" in page.context["campaign"].acts.latest("at").text


def test_a_player_who_has_yet_to_rejoin_is_invited_after_a_second_move(
    campaign, merchant, saved, load
):
    delete_campaign(campaign)
    copies.save(moved := load(saved, "moved").context["campaign"], again := BytesIO())
    delete_campaign(moved)
    load(again.getvalue(), "moved")
    assert Invitation.objects.get(character=merchant.pk).email == merchant.player.email
