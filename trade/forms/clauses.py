"""One form for any of a rule system's figures and tables, made from their description."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, Literal, NamedTuple, get_args, get_origin

import pydantic
from django import forms
from django.core.exceptions import ValidationError
from pydantic.fields import FieldInfo

from campaign.forms.base import DeedForm
from campaign.forms.fields import FractionField, LineField, WholeField
from campaign.forms.rows import Rows, Typed, after_row_button, rows_of, typed, typed_rows
from trade.rules.clauses import FACES, KEY, Clause, Column, in_words
from trade.rules.tables import MOST_ROWS, Die, Strict


class NamesField(LineField):
    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split("[,;]", super().clean(value)))))


class SaleField(WholeField):
    """A figure, or an X or a blank for a loss."""

    def to_python(self, value: Any) -> int | None:
        return None if str(value).strip() in ("x", "X", "×", "-") else super().to_python(value)


class FacesField(LineField):
    def __init__(self, die: Die) -> None:
        super().__init__(max_length=20, label=die.name)
        self.die = die

    def clean(self, value: Any) -> range:
        die = self.die
        found = re.fullmatch(
            r"(\d{1,3})(?: ?(?:[-–—−]|to|\.\.) ?(\d{1,3})|(\+))?", super().clean(value)
        )
        if not found:
            raise ValidationError(f"Give a roll or a run of them, as in {die.least}-{die.most}.")
        low, high = (
            100 if text == "00" else int(text) for text in (found[1], found[2] or found[1])
        )
        high = die.most if found[3] else high
        if not die.least <= low <= high <= die.most:
            raise ValidationError(f"The rolls run from {die.least} up to {die.most}.")
        return range(low, high + 1)


def _field(info: FieldInfo, label: str, unit: str, in_table: bool) -> forms.Field:
    """It only reads what is typed. The limits are the terms' own."""
    kind = info.annotation
    more: dict[str, Any] = {"label": label, "help_text": info.description or ""}
    if kind is bool:
        return forms.BooleanField(required=False, **more)
    if get_origin(kind) is Literal:
        choices = [(each, each[0].upper() + each[1:]) for each in get_args(kind)]
        return forms.ChoiceField(choices=choices, initial=choices[0][0], **more)
    required = info.is_required() or (not in_table and info.default != "")
    unit = "%" if "%" in label else unit
    if kind is int:
        return WholeField(required=required, unit=unit, widget=forms.TextInput, **more)
    if kind is Decimal:
        return FractionField(required=required, unit=unit, **more)
    if get_origin(kind) is tuple:
        widget = forms.TextInput(attrs={"class": "widest"})
        return NamesField(required=False, max_length=5_000, widget=widget, **more)
    is_short = any(getattr(each, "max_length", 60) < 60 for each in info.metadata)
    widget = forms.TextInput(attrs={"class": "short" if is_short else "wide"})
    return LineField(required=required, max_length=200, widget=widget, **more)


def _cell(clause: Clause, column: Column, unit: str) -> forms.Field:
    if column.info:
        return _field(column.info, column.title, unit, in_table=True)
    if column.name == KEY:
        widget = forms.TextInput(attrs={"readonly": True, "tabindex": -1, "class": "medium"})
        return forms.CharField(label=column.title, widget=widget)
    if column.name == FACES and clause.die:
        return FacesField(clause.die)
    return SaleField(required=False, unit="%", label=column.title, widget=forms.TextInput)


def _as_typed(value: Any) -> Any:
    return value if isinstance(value, bool) else in_words(value)


def answers_for(clause: Clause, value: Any) -> Typed:
    if clause.row_model is None:
        return typed({clause.name: _as_typed(value)})
    rows = [{name: _as_typed(cell) for name, cell in row.items()} for row in clause.cells(value)]
    return typed_rows(clause.name, rows)


def answers_to(clauses: Sequence[Clause], posted: Typed) -> Typed:
    """What was posted, after any button that edits the form; or else the values in force."""
    if not posted:
        return {k: v for each in clauses for k, v in answers_for(each, each.value).items()}
    answers = after_row_button(posted)
    for clause in clauses:
        if clause.usual is not None and posted.get("preview") in (
            "restore",
            f"restore {clause.name}",
        ):
            others = {k: v for k, v in answers.items() if k.partition("-")[0] != clause.name}
            answers = others | answers_for(clause, clause.usual)
    return answers


