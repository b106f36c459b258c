"""Tables of like forms, whose rows are put in and taken out by plain buttons."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

Typed = dict[str, str]  # a form's answers, as a browser sends them
ROW_BUTTON = re.compile(r"(insert|remove) (\w+)-(-?\d{1,4})")


class Rows(forms.BaseFormSet):  # type: ignore[type-arg]
    """A row that is left blank counts for nothing."""

    template_name = "forms/rows.html"
    caption = ""
    is_fixed = False

    def add_fields(self, form: forms.Form, index: int | None) -> None:
        for field in form.fields.values():
            field.widget.attrs["aria-label"] = (
                f"{self.caption}, row {(index or 0) + 1}: {field.label}"
            )

    @property
    def filled(self) -> list[dict[str, Any]]:
        return [form.cleaned_data for form in self if form.cleaned_data]

    def faults(self) -> Iterator[str]:
        yield from (f"{self.caption}: {error}" for error in self.non_form_errors())
        for number, form in enumerate(self, 1):
            for name, errors in form.errors.items():
                where = f", {str(form.fields[name].label).lower()}" if name in form.fields else ""
                yield f"{self.caption}, row {number}{where}: {errors[0]}"


def rows_of(
    form: type[forms.Form], prefix: str, data: Any, most: int, caption: str, is_fixed: bool = False
) -> Rows:
    table: Any = forms.formset_factory(
        form, formset=Rows, max_num=most, absolute_max=most, validate_max=True
    )
    too_many = {"too_many_forms": f"There is room for {most} rows."}
    rows: Rows = table(data, prefix=prefix, error_messages=too_many)
    rows.caption, rows.is_fixed = caption, is_fixed
    return rows


def typed(values: Mapping[str, Any], prefix: str = "") -> Typed:
    return {
        prefix + name: "on" if value is True else str(value)
        for name, value in values.items()
        if value is not None and value is not False
    }


def typed_rows(prefix: str, rows: Sequence[Mapping[str, Any]]) -> Typed:
    answers = {f"{prefix}-TOTAL_FORMS": str(len(rows)), f"{prefix}-INITIAL_FORMS": "0"}
    for number, row in enumerate(rows):
        answers |= typed(row, f"{prefix}-{number}-")
    return answers


def after_row_button(answers: Typed) -> Typed:
    """The answers with a blank row after the one that the button names, or without that one."""
    if not (pressed := ROW_BUTTON.fullmatch(answers.get("preview", ""))):
        return answers
    prefix, place, step = pressed[2], int(pressed[3]), 1 if pressed[1] == "insert" else -1
    moved = {}
    for key, value in answers.items():
        if cell := re.fullmatch(rf"{prefix}-(\d{{1,4}})-(.*)", key):
            if (number := int(cell[1])) != place or step > 0:
                moved[f"{prefix}-{number + step * (number > place)}-{cell[2]}"] = value
        elif key == f"{prefix}-TOTAL_FORMS" and re.fullmatch(r"\d{1,4}", value):
            moved[key] = str(max(int(value) + step, 0))
        else:
            moved[key] = value
    return moved
