import json
import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.db import connection


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks")
    commands = parser.add_subparsers(dest="command", required=True)
    tick = commands.add_parser("tick", help="a tick, against an ORM loop and the bare driver")
    tick.add_argument("--ventures", type=int, default=90)
    tick.add_argument("--weeks", type=int, help="default: enough to end every venture")
    tick.add_argument("--history", type=int, default=0, help="finished ventures behind it")
    tick.add_argument("--standing", action="store_true", help="each is quoted and ordered again")
    pages = commands.add_parser("pages", help="each page, in a campaign and one ten times as old")
    pages.add_argument("--history", type=int, default=1000)
    quotes = commands.add_parser("quotes", help="the odds, as the order form asks for them")
    maps = commands.add_parser("maps", help="importing a map of ORBIS's size, and ten times that")
    maps.add_argument("--files", nargs=2, type=Path, metavar=("PLACES", "ROUTES"))
    whole = commands.add_parser("commands", help="commands, and a campaign as a file, at two ages")
    whole.add_argument("--history", type=int, default=1000)
    load = commands.add_parser("load", help="players on real servers, with and without ticks")
    load.add_argument("--players", type=int, default=200)
    load.add_argument("--seconds", type=int, default=30, help="of each half")
    load.add_argument("--json", action="store_true")
    for command, repeats in (tick, 3), (pages, 15), (quotes, 7), (maps, 3), (whole, 5):
        command.add_argument("--repeats", type=int, default=repeats)
        command.add_argument("--json", action="store_true")
    for command in tick, pages:
        command.add_argument(
            "--system", choices=["dragon", "imperium", "mercator"], default="dragon"
        )
    economy = commands.add_parser("economy", help="what Mercator's house tables pay")
    economy.add_argument("--voyages", type=int, default=10_000)
    economy.add_argument("--json", action="store_true")
    options = vars(parser.parse_args())
    name, as_json = options.pop("command"), options.pop("json")

    with scratch_database():
        from benchmarks import commands as command_times
        from benchmarks import economy as house_tables
        from benchmarks import load as crowd
        from benchmarks import maps as map_times
        from benchmarks import pages as page_times
        from benchmarks import tick as tick_times

        measures: dict[str, Any] = {
            "tick": tick_times.measure,
            "commands": command_times.measure,
            "load": crowd.measure,
            "maps": map_times.measure,
            "economy": house_tables.measure,
            "pages": page_times.measure_pages,
            "quotes": page_times.measure_quotes,
        }
        figures = {"database": connection.vendor} | measures[name](**options)
    print(json.dumps(figures) if as_json else as_text(figures))
    return 0 if figures.get("same_data", True) else 1


def as_text(figures: dict[str, Any]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, dict):
            return "  ".join(f"{key} {shown(each):>7}" for key, each in value.items())
        return f"{value:.4g}" if isinstance(value, float) else str(value)

    return "\n".join(f"{name:<42}{shown(value)}" for name, value in figures.items())


@contextmanager
def scratch_database() -> Iterator[None]:
    """Beside the database that is set, and never in it. No worker runs, so no mail is sent."""
    with TemporaryDirectory(prefix="argosy-benchmark-") as folder:
        os.environ.pop("ARGOSY_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="campaign.site.settings",
            ARGOSY_DATA=folder,
            ARGOSY_HOSTS="testserver",
            EMAIL_URL="smtp://mail.invalid",
        )
        django.setup()
        is_file = connection.vendor == "sqlite"
        scratch = f"{folder}/scratch.sqlite3" if is_file else f"argosy_benchmark_{os.getpid()}"
        real = connection.settings_dict["NAME"]
        connection.settings_dict["TEST"]["NAME"] = scratch
        with redirect_stdout(StringIO()):
            connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(real, verbosity=0)


if __name__ == "__main__":
    raise SystemExit(main())
