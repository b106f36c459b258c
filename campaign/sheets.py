"""Tables for download, in which what users typed stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | None
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def sheet_response(name: str, format: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    """The first row is the header."""
    if format == "csv":
        response = HttpResponse(
            "\ufeff", content_type="text/csv; charset=utf-8"
        )  # Excel needs the mark
        csv.writer(response).writerows([_no_formula(cell) for cell in row] for row in rows)
    elif format == "xlsx":
        response = HttpResponse(_workbook(rows), content_type=XLSX)
    else:
        raise Http404
    file_name = f"{slugify(name) or 'argosy'}.{format}"
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response


def _no_formula(cell: Cell) -> Cell:
    """CSV has no types, so a spreadsheet is told by an apostrophe that this is text."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-=+@]|[\t\r]", cell) else cell


def _workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": timezone.now()})
        sheet, whole = book.add_worksheet(), book.add_format({"num_format": "#,##0"})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 15, 20)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell)
                elif cell is not None:
                    sheet.write_number(number, column, cell, whole)
    return file.getvalue()
