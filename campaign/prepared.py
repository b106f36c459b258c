"""Queries that are compiled once. Building one costs the ORM several times what running it does."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, update_wrapper
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, JSONField, Model, QuerySet
from django.db.models.expressions import Col, RawSQL

from campaign.encoding import from_json, to_json

P = ParamSpec("P")
T = TypeVar("T")
Rows = QuerySet[Any, tuple[Any, ...]]
Window = tuple[int, ...]  # a limit and an offset, or nothing


class prepared(Generic[P, T]):
    """Turns a function that gives a queryset into one that gives its rows.

    It is called once, with stand-ins for its positional arguments, and so may only hand them to
    the ORM. Each is a number, a string, a row, or a list of ids for `__in`. A row becomes the
    related object of any result that refers to it. Keywords are passed as they are, and each set
    of them makes a query of its own.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self._build: Callable[..., QuerySet[Any, T]] = build
        self._compiled = lru_cache(64)(self._compile)
        update_wrapper(self, build)

    def __call__(self, *args: P.args, **shape: P.kwargs) -> list[T]:
        return self._rows(args, shape, ())

    def first(self, *args: P.args, **shape: P.kwargs) -> T | None:
        return next(iter(self._rows(args, shape, (1, 0))), None)

    def sliced(self, *args: P.args, **shape: P.kwargs) -> Callable[[int, int], list[T]]:
        """Gives a function of the place of the first row, and how many are wanted."""
        return lambda first, count: self._rows(args, shape, (count, first))

    def _rows(self, args: tuple[Any, ...], shape: dict[str, Any], window: Window) -> list[T]:
        kinds = tuple(each.__class__ for each in args)  # which, unlike type(), sees a lazy user
        return self._compiled(kinds, **shape).run(args, window)

    def _compile(self, kinds: tuple[type, ...], /, **shape: Any) -> "_Compiled":
        return _Compiled(self._build(*map(_StandIn, kinds, range(len(kinds))), **shape), kinds)


@dataclass(frozen=True)
class _Slot:
    """An argument's place among the parameters."""

    place: int


class _StandIn:
    """To the ORM it is an expression. It has no value to test or print."""

    def __init__(self, kind: type, place: int) -> None:
        self._kind, self._slot = kind, _Slot(place)

    def resolve_expression(self, *args: Any, **kwargs: Any) -> RawSQL:
        assert issubclass(self._kind, int | str | list | Model), f"{self._kind} cannot be bound"
        sql = _LISTS[connection.vendor] if issubclass(self._kind, list) else "%s"
        return RawSQL(sql, [self._slot], None if issubclass(self._kind, str) else BigIntegerField())

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("A prepared query cannot depend on the value of a positional argument.")

    __bool__ = __eq__ = __str__ = _refuse
    __hash__ = object.__hash__


_LISTS = {"sqlite": "SELECT value FROM json_each(%s)", "postgresql": "SELECT unnest(%s::bigint[])"}


class _Compiled:
    """Django still makes the rows into objects, from a compiler that has done its work."""

    def __init__(self, rows: Any, kinds: tuple[type, ...]) -> None:
        self.rows, self.compiler = rows, rows.query.get_compiler(connection=connection)
        self.sql, self.params = self.compiler.as_sql()
        assert not rows._prefetch_related_lookups, "it would not prefetch"
        assert not self.compiler.has_extra_select, "the ordering would add columns"
        columns = [column for column, *_ in self.compiler.select]
        converters = self.compiler.get_converters(columns)
        for place, column in enumerate(columns):
            if isinstance(column, Col) and isinstance(column.output_field, JSONField):
                converters[place] = [lambda text, *_: text and from_json(text)], column
        self.compiler.get_converters = lambda columns: converters
        selected = {column.target for column in columns if isinstance(column, Col)}
        self.related = [
            (field, kinds.index(field.related_model))
            for field in rows.model._meta.fields
            if field in selected and field.related_model in kinds
        ]

    def run(self, args: tuple[Any, ...], window: Window) -> list[Any]:
        values = [*map(_bound, args)]
        params = [values[each.place] if type(each) is _Slot else each for each in self.params]
        found = fetch(f"{self.sql} LIMIT %s OFFSET %s" if window else self.sql, [*params, *window])
        rows, compiler = self.rows.all(), copy(self.compiler)
        compiler.execute_sql = lambda *_, **__: [found]
        rows.query.get_compiler = lambda *_, **__: compiler
        rows._known_related_objects = {field: {args[n].pk: args[n]} for field, n in self.related}
        return list(rows._iterable_class(rows))


def _bound(value: Any) -> Any:
    if isinstance(value, list):
        return to_json(value).decode() if connection.vendor == "sqlite" else value
    return value.pk if isinstance(value, Model) else value


def fetch(sql: str, params: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())
