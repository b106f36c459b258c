"""Commands and whole-campaign files, in a campaign and one ten times as old."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from django.conf import settings
from django.db import connection

from benchmarks.pages import in_play
from campaign.deleting import delete_campaign
from campaign.site.audit import audit
from campaign.site.stored import backups, copies, schema

CASE = next((Path(__file__).parent.parent / "tests" / "cases").glob("dragon*.toml"))


def measure(history: int, repeats: int) -> dict[str, Any]:
    young, old = _whole_campaign(history), _whole_campaign(history * 10)
    figures: dict[str, Any] = {
        name: {"s": young[name], "s_old": old[name], "ratio": old[name] / young[name]}
        for name in young
    }
    for args in ["--help"], ["rehearse", str(CASE)]:
        command = [sys.executable, "-m", "campaign.site", *args]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        figures[f"argosy {args[0]}"] = {"s": median(_seconds(run) for _ in range(repeats))}
    return figures


def _whole_campaign(history: int) -> dict[str, float]:
    fleets, file, path = in_play("dragon", history), BytesIO(), settings.DATA_FOLDER / "backup"
    seconds = {
        "audit": _seconds(audit),
        "backup": _seconds(partial(backups.back_up, path)),
        "download a campaign": _seconds(partial(copies.save, fleets.campaign, file)),
        "delete it": _seconds(partial(delete_campaign, fleets.campaign)),
        "load it": _seconds(partial(copies.load, file, fleets.gm, as_practice=True)),
    }
    _empty()
    with path.open("rb") as backup:
        seconds["restore"] = _seconds(partial(backups.restore, backup))
    _empty()
    return seconds


def _empty() -> None:
    connection.close()
    schema.drop_tables()
    schema.migrate()


def _seconds(deed: Callable[[], Any]) -> float:
    began = perf_counter()
    deed()
    return perf_counter() - began
