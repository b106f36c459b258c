"""Rows in a file, as gzipped lines of JSON. docs/formats.md has the format."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from gzip import BadGzipFile, GzipFile
from itertools import islice
from typing import IO, Any, Literal, NamedTuple

from django.core import exceptions
from django.db import DataError, IntegrityError, models
from django.db.models import Model, QuerySet
from pydantic import BaseModel, ValidationError

from campaign import bulk
from campaign.bulk import Row
from campaign.site.stored.schema import StoredError, Version, check_is_known

ROWS_A_LINE = 200
LONG_LINE, MOST_LINE_BYTES = 2**20, 32 * 2**20  # the first is split; the second limits uploads
_OF_BAD_ROWS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    exceptions.ValidationError,
    DataError,
    IntegrityError,
)


class Heading(BaseModel):
    argosy: Literal["backup", "campaign"]
    version: Version
    players: dict[int, str] = {}  # in a campaign's file: each character's player's address


class Rows(NamedTuple):
    table: str
    rows: list[Row]


class _Line(BaseModel):
    table: str
    columns: list[str]
    rows: list[list[Any]]


def in_order(tables: Iterable[type[Model]]) -> list[type[Model]]:
    """Ids that count rows are given afresh to a campaign, before the rows that refer to them."""
    return sorted(tables, key=lambda model: not isinstance(model._meta.pk, models.AutoField))


def rows_of(rows: QuerySet[Any], *only: str) -> Iterator[Rows]:
    meta = rows.model._meta
    stream = rows.order_by("pk").values(*only).iterator(ROWS_A_LINE)
    while some := list(islice(stream, ROWS_A_LINE)):
        yield Rows(meta.label, some)


def write(file: IO[bytes], heading: Heading, tables: Iterable[Rows]) -> None:
    with GzipFile("", "wb", 4, file) as archive:
        archive.write(f"{heading.model_dump_json()}\n".encode())
        for table, rows in tables:
            archive.writelines(_lines_for(table, rows))


def _lines_for(table: str, rows: list[Row]) -> list[bytes]:
    line = {"table": table, "columns": [*rows[0]], "rows": [[*row.values()] for row in rows]}
    text, half = f"{json.dumps(line, default=_as_text)}\n".encode(), len(rows) // 2
    if len(text) > LONG_LINE and half:
        return _lines_for(table, rows[:half]) + _lines_for(table, rows[half:])
    return [text]


def _as_text(value: Any) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def lines_of(file: IO[bytes], most_bytes: int | None = None) -> Iterator[bytes]:
    file.seek(0)
    try:
        with GzipFile("", "rb", fileobj=file) as archive:
            for line in iter(partial(archive.readline, MOST_LINE_BYTES if most_bytes else -1), b""):
                if most_bytes and archive.tell() > most_bytes:
                    raise StoredError(f"The file holds more than {most_bytes // 2**20} MB.")
                yield line
    except (BadGzipFile, EOFError, zlib.error) as error:
        raise StoredError("The file is not one that Argosy saved, or it is cut short.") from error


def check_size(file: IO[bytes], most_bytes: int) -> None:
    for _ in lines_of(file, most_bytes):
        pass


def read(lines: Iterator[bytes]) -> tuple[Heading, Iterator[Rows]]:
    try:
        heading = Heading.model_validate_json(next(lines, b""))
    except ValidationError as error:
        raise StoredError("The file is not one that Argosy saved.") from error
    check_is_known(heading.version, "The file")
    return heading, map(_rows_in, lines)


def _rows_in(text: bytes) -> Rows:
    try:
        line = _Line.model_validate_json(text)
        return Rows(line.table, [dict(zip(line.columns, row, strict=True)) for row in line.rows])
    except ValueError as error:
        raise StoredError("The file is damaged.") from error


@contextmanager
def as_damaged() -> Iterator[None]:
    """Whatever comes of rows that Argosy did not write."""
    try:
        yield
    except StoredError:
        raise
    except _OF_BAD_ROWS as error:
        raise StoredError("The file is damaged.") from error


def insert(model: type[Model], rows: list[Row]) -> None:
    """Each value is made its column's type, since SQLite would store any."""
    fields = model._meta.fields
    if any(not row.keys() <= {field.attname for field in fields} for row in rows[:1]):
        raise StoredError("The file is damaged.")
    for field in fields:
        name, read = field.attname, getattr(field, "target_field", field).to_python
        for row in rows:
            if name in row:
                row[name] = None if row[name] is None else read(row[name])
            elif not field.primary_key:
                row[name] = field.get_default()
    if rows:
        bulk.insert(model, rows)
