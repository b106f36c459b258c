"""What runs beside the site: turns, mail, backups and tidying."""

import signal
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import stat_result
from os.path import samestat
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import connection

from campaign.mail.worker import send_due
from campaign.site.startup import StartupError, plain_errors
from campaign.site.stored.backups import keep_backups, keep_the_present
from campaign.worker import work
from trade.turns import keep_schedules
from trade.undoing import forget_what_stands


def start_jobs() -> Event:
    """Each has a thread, so that a slow mail server delays no turn. The event stops them."""
    seconds_between: dict[Callable[[], None], int] = {keep_schedules: 1, forget_what_stands: 3600}
    if settings.MAIL_IS_ON:
        seconds_between[send_due] = 1
    if connection.vendor == "sqlite":
        seconds_between[keep_backups] = 300
    stop = Event()
    for job, seconds in seconds_between.items():
        Thread(target=work, args=[job, seconds, stop], name=job.__name__, daemon=True).start()
    return stop


@contextmanager
def until_interrupted(stop: Event) -> Iterator[None]:
    """Ctrl+C, or a service manager's SIGTERM, ends the block quietly and stops the jobs."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if is_a_file := connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        Thread(target=_stop_if_moved, args=[path, path.stat(), stop], daemon=True).start()
    with suppress(KeyboardInterrupt):
        yield
    was_moved = stop.is_set()
    stop.set()
    if was_moved:
        raise StartupError(
            "the database was moved or deleted while it was in use, so Argosy stopped"
        )
    if is_a_file:
        with suppress(KeyboardInterrupt), plain_errors():
            keep_the_present("stop")  # the day's was taken before the evening's play


def _stop_if_moved(path: Path, opened: stat_result, stop: Event) -> None:
    """Or play would go on into a file that the next start will not open."""
    with suppress(FileNotFoundError):
        while samestat(path.stat(), opened):
            if stop.wait(1):
                return
    stop.set()
    interrupt_main(signal.SIGTERM)


def run_worker() -> None:
    with until_interrupted(stop := start_jobs()):
        print("Running turns and sending mail. Press Ctrl+C to stop.", flush=True)
        while not stop.wait(1):  # on Windows, Ctrl+C does not end an endless wait
            pass
