"""Values as JSON."""

from collections.abc import Callable
from functools import wraps
from operator import itemgetter
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from msgspec import Raw, json
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

P = ParamSpec("P")
T = TypeVar("T")

# In bytes of JSON: room for the largest map, or for 256 small things.
MOST_REMEMBERED, LEAST_WEIGHT = 2**23, 2**15


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return Raw(value.__pydantic_serializer__.to_json(value))
    return to_jsonable_python(value)


to_json: Callable[[Any], bytes] = json.Encoder(enc_hook=_plain).encode
from_json: Callable[[bytes | str | Raw], Any] = json.Decoder().decode


def remembered(make: Callable[P, T]) -> Callable[P, T]:
    """Keeps what a function makes of stored data, which its callers must not change.

    The key is the arguments as JSON, so what is kept cannot be stale, or be another campaign's.
    The function is given them as they are read back from that, with lists in place of tuples.
    """

    @wraps(make)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, _made(make, to_json((args, kwargs)))[1])

    return recall


@cached(LRUCache(MOST_REMEMBERED, getsizeof=itemgetter(0)), lock=Lock())
def _made(make: Callable[..., Any], text: bytes) -> tuple[int, Any]:
    args, kwargs = from_json(text)
    return max(len(text), LEAST_WEIGHT), make(*args, **kwargs)
