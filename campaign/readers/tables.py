"""CSV and xlsx files, as tables of text."""

import csv
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from campaign.readers.files import File, FileError, text_of, tidied

WORKBOOK = b"PK\x03\x04"  # how one begins
MOST_UNPACKED = 100 * 2**20
MOST_SHEETS, MOST_ROWS, MOST_COLUMNS = 20, 50_000, 200
LONGEST_CELL = 200  # the rest is of no use to a map
MOST_CELLS = 5_000_000  # empty ones included
_THE_END = "\x03"  # a quote that is left open swallows this too
TITLE_ROWS = 20  # the header is looked for among this many


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Table(NamedTuple):
    name: str
    headers: list[str]
    rows: list[Row]


def plain_header(header: str) -> str:
    """'Travel_Time (days)' is 'travel time'."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[(\[].*", "", header))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def read_tables(file: File, known: Collection[str]) -> list[Table]:
    """One for each sheet. `known` are plain headers, by which a header is told from a title."""
    name = tidied(file.name)
    if file.data.startswith(WORKBOOK):
        sheets = [(f"{name}, sheet {title}", rows) for title, rows in _sheets(file.data)]
    else:
        sheets = [(name, _rows(_lines(text_of(file.data))))]
    tables = [_under_header(title, rows, known) for title, rows in sheets if len(rows) > 1]
    if not tables:
        raise FileError(f"{name} has no rows under a header.")
    return tables


def _lines(text: str) -> Iterator[list[str]]:
    import clevercsv  # it takes longer to import than most commands take to run

    sample = "\n".join(text[:20_000].splitlines()[:60])
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
    lines = csv.reader(
        StringIO(f"{text}\n\n{_THE_END}", newline=""),
        delimiter=(dialect and dialect.delimiter) or ",",
        skipinitialspace=True,
    )
    try:
        for number, line in enumerate(lines, 1):
            if line == [_THE_END]:
                return
            if line and line[-1].endswith(_THE_END):
                raise FileError(f"Row {number}, column {len(line)}: a quote is never closed.")
            yield line
    except csv.Error as error:
        raise FileError(f"Line {lines.line_num} cannot be read: {error}.") from error


def _sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    import openpyxl

    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise FileError(f"The workbook unpacks to more than {MOST_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # of styles, which we do not read
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            if len(book.worksheets) > MOST_SHEETS:
                raise FileError(f"The workbook has more than {MOST_SHEETS} sheets.")
            sheets: list[Any] = book.worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # other programs write them wrongly
            return [(each.title, _rows(map(_values, each.iter_rows()))) for each in sheets]
    except FileError:
        raise
    except Exception as error:  # a damaged workbook can fail in any of openpyxl's parsers
        raise FileError("The file is not a workbook that can be read. Save it as xlsx.") from error


def _values(cells: Sequence[Any]) -> list[Any]:
    """As the sheet shows them, where that is a percentage."""
    return [
        f"{cell.value * 100:g}%"
        if isinstance(cell.value, int | float) and "%" in cell.number_format
        else cell.value
        for cell in cells
    ]


def _rows(lines: Iterable[Sequence[Any]]) -> list[Row]:
    rows, read = [], 0
    for number, line in enumerate(lines, 1):
        if (read := read + len(line) + 1) > MOST_CELLS:
            raise FileError(f"The table has more than {MOST_CELLS:,} cells, counting empty ones.")
        cells = [
            "" if value is None else tidied(str(value)[:LONGEST_CELL])
            for value in line[: MOST_COLUMNS + 1]
        ]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise FileError(f"Row {number} has more than {MOST_COLUMNS} columns.")
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS + TITLE_ROWS:
            raise FileError(f"The table has more than {MOST_ROWS:,} rows.")
    return rows


def _under_header(name: str, rows: list[Row], known: Collection[str]) -> Table:
    def likeness(row: Row) -> tuple[int, int]:
        names = [cell for cell in row.cells if re.search(r"[^\W\d]", cell)]
        return len({plain_header(cell) for cell in names}.intersection(known)), len(names)

    top = rows[: min(TITLE_ROWS, len(rows) - 1)]
    header = max(top, key=likeness)
    if likeness(header)[0] < 2:  # too few known names to go by, so the first full row
        widest = max(len(row.cells) for row in top)
        header = next(row for row in top if len(row.cells) * 2 > widest)
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    return Table(name, header.cells, below)
