"""`argosy` as a host runs it: a process of its own, on a database of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ARGOSY = os.environ.get("ARGOSY_COMMAND") or Path(sys.executable).with_name("argosy")


@contextmanager
def empty_database():
    """On PostgreSQL, if that is what the tests run on."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield ""
        return
    import psycopg

    name = f"argosy_{token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Visitor:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, address, data=None):
        with self.opener.open(address, data) as response:
            return response.read().decode()

    def send(self, address, **answers):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get(address))[1]
        return self.get(address, urlencode(answers | {"csrfmiddlewaretoken": token}).encode())

    sign_in = send


class Installation:
    def __init__(self, folder, database):
        self.folder = folder
        self.env = {
            name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"
        }
        self.env |= {"ARGOSY_DATA": str(folder / "data"), "DATABASE_URL": database}

    def run(self, *args):
        return subprocess.run(
            [ARGOSY, *args], env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    @contextmanager
    def serving(self, *args, exits_with=0, **env):
        """Gives the addresses that it prints, the site's own first."""
        command = [ARGOSY, "serve", "--port", "0", *args]
        with subprocess.Popen(
            command, env=self.env | env, cwd=self.folder, stdout=subprocess.PIPE, text=True
        ) as server:
            self.process = server
            try:
                printed = ""
                while "Ctrl+C" not in printed:
                    line = server.stdout.readline()
                    assert line, f"It stopped, having printed: {printed}"
                    printed += line
                self.printed = printed
                yield re.findall(r"https?://\S+", printed)
            finally:
                server.terminate()
        assert server.returncode == exits_with
