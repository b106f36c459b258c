"""How a server or a worker stops, and what it saves as it does."""

import signal
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os.path import samestat
from pathlib import Path
from threading import Event, Thread
from urllib.parse import quote

from django.db import connection

from campaign.site.startup import StartupError, plain_errors
from campaign.site.stored.backups import keep_the_present, way_back


@contextmanager
def until_interrupted(stop: Event) -> Iterator[None]:
    """Ctrl+C, or a service manager's SIGTERM, ends the block quietly and stops the jobs."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    is_a_file, moved = connection.vendor == "sqlite", Event()
    if is_a_file:
        _interrupt_if_moved(moved, stop)
    with suppress(KeyboardInterrupt):
        yield
    stop.set()
    if is_a_file:
        with suppress(KeyboardInterrupt), plain_errors():
            keep_the_present("stop")  # the day's was taken before the evening's play
    if moved.is_set():
        raise StartupError(f"the database was moved or deleted while in use. {way_back()}")


def _interrupt_if_moved(moved: Event, stop: Event) -> None:
    """Or play would go on into a file that the next start will not open.

    This thread's connection can still save that file, so long as no other makes a new one in its
    place, which would wipe the latest writes.
    """
    connection.ensure_connection()
    path = Path(connection.settings_dict["NAME"])
    connection.settings_dict["OPTIONS"]["database"] = f"file:{quote(str(path))}?mode=rw"
    opened = path.stat()

    def watch() -> None:
        with suppress(FileNotFoundError):
            while samestat(path.stat(), opened):
                if stop.wait(1):
                    return
        moved.set()
        interrupt_main(signal.SIGTERM)

    Thread(target=watch, daemon=True).start()