class Shown(NamedTuple):
    clause: Clause
    control: forms.BoundField | Rows
    is_unusual: bool


class ClausesForm(DeedForm):
    """`whole` holds these clauses and perhaps others. `edited` is it with the form's changes."""

    def __init__(self, whole: Strict, clauses: Sequence[Clause], data: Typed, coin: str) -> None:
        super().__init__(data)
        self.whole, self.clauses = whole, clauses
        self.tables: dict[str, Rows] = {}
        self.edited: Any = None
        for clause in clauses:
            name, title = clause.name, clause.info.title or ""
            if clause.row_model is None:
                self.fields[name] = _field(clause.info, title, coin, in_table=False)
            else:
                cells = {column.name: _cell(clause, column, coin) for column in clause.columns}
                row_form = type("RowForm", (forms.Form,), cells)
                self.tables[name] = rows_of(row_form, name, data, MOST_ROWS, title, clause.is_keyed)

    @property
    def changes(self) -> dict[str, Any]:
        dumped = self.edited.model_dump()
        return {clause.name: dumped[clause.name] for clause in self.clauses}

    @property
    def shown(self) -> Iterator[Shown]:
        for clause in self.clauses:
            now = getattr(self.edited, clause.name) if self.edited else None
            control = self.tables[clause.name] if clause.row_model else self[clause.name]
            yield Shown(clause, control, clause.usual is not None and now != clause.usual)

    def clean(self) -> None:
        if faults := [fault for rows in self.tables.values() for fault in rows.faults()]:
            raise ValidationError(faults)
        if self.errors:
            return
        tables = {each.name: self._table(each) for each in self.clauses if each.row_model}
        given = self.whole.model_dump() | self.cleaned_data | tables
        try:
            self.edited = type(self.whole).model_validate(given)
        except pydantic.ValidationError as error:
            for fault in error.errors()[:10]:
                self._show(fault["loc"], fault["msg"])

    def _table(self, clause: Clause) -> Any:
        rows = [
            {name: cell for name, cell in row.items() if cell not in (None, "") or clause.spread}
            for row in self.tables[clause.name].filled
        ]
        if clause.die:
            rows = _in_order(clause, clause.die, rows)
        if clause.spread:
            _gather(rows, *clause.spread)
        if clause.is_keyed:
            keys = {key.replace("_", " "): key for key in clause.value}
            return {keys.get(row.pop(KEY)): row for row in rows}
        return rows

    def _show(self, where: Sequence[Any], message: str) -> None:
        message = re.sub(
            r"^(Value error, |Input should)", lambda m: "It should" * (m[0][0] == "I"), message
        )
        message = f"{message[0].upper()}{message[1:]}."
        if not where or where[0] in self.fields:
            self.add_error(where[0] if where else None, message)
            return
        clause = next(each for each in self.clauses if each.name == where[0])
        titles = {column.name: column.title.lower() for column in clause.columns}
        place = [f"row {part + 1}" if isinstance(part, int) else part for part in where[1:2]]
        place += [titles.get(part, part) for part in where[2:3]]
        self.add_error(None, f"{', '.join([str(clause.info.title), *place])}: {message}")


def _in_order(clause: Clause, die: Die, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Every roll must read exactly one row."""

    def said(rolls: range) -> str:
        return f"{rolls[0]}" if len(rolls) == 1 else f"{rolls[0]} to {rolls[-1]}"

    rows, covered, faults = sorted(rows, key=lambda row: row[FACES].start), die.least, []
    for row in [*rows, {FACES: range(die.most + 1, die.most + 2)}]:
        faces = row.pop(FACES)
        if gap := range(covered, faces.start):
            faults.append(f"{clause.info.title}: no row is for a roll of {said(gap)}.")
        if overlap := range(faces.start, min(covered, faces.stop)):
            faults.append(f"{clause.info.title}: two rows are for a roll of {said(overlap)}.")
        row["up_to"], covered = faces[-1], max(covered, faces.stop)
    if faults:
        raise ValidationError(faults)
    return rows


def _gather(rows: list[dict[str, Any]], name: str, width: int) -> None:
    """The first row keeps its full width, so that a last column of losses is not lost itself."""
    for number, row in enumerate(rows):
        row[name] = figures = [row.pop(f"at{n}") for n in range(width)]
        while number and figures and figures[-1] is None:
            figures.pop()
