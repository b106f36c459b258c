"""Many players reading and ordering on real servers, without ticks and then with them."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from random import Random
from statistics import quantiles
from time import perf_counter, sleep
from typing import Any
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller
from django.db import connection
from django.urls import reverse

from benchmarks.fleets import settle_database
from benchmarks.loopback import free_port
from benchmarks.pages import client_of, in_play
from campaign.models import Campaign, Character, Letter, User
from campaign.site.audit import audit
from campaign.tokens import make_token
from ships.shipyard import buy_ships

SECONDS_BETWEEN_CLICKS, SECONDS_BETWEEN_TICKS = 4, 3
PAGES = "character", "character", "ledger", "reports", "shipyard"


class Caller:
    """He sends again whatever is answered with 503, as that page tells him to."""

    def __init__(self, user: User, campaign: Campaign, own: Character | None, port: int) -> None:
        token = make_token(campaign.members.get(user=user), "Load", own)
        session = client_of(user).cookies["sessionid"].value
        self.headers = {"Authorization": f"Bearer {token}", "Cookie": f"sessionid={session}"}
        self.port, self.statuses = port, Counter[int]()

    def call(self, method: str, path: str, **body: Any) -> Any:
        """Gives None for a refusal."""
        while True:
            server = HTTPConnection("127.0.0.1", self.port, timeout=60)
            server.request(method, path, json.dumps(body) if body else None, self.headers)
            answer = server.getresponse()
            text = answer.read()
            server.close()
            self.statuses[answer.status] += 1
            if answer.status != 503:
                read = json.loads if path.startswith("/api/") else bytes
                return read(text) if answer.status == 200 else None
            sleep(0.2)


class Player(Caller):
    def __init__(self, character: Character, port: int) -> None:
        assert character.player is not None
        super().__init__(character.player, character.campaign, character, port)
        self.id, self.random = character.pk, Random(character.name)
        self.stop = "Skarn" if character.home.name != "Skarn" else "Barduk"
        self.given: dict[str, bool] = {}  # whether each was then cancelled

    def play(self, seconds: float) -> list[float]:
        """Gives how long each page took."""
        end, times = perf_counter() + seconds, []
        while (pause := self.random.expovariate(1 / SECONDS_BETWEEN_CLICKS)) < end - perf_counter():
            sleep(pause)
            if self.random.random() < 0.15:
                self.order()
                continue
            began = perf_counter()
            self.call("GET", reverse(self.random.choice(PAGES), args=[self.id]))
            times.append(perf_counter() - began)
        return times

    def order(self) -> None:
        his, day = f"/api/characters/{self.id}", self.call("GET", "/api/campaign")["today"]["day"]
        ships = [
            each for each in self.call("GET", f"{his}/ships")["items"] if each["status"] == "port"
        ]
        if not ships:
            return
        ship = self.random.choice(ships)["id"]
        orders = {"system": "dragon", "ship": ship, "stops": [self.stop], "cargo": 5_000}
        if given := self.call("POST", f"{his}/orders", orders=orders, day=day):
            cancels = self.random.random() < 0.2 and self.call(
                "DELETE", f"/api/orders/{given['id']}"
            )
            self.given[given["id"]] = bool(cancels)


class Umpire(Caller):
    def tick(self, seconds: float) -> int:
        ticks = int(seconds / SECONDS_BETWEEN_TICKS)
        for _ in range(ticks):
            sleep(SECONDS_BETWEEN_TICKS / 2)
            revision = self.call("GET", "/api/campaign")["revision"]
            self.call("POST", "/api/ticks", days=7, revision=revision)
            sleep(SECONDS_BETWEEN_TICKS / 2)
        return ticks


class Inbox:
    def __init__(self) -> None:
        self.letters = 0

    async def handle_DATA(self, *_: Any) -> str:
        self.letters += 1
        return "250 OK"


def measure(players: int, seconds: int) -> dict[str, Any]:
    fleets = in_play("dragon", 1000, ships=3 * players, players=players)
    campaign, characters = fleets.campaign, list(fleets.campaign.characters.all())
    for each in characters:
        buy_ships(each, fleets.gm, fleets.type, ["Spare", "Other"])
    Letter.objects.update(status=Letter.Status.UNSENT)
    settle_database()
    first_day, inbox = campaign.day, Inbox()
    with _serving(inbox) as ports, ThreadPoolExecutor(players + 1) as pool:
        crowd = [Player(each, ports[n % len(ports)]) for n, each in enumerate(characters)]
        umpire = Umpire(fleets.gm, campaign, None, ports[0])
        connection.close()

        def p95_ms(seconds: float) -> float:
            times = [
                each for his in pool.map(Player.play, crowd, [seconds] * players) for each in his
            ]
            return quantiles(times or [0, 0], n=20)[-1] * 1000

        p95_ms(2)
        quiet = p95_ms(seconds)
        print("The clock starts.", file=sys.stderr, flush=True)
        ticking = pool.submit(umpire.tick, seconds)
        busy, ticks = p95_ms(seconds), ticking.result()
    statuses = sum((each.statuses for each in crowd), umpire.statuses)
    given = {int(pk): cancelled for each in crowd for pk, cancelled in each.given.items()}
    stored = dict(campaign.orders.values_list("pk", "status"))
    campaign.refresh_from_db()
    return {
        "requests": statuses.total(),
        "errors": sum(n for status, n in statuses.items() if status not in (200, 422, 503)),
        "told_to_try_again": statuses[503],
        "orders": len(given),
        "lost_orders": sum(
            pk not in stored or (stored[pk] == "cancelled") != it for pk, it in given.items()
        ),
        "ticks_asked": ticks,
        "ticks_run": (campaign.day - first_day) // 7,
        "letters": inbox.letters,
        "p95_ms": quiet,
        "p95_ms_with_ticks": busy,
        "ratio": busy / quiet,
        "books_balance": audit()["ok"],
    }


@contextmanager
def _serving(inbox: Inbox) -> Iterator[list[int]]:
    """On SQLite, one process; on PostgreSQL, two servers and two workers."""
    name, is_sqlite = connection.settings_dict["NAME"], connection.vendor == "sqlite"
    database = urlsplit(os.environ.get("DATABASE_URL", ""))._replace(path=f"/{name}").geturl()
    mail_port, *ports = (free_port() for _ in range(2 if is_sqlite else 3))
    env = os.environ | {
        "DATABASE_URL": f"sqlite:///{name}" if is_sqlite else database,
        "ARGOSY_URL": f"http://127.0.0.1:{ports[0]}",
        "ARGOSY_MAIL_GRACE": "0",
        "EMAIL_URL": f"smtp://127.0.0.1:{mail_port}",
    }
    commands = [
        ["serve", "--port", str(port), *["--no-worker"] * (not is_sqlite)] for port in ports
    ]
    with ExitStack() as stack:
        (post_office := Controller(inbox, "127.0.0.1", mail_port)).start()
        stack.callback(post_office.stop)
        for command in commands + [["worker"]] * 2 * (not is_sqlite):
            process = subprocess.Popen(
                [sys.executable, "-m", "campaign.site", *command],
                env=env,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            assert process.stdout is not None
            assert any(b"Ctrl+C" in line for line in process.stdout), f"{command} did not start"
        yield ports
