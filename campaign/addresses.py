"""The addresses of pages."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse

_STAND_IN = 10**18


def url(name: str, *parts: int | str) -> str:
    """`reverse`, for a page with hundreds of links that differ only in their ids."""
    if all(isinstance(part, int) and part >= 0 for part in parts):
        return _pattern(get_script_prefix(), name, len(parts)).format(*parts)
    return reverse(name, args=parts)


@lru_cache(2048)
def _pattern(prefix: str, name: str, ids: int) -> str:
    path = reverse(name, args=[_STAND_IN] * ids).removeprefix(prefix)
    return prefix + path.replace(str(_STAND_IN), "{}")
