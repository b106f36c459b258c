"""Two other ways to store a tick. Each swaps the reading or writing, and leaves the game alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from django.db import connection
from django.db.models import Model

from campaign import bulk, prepared


@contextmanager
def orm_loop() -> Iterator[None]:
    """One `save()` a row. It keeps the tick's bulk reads, so it is not slowed by a query a row."""

    def insert(model: type[Model], rows: list[bulk.Row]) -> None:
        for row in rows:
            model(**row).save(force_insert=True)

    def update(model: type[Model], rows: list[bulk.Row]) -> None:
        *columns, _ = rows[0]
        for row in rows:
            instance = model(**row)
            instance._state.adding = False
            instance.save(update_fields=columns)

    with patch.multiple(bulk, insert=insert, update=update):
        yield


@contextmanager
def floor() -> Iterator[None]:
    """The driver's own cursor: `executemany`, and on PostgreSQL, `COPY`."""
    with (
        patch.multiple(bulk, insert=_insert, update=_update),
        patch.object(prepared, "fetch", _fetch),
    ):
        yield


def _cursor() -> Any:
    if connection.vendor == "sqlite":
        return connection.connection.cursor()
    from psycopg import Cursor

    return Cursor(connection.connection)  # Django's own binds parameters in Python


def _fetch(sql: str, params: list[Any]) -> Any:
    sql = sql.replace("%s", "?") if connection.vendor == "sqlite" else sql
    return _cursor().execute(sql, params).fetchall()


def _insert(model: type[Model], rows: list[bulk.Row]) -> None:
    _fill(model._meta.db_table, model, rows)


def _fill(table: str, model: type[Model], rows: list[bulk.Row]) -> None:
    into = f"{table} ({_listed(rows[0])})"
    values = bulk.values_of(model, rows)
    if connection.vendor == "sqlite":
        slots = ", ".join("?" * len(rows[0]))
        _cursor().executemany(f"INSERT INTO {into} VALUES ({slots})", values)
        return
    with _cursor().copy(f"COPY {into} FROM STDIN") as copy:
        for row in values:
            copy.write_row(row)


def _update(model: type[Model], rows: list[bulk.Row]) -> None:
    table, (*columns, key) = model._meta.db_table, rows[0]
    if connection.vendor == "sqlite":
        changes = ", ".join(f'"{column}" = ?' for column in columns)
        sql = f"UPDATE {table} SET {changes} WHERE {key} = ?"
        _cursor().executemany(sql, bulk.values_of(model, rows))
        return
    _cursor().execute(f"CREATE TEMP TABLE given AS SELECT {_listed(rows[0])} FROM {table} LIMIT 0")
    _fill("given", model, rows)
    changes = ", ".join(f'"{column}" = given."{column}"' for column in columns)
    _cursor().execute(f"UPDATE {table} SET {changes} FROM given WHERE {table}.{key} = given.{key}")
    _cursor().execute("DROP TABLE given")


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
