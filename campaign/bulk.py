"""Writing many rows without making a model instance of each.

Making instances, and compiling their SQL, is most of what `bulk_create` and `bulk_update` cost.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, TypeVar

from django.db import connection
from django.db.models import DateField, JSONField, Model, TimeField

from campaign.encoding import to_json

T = TypeVar("T")
Row = dict[str, Any]  # by column name: `act_id`, not `act`

ROWS_AT_ONCE = 1_000  # so that a large tick is never held in memory as text


class Batch:
    """Rows to be written together. No defaults are applied: an insert names every column."""

    def __init__(self, act_id: int | None = None) -> None:
        self.act_id = act_id
        self.inserts: dict[type[Model], list[Row]] = defaultdict(list)
        self.updates: dict[type[Model], dict[int, Row]] = defaultdict(dict)
        self.written: dict[type[Model], list[Row]] = defaultdict(list)  # the inserts
        self.overwrote: dict[type[Model], dict[int, Row]] = defaultdict(dict)

    def insert(self, model: type[Model], **row: Any) -> None:
        self.inserts[model].append(row)

    def update(self, model: type[Model], pk: int, was: Row, now: Row) -> None:
        changed, earlier = self.updates[model], self.overwrote[model]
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


def key_of(model: type[Model]) -> str:
    return model._meta.pk.attname


def by_columns(rows: Iterable[Row]) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row)].append(row)
    return groups.values()


def in_lots(rows: list[T]) -> Iterable[list[T]]:
    return (rows[first : first + ROWS_AT_ONCE] for first in range(0, len(rows), ROWS_AT_ONCE))


def insert(model: type[Model], rows: list[Row]) -> None:
    table, columns = _names(model, rows[0])
    into = f"{table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            sql = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})"
            for some in in_lots(rows):
                cursor.executemany(sql, values_of(model, some))
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for some in in_lots(rows):
                for row in values_of(model, some):
                    copy.write_row(row)


def update(model: type[Model], rows: list[Row]) -> None:
    """The last column of each row is its key."""
    table, (*columns, key) = _names(model, rows[0])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            changes = ", ".join(f"{column} = %s" for column in columns)
            sql = f"UPDATE {table} SET {changes} WHERE {key} = %s"
            for some in in_lots(rows):
                cursor.executemany(sql, values_of(model, some))
            return
        changes = ", ".join(f"{column} = given.{column}" for column in columns)
        given = f"jsonb_populate_recordset(NULL::{table}, %s) given"
        sql = f"UPDATE {table} SET {changes} FROM {given} WHERE {table}.{key} = given.{key}"
        for some in in_lots(rows):
            cursor.execute(sql, [to_json(some).decode()])


def _names(model: type[Model], row: Row) -> tuple[str, list[str]]:
    quote = connection.ops.quote_name
    return quote(model._meta.db_table), [quote(column) for column in row]


def values_of(model: type[Model], rows: list[Row]) -> list[Sequence[Any]]:
    """Each row's values, as the driver takes them."""
    columns: list[Iterable[Any]] = []
    for name in rows[0]:
        values: Iterable[Any] = map(itemgetter(name), rows)
        field = model._meta.get_field(name)
        if isinstance(field, JSONField):
            values = [None if value is None else to_json(value).decode() for value in values]
        elif isinstance(field, DateField | TimeField):
            values = map(cache(partial(field.get_db_prep_value, connection=connection)), values)
        columns.append(values)
    return list(zip(*columns, strict=True))
