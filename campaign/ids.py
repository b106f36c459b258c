"""Ids that can be shown to anyone, because they count nothing."""

from secrets import randbits

from django.utils.crypto import salted_hmac

BITS = 63


def random_id() -> int:
    return randbits(BITS)


def id_for(request: str) -> int:
    """The same id whenever the same thing is asked for, so that a repeat finds its row."""
    digest = salted_hmac("argosy.ids", request, algorithm="sha256").digest()
    return int.from_bytes(digest) % (1 << BITS)


def is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 20 and int(text).bit_length() <= BITS
