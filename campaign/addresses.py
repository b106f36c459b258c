"""The addresses of pages."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse

_STAND_IN = 10**18


def url(name: str, *parts: int | str) -> str:
    """`reverse`, for a page with hundreds of links that differ only in their ids."""
    shape = tuple(_STAND_IN if isinstance(part, int) else part for part in parts)
    ids = (part for part in parts if isinstance(part, int))
    return _pattern(get_script_prefix(), name, shape).format(*ids)


@lru_cache(2048)
def _pattern(prefix: str, name: str, shape: tuple[int | str, ...]) -> str:
    return prefix + reverse(name, args=shape).removeprefix(prefix).replace(str(_STAND_IN), "{}")
