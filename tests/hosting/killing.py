"""Run as a program: kill -9 one kind of deed at many points, and check the books after each.

Each victim is forked, to save starting Django again. It dies just after its nth SQL statement.
"""

import json
import os
import signal
import sys
from io import BytesIO
from pathlib import Path

import django

django.setup()

from django.db import connection  # noqa: E402

from benchmarks.pages import in_play  # noqa: E402
from campaign.mail.worker import send_due  # noqa: E402
from campaign.models import Letter  # noqa: E402
from campaign.site.audit import audit  # noqa: E402
from campaign.site.stored import archives, backups, copies, schema  # noqa: E402
from tests.play import client_of  # noqa: E402
from tests.worlds.play import as_shown, preview  # noqa: E402

FIRST_RELEASE = Path(__file__).parent.parent / "stored" / "first-release.argosy-backup"


def statements_of(deed, kill_after=None):
    """How many the deed made, or None if it was killed."""
    connection.close()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        made = []

        def count(execute, *args):
            result = execute(*args)
            made.append(1)
            if len(made) == kill_after:
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        try:
            with connection.execute_wrapper(count):
                deed()
            os.write(writing, b"%d" % len(made))
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:  # noqa: PTH123
        said = pipe.read()
    was_killed = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return None if was_killed else int(said)


def points(whole, times):
    return [whole - n * (whole - 1) // times for n in range(times)]


def kill_whole_deeds(prepare, times):
    """`prepare` gives the deed. A first run, left alone, counts its statements."""
    whole, killed = statements_of(prepare()), 0
    for point in points(whole - 3, times):
        for earlier in range(point, 0, -1):  # this run may be shorter, and end before its kill
            deed, before = prepare(), audit()
            assert before["ok"]
            if statements_of(deed, earlier) is None:
                killed += 1
                assert audit() == before, earlier
                break
    assert statements_of(prepare())
    return killed


def ticks(times):
    fleets = in_play("dragon", 0, ships=30, players=3)

    def prepare():
        fleets.campaign.refresh_from_db()
        fleets.order(3)
        return lambda: fleets.tick(28)

    return kill_whole_deeds(prepare, times)


def campaigns(times):
    fleets, file = in_play("dragon", 0, ships=9, players=3), BytesIO()
    copies.save(fleets.campaign, file)
    return kill_whole_deeds(lambda: lambda: copies.load(file, fleets.gm, as_practice=True), times)


def maps(times):
    fleets = in_play("dragon", 0, ships=9, players=3)
    campaign, gm, killed = fleets.campaign, client_of(fleets.gm), 0

    def prepare(number):
        table = f"name,x,y\nTarn {number},{number + 5},10\nOum {number},{number + 5},90"
        page = preview(gm, campaign, places=table)
        answers = as_shown(page) | {"mode": "add", "propose": "on", "picked": "all"}
        return lambda: gm.post(page.request["PATH_INFO"], answers)

    ports = campaign.ports.count()
    whole = statements_of(prepare(0))
    assert campaign.ports.count() == ports + 2
    for number, point in enumerate(points(whole - 12, times), 1):
        killed += statements_of(prepare(number), point) is None
        assert (campaign.ports.count() - ports) % 2 == 0
        assert audit()["ok"]
    return killed


def sends(times):
    """Gives the kills; the test counts what the mail server got."""
    fleets, killed = in_play("dragon", 0, ships=3 * times, players=times), 0
    fleets.tick(365)
    for number in range(times):
        killed += statements_of(send_due, 1 + number % 5) is None
        assert audit()["ok"]
        Letter.objects.filter(status="waiting").update(due_at="2000-01-01T00:00Z")  # leases lapse
    send_due()
    assert not Letter.objects.exclude(status="sent").exists()
    return killed


def migrations(times):
    """A killed upgrade leaves the old version as it was, so each victim starts from that."""

    def load_old():
        with FIRST_RELEASE.open("rb") as file:
            backups.restore_as_it_was(*archives.read(archives.lines_of(file)))

    load_old()
    old, whole = schema.stored_version(), statements_of(schema.migrate)
    expected, killed = audit(), 0
    for point in points(whole - 3, times):  # the last follow the commit
        schema.drop_tables()
        load_old()
        killed += statements_of(schema.migrate, point) is None
        assert schema.stored_version() == old
        schema.migrate()
        assert audit() == expected
    return killed


if __name__ == "__main__":
    schema.migrate()
    killed = globals()[sys.argv[1]](int(sys.argv[2]))
    print(json.dumps({"killed": killed, "letters": Letter.objects.count()}))
