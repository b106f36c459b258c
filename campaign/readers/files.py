"""What every reader begins with: a file's bytes, as text or as JSON."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import chardet
import pydantic
from pydantic_core import from_json

MOST_BYTES, MOST_WORLD_BYTES = 10 * 2**20, 30 * 2**20
MOST_FAULTS = 10
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


class FileError(ValueError):
    """A file cannot be read. Each line of the message names a cause, in words for the GM."""


class File(NamedTuple):
    name: str
    data: bytes


def is_world(document: Any) -> bool:
    return isinstance(document, dict) and "argosy_world" in document


def check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise FileError(f"The file is larger than {most // 2**20} MB.")
    if not size:
        raise FileError("The file is empty.")


def text_of(data: bytes) -> str:
    found = chardet.detect(
        data,
        compat_names=False,
        max_bytes=len(data),
        include_encodings=ENCODINGS,
        no_match_encoding="cp1252",
    )
    if found["encoding"] not in ENCODINGS:
        raise FileError("The file is not text. Save it as CSV, xlsx or JSON.")
    return data.decode(found["encoding"], errors="replace")


def tidied(text: str) -> str:
    """On one line, and with each accent in one piece, so that names that look alike are alike."""
    if not text.isprintable():
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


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
