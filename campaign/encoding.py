"""Values as JSON."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from msgspec import Raw, json
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

P = ParamSpec("P")
T = TypeVar("T")


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return Raw(value.__pydantic_serializer__.to_json(value))
    return to_jsonable_python(value)


to_json: Callable[[Any], bytes] = json.Encoder(enc_hook=_plain).encode
from_json: Callable[[bytes | str | Raw], Any] = json.Decoder().decode


def remembered(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keeps what a function makes of stored data, which its callers must not change.

    The key is the data itself, so what is kept cannot be stale, or be another campaign's.
    """

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def made_from(key: bytes) -> T:
            args, kwargs = from_json(key)
            return make(*args, **kwargs)

        @wraps(make)
        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            return made_from(to_json((args, kwargs)))

        return recall

    return decorate
