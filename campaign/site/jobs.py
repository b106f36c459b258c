"""What runs beside the site: turns, mail, backups and tidying."""

from collections.abc import Callable
from threading import Event, Thread

from django.conf import settings
from django.db import connection

from campaign.mail.worker import send_due
from campaign.site.stopping import until_interrupted
from campaign.site.stored.backups import keep_backups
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


def run_worker() -> None:
    with until_interrupted(stop := start_jobs()):
        print("Running turns and sending mail. Press Ctrl+C to stop.", flush=True)
        while not stop.wait(1):  # on Windows, Ctrl+C does not end an endless wait
            pass
