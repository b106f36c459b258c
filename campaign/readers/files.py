"""What every reader begins with: a file's bytes, as text or as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import charset_normalizer
import pydantic
from pydantic_core import from_json

MOST_BYTES = 10 * 2**20
MOST_FAULTS = 10


class FileError(ValueError):
    """A file cannot be read. Each line of the message names a cause, in words for the GM."""


class File(NamedTuple):
    name: str
    data: bytes


def check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise FileError(f"The file is larger than {most // 2**20} MB.")
    if not size:
        raise FileError("The file is empty.")


def text_of(data: bytes) -> str:
    found = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in str(found):
        raise FileError("The file is not text. Save it as CSV, xlsx or JSON.")
    return str(found)


def json_of(data: bytes) -> Any:
    """Nesting deeper than 200 is refused by the parser."""
    try:
        return from_json(text_of(data), allow_inf_nan=False)
    except FileError:
        raise
    except ValueError as error:
        raise FileError(f"The file is not valid JSON: {error}.") from error


@contextmanager
def faults_named() -> Iterator[None]:
    """What a schema or a check refuses becomes a FileError that says where."""
    try:
        yield
    except pydantic.ValidationError as error:
        lines = [
            f"{'.'.join(map(str, each['loc'])) or 'The file'}: "
            + each["msg"].removeprefix("Value error, ")
            for each in error.errors()[:MOST_FAULTS]
        ]
        raise FileError("\n".join(lines)) from error
    except ValueError as error:
        raise FileError(str(error)) from error
