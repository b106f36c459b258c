"""With ARGOSY_COMMAND set, these run against that installation: in CI, the wheel's."""

import json
import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from django.core.management import call_command

from benchmarks.loopback import free_port
from tests.server import ARGOSY, Visitor


def test_the_demo_is_played_once_and_served_with_its_styles(installation):
    with installation.serving("--demo"):
        first = json.loads(installation.run("audit", "--json").stdout)
    key = (installation.folder / "data" / "secret-key").read_text()

    with installation.serving("--demo") as (site, first_account, gm, *players):
        visitor = Visitor()
        dashboard = visitor.get(
            site + re.search(r'"(/gm/\d+/)">The Western', visitor.sign_in(gm))[1]
        )
        assert "Psalm is lost" in dashboard
        files = re.findall(r'"(/static/[^"]+)"', dashboard)
        assert "--paper" in "".join(visitor.get(site + file) for file in files)
        assert len(players) == 2
        assert all("You play" in Visitor().sign_in(link) for link in players)
        assert "Make the first account" in Visitor().get(first_account)

    assert site.startswith("http://127.0.0.1:")
    assert first["ok"]
    assert first["counts"]["reports"] > 4
    assert json.loads(installation.run("audit", "--json").stdout) == first
    assert (installation.folder / "data" / "secret-key").read_text() == key
    assert "/accounts/password/reset/key/" in installation.run("reset", "GM@demo.invalid").stdout


def test_behind_an_https_proxy_it_answers_to_its_own_name_with_secure_cookies(installation):
    port = free_port()

    def fetch(host):
        client = HTTPConnection("127.0.0.1", port)
        client.request("GET", "/accounts/login/", headers={"Host": host})
        with client.getresponse() as response:
            client.close()
            return response

    with installation.serving("--port", str(port), ARGOSY_URL="https://argosy.example.org"):
        response = fetch("argosy.example.org")
        assert fetch("elsewhere.example.org").status == 400
    assert response.status == 200
    assert "Secure" in response.headers["Set-Cookie"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_the_deploy_check_is_clean_with_an_https_address(installation):
    env = installation.env | {"ARGOSY_URL": "https://argosy.example.org"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    assert "no issues (0 silenced)" in subprocess.check_output(command, env=env, text=True)


def test_a_port_in_use_is_put_plainly(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = installation.run("serve", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 2
    assert done.stderr.startswith("argosy: cannot listen on 127.0.0.1 port")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARGOSY_URL", "example.org"),
        ("ARGOSY_URL", "http://127.0.0.1:800o"),
        ("EMAIL_URL", "mail"),
        ("EMAIL_URL", "smtp://me:secret#1@mail.invalid"),
        ("EMAIL_URL", "smtp://me:25/secret@mail.invalid"),
        ("DATABASE_URL", "postgres://me:secret@database.invalid:port/name"),
        ("DATABASE_URL", "'postgres://me:secret@database.invalid/name'"),
        ("DATABASE_URL", "postgres://me:12/secret@database.invalid/name"),
        ("ARGOSY_MAIL_GRACE", "20s"),
    ],
)
def test_a_bad_setting_is_put_plainly(installation, name, value):
    installation.env[name] = value
    done = installation.run("serve", "--port", "0")
    assert done.returncode == 2
    assert done.stderr.startswith(f"argosy: {name} must")
    assert "secret" not in done.stderr


def test_further_names_do_not_shut_out_the_public_one(installation):
    with installation.serving(ARGOSY_HOSTS="other.example.org") as (site, *_):
        assert json.loads(Visitor().get(f"{site}/health")) == {"ok": True}


def test_an_audit_of_nothing_does_not_pass(installation):
    done = installation.run("audit")
    assert done.returncode == 2
    assert "is empty or out of date" in done.stderr


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_phones_are_given_a_code_and_a_worker_runs_beside_the_site(installation):
    with installation.serving("--host", "0.0.0.0", "--no-worker") as (site, *_):
        assert "█" in installation.printed
        port = site.rpartition(":")[2]
        assert json.loads(Visitor().get(f"http://127.0.0.1:{port}/health")) == {"ok": True}
        assert "ARGOSY_URL" in installation.run("worker").stderr
        env = installation.env | {"ARGOSY_URL": site}
        with subprocess.Popen([ARGOSY, "worker"], env=env, stdout=subprocess.PIPE) as worker:
            assert b"Running turns" in worker.stdout.readline()
            worker.terminate()
        assert worker.returncode == 0
