"""One tick, stored three ways from the same starting state."""

import gc
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple
from unittest.mock import patch

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import ways
from benchmarks.fleets import Fleets, settle_database
from benchmarks.stored import fingerprints, game_models
from campaign import ids
from trade.clock import advance_clock
from trade.previews import preview
from trade.rules.contract import WEEK
from trade.rules.systems import SYSTEMS
from trade.undoing import undo

Way = Callable[[], AbstractContextManager[None]]
WAYS: dict[str, Way] = {"tick": nullcontext, "orm_loop": ways.orm_loop, "floor": ways.floor}


class Run(NamedTuple):
    seconds: float
    rules: float
    rows: int
    stored: dict[str, str]
    peak_mb: int | None
    undo: float


def measure(
    system: str, ventures: int, weeks: int | None, history: int, standing: bool, repeats: int
) -> dict[str, Any]:
    fleets = Fleets(system)
    weeks = weeks or fleets.habit.longest_weeks
    fleets.age(history, at_once=max(ventures, 1000))
    fleets.repeats = int(standing)
    fleets.order(ventures)
    fleets.tick(1)
    runs: dict[str, list[Run]] = {name: [] for name in WAYS}
    for _ in range(repeats):
        for name, way in WAYS.items():
            runs[name].append(_run(fleets, weeks * WEEK, way))
    previews = [_preview_seconds(fleets, weeks * WEEK) for _ in range(repeats)]
    with CaptureQueriesContext(connection) as queries:
        fleets.tick(weeks * WEEK)

    whole = {name: median(run.seconds for run in runs[name]) for name in WAYS}
    rest = {name: median(run.seconds - run.rules for run in runs[name]) for name in WAYS}
    first = runs["tick"][0]
    return {
        "ventures": ventures,
        **whole,
        "rules": median(run.rules for run in runs["tick"]),
        "speed_over_orm_loop": rest["orm_loop"] / rest["tick"],
        "times_floor": rest["tick"] / rest["floor"],
        "speed_over_orm_loop_with_rules": whole["orm_loop"] / whole["tick"],
        "preview_in_ticks": median(previews) / whole["tick"],
        "undo_in_ticks": median(run.undo for run in runs["tick"]) / whole["tick"],
        "rows_per_venture": first.rows / ventures,
        "queries": len(queries),
        "peak_mb": first.peak_mb,
        "same_data": all(run.stored == first.stored for each in runs.values() for run in each),
    }


def _run(fleets: Fleets, days: int, way: Way) -> Run:
    campaign, in_rules = fleets.campaign, 0.0

    def timed(rule: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            nonlocal in_rules
            began = perf_counter()
            step = rule(*args)
            in_rules += perf_counter() - began
            return step

        return call

    system = SYSTEMS[campaign.system]
    system = replace(
        system, begin=timed(system.begin), advance=timed(system.advance), quote=timed(system.quote)
    )
    rows_before = _count_rows()
    settle_database()
    gc.collect()
    same_ids = patch.object(ids, "randbits", Random(1).getrandbits)
    with way(), same_ids, patch.dict(SYSTEMS, {campaign.system: system}):
        began = perf_counter()
        tick = advance_clock(campaign, fleets.gm, days, campaign.revision)
        seconds = perf_counter() - began
    peak = _peak_mb()
    rows = (
        _count_rows() - rows_before + sum(len(each.rows) for each in tick.overwritten.iterator(1))
    )
    stored = fingerprints()
    settle_database()
    began = perf_counter()
    undone = undo(campaign, fleets.gm, campaign.revision)
    run = Run(seconds, in_rules, rows, stored, peak, perf_counter() - began)
    undone.delete()
    return run


def _preview_seconds(fleets: Fleets, days: int) -> float:
    settle_database()
    gc.collect()
    began = perf_counter()
    preview(fleets.campaign, fleets.gm, days)
    return perf_counter() - began


def _count_rows() -> int:
    return sum(model._default_manager.count() for model in game_models())


def _peak_mb() -> int | None:
    """The most that the process has held so far, setting up included."""
    if sys.platform != "linux":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
