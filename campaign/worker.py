"""Jobs that run beside the site. Any number of processes may run the same ones."""

import logging
from collections.abc import Callable
from threading import Event

from django.db import InterfaceError, OperationalError, close_old_connections

logger = logging.getLogger(__name__)


def work(job: Callable[[], None], seconds_between: int, stop: Event) -> None:
    wait = 1
    while not stop.wait(wait):
        wait = seconds_between
        try:
            close_old_connections()
            job()
        except (OperationalError, InterfaceError) as error:
            logger.error("%s cannot use the database, and will try again: %s", job.__name__, error)
        except Exception:
            logger.exception("%s failed, and will be tried again", job.__name__)
