import logging
import re

_WAY_IN = re.compile(r"/(join|sign-in|unsubscribe|reset/key|confirm-email)/[^\s'\"]+")


class WithoutLinks(logging.Formatter):
    """An address that lets its holder in is cut short, in a message or a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _WAY_IN.sub(r"/\1/…", super().format(record))
