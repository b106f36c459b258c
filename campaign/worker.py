"""Jobs that run beside the site. Any number of processes may run the same ones."""

import logging
from collections.abc import Callable
from threading import Event

from django.db import close_old_connections

logger = logging.getLogger(__name__)
POLL_SECONDS = 1.0


def work(job: Callable[[], None], stop: Event) -> None:
    while not stop.wait(POLL_SECONDS):
        try:
            close_old_connections()
            job()
        except Exception:
            logger.exception("%s failed, and will be tried again", job.__name__)
