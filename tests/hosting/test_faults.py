"""Real processes, killed or starved."""

import json
import os
import re
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from urllib.error import HTTPError

import pytest

from benchmarks.loopback import free_port
from campaign.mail.worker import send_due
from campaign.models import Letter
from tests.campaign.test_mail import send_in
from tests.play import HOME_ON_DAY_21, advance, sail
from tests.server import Visitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use fork and prlimit")
KILLS = {"ticks": 40, "maps": 15, "campaigns": 15, "sends": 25, "migrations": 5}


@pytest.mark.parametrize("deed", KILLS)
def test_kill_9_loses_nothing(installation, post_office, deed):
    env = installation.env | {
        "DJANGO_SETTINGS_MODULE": "campaign.site.settings",
        "ARGOSY_HOSTS": "testserver",
        "ARGOSY_MAIL_GRACE": "0",
        "EMAIL_URL": f"smtp://127.0.0.1:{post_office.port}",
    }
    command = [sys.executable, "-m", "tests.hosting.killing", deed, str(KILLS[deed])]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    figures = json.loads(done.stdout)
    assert figures["killed"] == KILLS[deed]
    assert installation.run("audit").returncode == 0
    if deed == "sends":
        assert len({each["Message-ID"] for each in post_office.received}) == figures["letters"]
        assert len(post_office.received) <= figures["letters"] + KILLS[deed]


def test_a_full_disk_is_put_plainly_and_the_tick_can_be_sent_again(installation):
    import resource

    installation.env["DATABASE_URL"] = ""  # PostgreSQL's disk is not Argosy's to fill
    with installation.serving("--demo", "--no-worker") as (site, _, link, *_):
        gm = Visitor()
        dashboard = site + re.search(r'"(/gm/\d+/)">The Western', gm.sign_in(link))[1]
        revision = re.search(r'name="revision" value="(\d+)', gm.get(dashboard))[1]
        before = json.loads(installation.run("audit", "--json").stdout)
        pid, no_limit = installation.process.pid, resource.RLIM_INFINITY

        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, no_limit))
        with pytest.raises(HTTPError) as refusal:
            gm.send(dashboard, revision=revision, span="week")
        assert refusal.value.code == 503
        assert "its disk may be full" in refusal.value.read().decode()
        assert "Psalm is lost" in gm.get(dashboard)
        assert json.loads(installation.run("audit", "--json").stdout) == before

        resource.prlimit(pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        for _ in range(2):
            gm.send(dashboard, revision=revision, span="week")
    after = json.loads(installation.run("audit", "--json").stdout)
    assert (after["ok"], after["counts"]["ticks"]) == (True, before["counts"]["ticks"] + 1)


@pytest.fixture
def cluster():
    """A PostgreSQL of its own. Gives its address, and `pg_ctl`."""
    pytest.importorskip("psycopg", reason="needs the postgres extra", exc_type=ImportError)
    if not (programs := sorted(glob("/usr/lib/postgresql/*/bin/initdb"))):  # noqa: PTH207
        pytest.skip("needs Debian's PostgreSQL")
    user, port = "postgres" if os.getuid() == 0 else None, free_port()  # it refuses to run as root
    with TemporaryDirectory() as folder:

        def run(program, *args):
            command = [Path(programs[-1]).with_name(program), "-D", f"{folder}/data", *args]
            subprocess.run(command, user=user, cwd="/", check=True, stdout=subprocess.DEVNULL)

        def pg_ctl(*args):
            run("pg_ctl", "-wl", f"{folder}/log", f"-o-h 127.0.0.1 -p {port} -k {folder}", *args)

        shutil.chown(folder, user or os.getuid())
        run("initdb", "-A", "trust", "-U", "argosy", "-E", "UTF8", "--no-sync")
        pg_ctl("start")
        yield f"postgres://argosy@127.0.0.1:{port}/postgres", pg_ctl
        pg_ctl("-m", "immediate", "stop")


def test_postgresql_restarts_under_load(installation, cluster):
    address, pg_ctl = cluster
    command = [sys.executable, "-m", "benchmarks", "load", "--players=60", "--seconds=6", "--json"]
    env, pipe = installation.env | {"DATABASE_URL": address}, subprocess.PIPE
    with subprocess.Popen(command, env=env, stdout=pipe, stderr=pipe, text=True) as load:
        assert any("The clock starts" in line for line in load.stderr)
        sleep(1)
        pg_ctl("-m", "immediate", "stop")
        sleep(1)
        pg_ctl("start")
        figures = json.loads(load.communicate()[0])
    assert figures["told_to_try_again"] > 0 < figures["orders"]
    assert (figures["errors"], figures["lost_orders"], figures["books_balance"]) == (0, 0, True)
    assert figures["ticks_run"] == figures["ticks_asked"]


def test_a_mail_server_that_stalls_is_given_up_on_and_tried_again(
    campaign, ship, inbox, post_office, settings
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    settings.EMAIL_TIMEOUT, post_office.stall = 0.3, 30
    send_due()
    assert ("timed out" in Letter.objects.get().error, inbox) == (True, [])

    settings.EMAIL_TIMEOUT, post_office.stall = 20, 0
    send_in(seconds=6)
    assert len(inbox) == 1
