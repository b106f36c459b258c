import gzip
import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import sleep

import pytest
import time_machine

from campaign.site.stored import archives, backups, schema
from tests.factories import CampaignFactory
from tests.play import every_sunday
from tests.server import Installation

FIRST_RELEASE = Path(__file__).parent.parent / "stored" / "first-release.argosy-backup"


@pytest.fixture
def laptop(tmp_path):
    """On SQLite, whatever the other tests run on."""
    (tmp_path / "laptop").mkdir()
    return Installation(tmp_path / "laptop", "")


def tables_in(path):
    with gzip.open(path) as file:
        return sorted(map(json.loads, file), key=lambda line: line.get("table", ""))


def test_a_backup_made_while_serving_moves_to_another_database(laptop, installation, tmp_path):
    file, again = tmp_path / "one", tmp_path / "two"
    with laptop.serving("--demo"):
        assert laptop.run("backup", file).returncode == 0
    with installation.serving():
        pass

    assert installation.run("restore", file).returncode == 0

    assert installation.run("audit", "--json").stdout == laptop.run("audit", "--json").stdout
    installation.run("backup", again)
    assert tables_in(again) == tables_in(file)
    refused = installation.run("restore", file)
    assert (refused.returncode, "is in use" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:-200], "cut short"),
        (lambda data: b"name,x,y", "not one that Argosy saved"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b"0002_cache", b"0099_x")),
            "newer",
        ),
    ],
)
def test_a_bad_backup_is_refused_whole(installation, tmp_path, spoil, why):
    (file := tmp_path / "bad").write_bytes(spoil(FIRST_RELEASE.read_bytes()))
    done = installation.run("restore", file)
    assert (done.returncode, why in done.stderr) == (2, True)
    assert installation.run("restore", FIRST_RELEASE).returncode == 0


def test_a_backup_overwrites_nothing_but_a_backup(laptop):
    (notes := laptop.folder / "notes.txt").write_text("Mine")
    assert "is no backup" in laptop.run("backup", notes).stderr
    assert notes.read_text() == "Mine"
    (good := laptop.folder / "good").write_bytes(FIRST_RELEASE.read_bytes())
    with laptop.serving():
        assert "no accounts to save" in laptop.run("backup", good).stderr
    assert good.read_bytes() == FIRST_RELEASE.read_bytes()


def test_serving_keeps_a_backup(laptop):
    with laptop.serving("--demo"):
        assert any(sleep(0.2) or [*laptop.folder.glob("data/backups/daily-*")] for _ in range(150))


def test_a_newer_database_is_refused(laptop):
    laptop.run("restore", FIRST_RELEASE)
    with closing(sqlite3.connect(laptop.folder / "data" / "argosy.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'trade', '0099_x', '2030-01-01')"
        )
    for command in ["serve", "--port", "0"], ["audit"]:
        assert "from a newer Argosy" in laptop.run(*command).stderr


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return tmp_path / "backups"


def test_backups_rotate(campaign, folder):
    for day in range(12):
        with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day)):
            backups.keep_backups()
    daily = [f"daily-2030-01-{day:02}" for day in range(6, 13)]
    assert sorted(each.stem for each in folder.iterdir()) == [
        *daily,
        "weekly-2030-W01",
        "weekly-2030-W02",
    ]


def test_sqlite_is_backed_up_before_it_is_migrated(transactional_db, folder):
    with FIRST_RELEASE.open("rb") as file:
        backups.restore_as_it_was(*archives.read(archives.lines_of(file)))
    backups.upgrade()
    backups.upgrade()
    assert schema.stored_version() == schema.our_version()
    kept = [tables_in(each) for each in folder.glob("upgrade-*")]
    assert kept == [tables_in(FIRST_RELEASE)] * (schema.connection.vendor == "sqlite")


def test_a_restore_pauses_the_turns_that_have_fallen_due_since(transactional_db, laptop):
    with time_machine.travel(datetime.now(UTC) - timedelta(weeks=2)):
        every_sunday(CampaignFactory(name="Overdue"))
    every_sunday(CampaignFactory(name="On time"))
    backups.back_up(file := laptop.folder / "backup")

    assert "In 1 of them a deadline has passed" in laptop.run("restore", file).stdout

    with closing(sqlite3.connect(laptop.folder / "data" / "argosy.sqlite3")) as database:
        paused = database.execute(
            "SELECT name, is_paused FROM campaign_campaign, campaign_schedule ON id = campaign_id"
        )
        assert dict(paused) == {"Overdue": True, "On time": False}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_data_in_a_folder_that_others_can_open_is_closed_to_them(laptop):
    (data := laptop.folder / "data").mkdir(mode=0o755)
    with laptop.serving():
        assert {each.stat().st_mode & 0o077 for each in data.iterdir()} == {0}


@pytest.fixture
def played(laptop):
    """Its database, after a server has run on it and been stopped."""
    laptop.run("restore", FIRST_RELEASE)
    with laptop.serving():
        pass
    return laptop.folder / "data" / "argosy.sqlite3"


@pytest.mark.parametrize("mishap", ["damaged", "gone"])
def test_a_host_without_a_database_is_shown_the_backup_taken_at_the_stop(laptop, played, mishap):
    before = laptop.run("audit", "--json").stdout
    (stopped,) = played.parent.glob("backups/stop-*")
    for each in played.parent.glob("argosy.sqlite3*"):
        each.unlink()
    if mishap == "damaged":
        played.write_text("Not a database. " * 500)
        said = laptop.run("serve", "--port", "0").stderr
    else:
        with laptop.serving():
            said = laptop.printed
    assert f'argosy restore "{stopped}"' in said

    for each in played.parent.glob("argosy.sqlite3*"):
        each.unlink()
    laptop.run("restore", stopped)
    assert laptop.run("audit", "--json").stdout == before


@pytest.mark.skipif(os.name != "posix", reason="Windows will not move a file that is open")
@pytest.mark.parametrize("moved", ["data", "data/argosy.sqlite3"])
def test_a_server_saves_its_database_and_stops_when_that_is_moved(laptop, played, moved):
    with laptop.serving(exits_with=2):
        with closing(sqlite3.connect(played)) as database, database:
            database.execute("UPDATE campaign_campaign SET name = 'Latest play'")
        (laptop.folder / moved).rename(laptop.folder / "old")
        laptop.process.wait(30)
    assert b"Latest play" in gzip.decompress(max(played.parent.glob("backups/stop-*")).read_bytes())


def test_the_demo_does_not_take_the_place_of_a_lost_database(laptop, played):
    for each in played.parent.glob("argosy.sqlite3*"):
        each.unlink()
    done = laptop.run("serve", "--demo", "--port", "0")
    assert (done.returncode, "there are backups" in done.stderr) == (2, True)
