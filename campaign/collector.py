import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps all that it makes, where a search for garbage only makes it slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
