"""Counts of queries. Time is measured in benchmarks/."""

import json
import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.pages import count_queries, fetchers, in_play
from campaign.site.audit import audit
from trade.rules.systems import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
def test_queries_do_not_grow_with_ships_or_history(db, system):
    small, large = (
        in_play(system, 24, ships=24, players=2),
        in_play(system, 240, ships=120, players=6),
    )
    pages = [
        {name: count_queries(fetch) for name, fetch in fetchers(each).items()}
        for each in (small, large)
    ]
    # A page skips a query or two when, by chance, nothing is out or nothing is new.
    # A tick writes more kinds of row as more happens. A query for each that sails would add 32.
    pages[0]["preview"] += 15
    assert {name: count for name, count in pages[1].items() if count > pages[0][name] + 2} == {}
    assert audit()["faults"] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_ticks_queries_do_not_grow_with_ventures(db, system):
    counts = []
    for ships in 30, 300:
        fleets = in_play(system, 0, ships=ships, players=3)
        with CaptureQueriesContext(connection) as queries:
            fleets.tick(365)
        counts.append(len(queries))
    assert counts[1] <= counts[0] + 4  # a rare event, such as a wreck, adds one of its own


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_benchmark_stores_the_same_data_all_three_ways(system):
    command = [
        sys.executable,
        "-m",
        "benchmarks",
        "tick",
        "--system",
        system,
        "--ventures",
        "20",
        "--repeats",
        "1",
        "--json",
    ]
    figures = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert figures["same_data"]
    assert figures.keys() >= {"tick", "rules", "orm_loop", "floor", "rows_per_venture"}
