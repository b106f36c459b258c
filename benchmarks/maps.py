"""Importing a large map through the pages, and giving orders on it."""

import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from benchmarks.fleets import Fleets
from benchmarks.pages import client_of, milliseconds
from ships.shipyard import buy_ships
from trade.worlds import chart_known_on

PLACES, ROUTES = 677, 2_208  # as many as ORBIS has


def measure(files: Sequence[Path] | None, repeats: int) -> dict[str, Any]:
    maps = {"made up": made_up(1), "ten times that": made_up(10)}
    if files:
        maps["the files given"] = files[0].read_bytes(), files[1].read_bytes()
    figures = {name: _measure(*tables, repeats) for name, tables in maps.items()}
    small, large = figures["made up"], figures["ten times that"]
    return figures | {"ratio": {name: large[name] / small[name] for name in small}}


def made_up(times: int) -> tuple[bytes, bytes]:
    """Places on a shaken grid, in rows that are joined to one another, in ORBIS's columns."""
    random, count = Random(times), PLACES * times
    side = isqrt(count)
    places = [
        f'{n},"Place {n}",60,{n % side / 2 + random.random() / 3:.3f},{n // side / 2:.3f}'
        for n in range(count)
    ]
    pairs = [(n - 1 if n % side else n - side, n) for n in range(1, count)]
    across = [(n - side, n) for n in range(side, count) if n % side]
    pairs += random.sample(across, ROUTES * times // 2 - len(pairs))
    routes = [
        f'{start},{end},50,{random.uniform(0.1, 3):.3f},1,"coastal"'
        for pair in pairs
        for start, end in (pair, pair[::-1])
    ]
    return (
        "\r\n".join(["id,label,rank,x,y", *places]).encode(),
        "\r\n".join(["source,target,km,days,expense,type", *routes]).encode(),
    )


def _measure(places: bytes, routes: bytes, repeats: int) -> dict[str, float]:
    runs = [Fleets("dragon", players=1) for _ in range(repeats + 1)]
    seconds = median(_seconds(partial(_import, each, places, routes)) for each in runs[1:])
    tracemalloc.start()
    _import(runs[0], places, routes)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return {"import_s": seconds, "peak_mb": peak, **_pages(runs[0], repeats)}


def _seconds(deed: Callable[[], None]) -> float:
    began = perf_counter()
    deed()
    return perf_counter() - began


def _import(fleets: Fleets, places: bytes, routes: bytes) -> None:
    """The upload, the preview, and the import with every place ticked."""
    client = client_of(fleets.gm)
    files = {
        "places": SimpleUploadedFile("p.csv", places),
        "routes": SimpleUploadedFile("r.csv", routes),
    }
    sent = client.post(reverse("bring_map", args=[fleets.campaign.pk]), {"bring": "files", **files})
    assert client.get(sent["Location"]).status_code == 200
    columns = {"place_key": 0, "place_name": 1, "place_longitude": 3, "place_latitude": 4}
    columns |= {"route_origin": 0, "route_destination": 1, "route_days": 3, "route_kind": 5}
    names = places.decode()
    home = "Ostia/Portus" if "Ostia/Portus" in names else ""
    answers = {"mode": "replace", "kind": "sea", "speed": 120, "picked": "all", "home": home}
    assert client.post(sent["Location"], answers | columns).status_code == 302


def _pages(fleets: Fleets, repeats: int) -> dict[str, float]:
    """The quote is for three stops, spread from the nearest port to the furthest."""
    owner, client = fleets.campaign.characters.get(), client_of(fleets.gm)
    (ship,) = buy_ships(owner, fleets.gm, fleets.type, ["Isis"])
    reached = list(chart_known_on(owner.campaign, 0).days_from(owner.home_id))
    stops = reached[1], reached[len(reached) // 2], reached[-1]
    form, answers = reverse("give_orders", args=[ship.pk]), {"written_on": 0, "cargo": 10_000}
    fetches: dict[str, Any] = {
        "form_ms": partial(client.get, form),
        "quote_ms": partial(
            client.post, form, answers | {"stops": stops}, headers={"HX-Request": "true"}
        ),
        "editor_ms": partial(client.get, reverse("map", args=[owner.campaign_id])),
    }
    assert "These odds are exact" in fetches["quote_ms"]().text
    return dict(zip(fetches, milliseconds(list(fetches.values()), repeats * 3), strict=True))
