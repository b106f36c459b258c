"""A system's terms as clauses: each figure or table, with its title and its usual value."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from trade.rules.tables import Die

FACES, KEY = "faces", "key"  # the first column of a dice table, and of one with fixed rows
LEAST_SPREAD = 7  # the columns given to a row's list of figures


class Column(NamedTuple):
    name: str
    title: str
    info: FieldInfo | None = None  # None for FACES, KEY and the figures of a spread list


@dataclass
class Clause:
    name: str
    info: FieldInfo
    value: Any
    usual: Any  # None if there is nothing to go back to
    is_ours: bool

    @property
    def section(self) -> str:
        return str(_extra(self.info)["section"])

    @property
    def is_changed(self) -> bool:
        return self.usual is not None and self.value != self.usual

    @property
    def is_table(self) -> bool:
        return self.row_model is not None

    @cached_property
    def row_model(self) -> type[BaseModel] | None:
        """None, unless it is a table."""
        parts = get_args(self.info.annotation)
        return next((p for p in parts if isinstance(p, type) and issubclass(p, BaseModel)), None)

    @property
    def die(self) -> Die | None:
        return next((each for each in self.info.metadata if isinstance(each, Die)), None)

    @property
    def is_keyed(self) -> bool:
        return get_origin(self.info.annotation) is dict

    @cached_property
    def spread(self) -> tuple[str, int] | None:
        """A field of the rows that is a list of figures, and how many columns it takes."""
        assert self.row_model is not None
        for name, info in self.row_model.model_fields.items():
            if get_origin(info.annotation) is list:
                return name, max(LEAST_SPREAD, *(len(getattr(row, name)) for row in self.value))
        return None

    @cached_property
    def columns(self) -> list[Column]:
        assert self.row_model is not None
        columns = [Column(FACES, self.die.name)] if self.die else []
        columns += [Column(KEY, "For")] * self.is_keyed
        if self.spread:
            width = self.spread[1]
            return columns + [
                Column(f"at{n}", f"{n}{'+' * (n == width - 1)}") for n in range(width)
            ]
        fields = self.row_model.model_fields.items()
        return columns + [Column(name, info.title, info) for name, info in fields if info.title]

    def cells(self, table: Any) -> list[dict[str, Any]]:
        """A table's rows, by column."""
        rows = list(table.values() if self.is_keyed else table)
        firsts = self.die.faces(rows) if self.die else list(table) if self.is_keyed else rows
        found = []
        for first, row in zip(firsts, rows, strict=True):
            cells = {FACES: first, KEY: str(first).replace("_", " "), **dict(row)}
            if self.spread:
                cells |= self._spread_out(table, getattr(row, self.spread[0]))
            found.append({column.name: cells[column.name] for column in self.columns})
        return found

    def _spread_out(self, table: Any, figures: Sequence[int | None]) -> dict[str, Any]:
        """The last column that any row has serves for those after it."""
        assert self.spread is not None
        name, width = self.spread
        last = max(len(getattr(row, name)) for row in table) - 1
        padded = [*figures, *[None] * width]
        shown = (padded[min(n, last)] for n in range(width))
        return {f"at{n}": "X" if figure is None else figure for n, figure in enumerate(shown)}

    @property
    def printed(self) -> Any:
        """The value in words, or a table's rows of words."""
        if self.row_model is None:
            return in_words(self.value)
        return [[in_words(cell) for cell in row.values()] for row in self.cells(self.value)]

    @property
    def printed_usual(self) -> str:
        return "" if self.row_model else in_words(self.usual)


def in_words(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}".replace("-", "−")
        case Decimal():
            return f"{value.normalize():f}"
        case tuple():
            return ", ".join(value)
    return value or ""


def _extra(info: FieldInfo) -> Mapping[str, Any]:
    assert isinstance(info.json_schema_extra, dict)
    return info.json_schema_extra


def clauses_of(
    terms: BaseModel, usual: BaseModel | None, ours: Container[str] = ()
) -> list[Clause]:
    """`ours` names house values beyond those that the terms mark themselves."""
    return [
        Clause(
            name,
            info,
            getattr(terms, name),
            getattr(usual, name, None),
            _extra(info)["ours"] or name in ours,
        )
        for name, info in type(terms).model_fields.items()
    ]
