"""Reading and writing many rows without making a model instance of each.

Making instances, and compiling their SQL, is most of what `bulk_create` and `bulk_update` cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, cast

from django.db import connection
from django.db.models import DateTimeField, Field, JSONField, Model, QuerySet
from pydantic_core import to_json

Row = dict[str, Any]  # by column name: `act_id`, not `act`


def read(rows: QuerySet[Any], *fields: str) -> Iterable[tuple[Any, ...]]:
    """A tick's large reads all pass here, so that the benchmark can hand them to the driver."""
    return rows.values_list(*fields)


class Batch:
    """Rows to be written together. No defaults are applied: an insert names every column."""

    def __init__(self, act_id: int | None = None) -> None:
        self.act_id = act_id
        self.inserts: dict[type[Model], list[Row]] = defaultdict(list)
        self.updates: dict[type[Model], dict[int, Row]] = defaultdict(dict)
        self.written: dict[type[Model], list[Row]] = defaultdict(list)  # the inserts
        self.overwrote: dict[str, dict[int, Row]] = defaultdict(dict)

    def insert(self, model: type[Model], **row: Any) -> None:
        self.inserts[model].append(row)

    def update(self, model: type[Model], pk: int, was: Row, now: Row) -> None:
        changed, earlier = self.updates[model], self.overwrote[_label(model)]
        changed[pk] = changed[pk] | now if pk in changed else now
        earlier[pk] = was | earlier[pk] if pk in earlier else was

    def write(self) -> None:
        """What has gathered since the last write. Foreign keys are checked at the commit."""
        for model, changed in self.updates.items():
            key = key_of(model)
            for alike in by_columns(now | {key: pk} for pk, now in changed.items()):
                update(model, alike)
        for model, rows in self.inserts.items():
            for alike in by_columns(rows):
                insert(model, alike)
            self.written[model] += rows
        self.inserts.clear()
        self.updates.clear()


@cache
def _label(model: type[Model]) -> str:
    return model._meta.label


def key_of(model: type[Model]) -> str:
    return model._meta.pk.attname


def by_columns(rows: Iterable[Row]) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row)].append(row)
    return groups.values()


def insert(model: type[Model], rows: list[Row]) -> None:
    table, columns = _names(model, rows[0])
    listed = ", ".join(columns)
    if connection.vendor == "postgresql":
        _send_as_json(f"INSERT INTO {table} ({listed}) SELECT {listed} FROM {_set_of(table)}", rows)
    else:
        slots = ", ".join(["%s"] * len(columns))
        _send_each(f"INSERT INTO {table} ({listed}) VALUES ({slots})", model, rows)


def update(model: type[Model], rows: list[Row]) -> None:
    """The last column of each row is its key."""
    table, (*columns, key) = _names(model, rows[0])
    if connection.vendor == "postgresql":
        changes = ", ".join(f"{column} = given.{column}" for column in columns)
        _send_as_json(
            f"UPDATE {table} SET {changes} FROM {_set_of(table)} given "
            f"WHERE {table}.{key} = given.{key}",
            rows,
        )
    else:
        changes = ", ".join(f"{column} = %s" for column in columns)
        _send_each(f"UPDATE {table} SET {changes} WHERE {key} = %s", model, rows)


def _names(model: type[Model], row: Row) -> tuple[str, list[str]]:
    quote = connection.ops.quote_name
    return quote(model._meta.db_table), [quote(column) for column in row]


def _set_of(table: str) -> str:
    return f"json_populate_recordset(NULL::{table}, %s)"


def _send_as_json(sql: str, rows: list[Row]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, [to_json(rows).decode()])


def _send_each(sql: str, model: type[Model], rows: list[Row]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, values_of(model, rows))


def values_of(model: type[Model], rows: list[Row]) -> list[Sequence[Any]]:
    """Each row's values, as the driver takes them."""
    columns = []
    for name in rows[0]:
        values = [row[name] for row in rows]
        if adapt := _adapter(cast("Field[Any, Any]", model._meta.get_field(name))):
            values = [None if value is None else adapt(value) for value in values]
        columns.append(values)
    return list(zip(*columns, strict=True))


def _adapter(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, JSONField):
        return lambda value: to_json(value).decode()
    if isinstance(field, DateTimeField):
        return cache(connection.ops.adapt_datetimefield_value)
    return None
