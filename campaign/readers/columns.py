"""Matching a table's columns to what they mean, and reading their cells."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from campaign.readers.files import MOST_FAULTS, FileError
from campaign.readers.tables import Row, Table, plain_header

T = TypeVar("T")
Matches = dict[str, int]  # the place of each meaning's column
Synonyms = Mapping[str, Sequence[str]]

NOTHING = {"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan"}
YES, NO = {"yes", "y", "true", "1", "x", "✓"}, {"no", "n", "false", "0", *NOTHING}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?")
_FRACTION = re.compile(r"(?:(\d{1,3}) +)?(\d)/([2-9])")
_VULGAR = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"})
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def match(table: Table, synonyms: Synonyms) -> Matches:
    """Each meaning takes the first of its names that heads a column which is still free."""
    headers, matches = [plain_header(header) for header in table.headers], {}
    for meaning, names in synonyms.items():
        if name := next((name for name in names if name in headers), None):
            matches[meaning] = place = headers.index(name)
            headers[place] = ""
    return matches


class Cells:
    """Reads a table row by row, and gathers its faults so that all are named at once."""

    def __init__(self, table: Table, matches: Matches) -> None:
        self.table, self.matches = table, matches
        self.faults: list[str] = []
        self.has_decimal_comma = cache(self._has_decimal_comma)

    def rows(self) -> Iterator[Row]:
        for row in self.table.rows:
            if len(self.faults) >= MOST_FAULTS:
                self.faults.append("There may be more.")
                break
            yield row
        if self.faults:
            raise FileError("\n".join(self.faults))

    def text(self, row: Row, meaning: str) -> str:
        place = self.matches.get(meaning, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def header(self, meaning: str) -> str:
        return self.table.headers[self.matches[meaning]]

    def fault(self, row: Row, meaning: str, why: str) -> None:
        where = f"{self.table.name}, row {row.number}, column {self.header(meaning)}"
        self.faults.append(f"{where}: {why}")

    def check_width(self, row: Row) -> None:
        if len(row.cells) > len(self.table.headers):
            self.faults.append(
                f"{self.table.name}, row {row.number}, column {len(row.cells)}: there is no such "
                "column. Does a name or a number hold a comma?"
            )

    def read(self, row: Row, meaning: str, reader: Callable[[str], T]) -> T | None:
        """None for a blank cell, and for a bad one, which is noted."""
        if (text := self.text(row, meaning)).casefold() in NOTHING:
            return None
        try:
            return reader(text)
        except ValueError as error:
            self.fault(row, meaning, f"“{text}” {error}")
            return None

    def number(self, text: str, meaning: str, least: float, most: float) -> float:
        """A lone comma marks decimals, unless it might mark thousands and nothing tells which."""
        if parts := _FRACTION.fullmatch(text.translate(_VULGAR).strip()):
            text = str(int(parts[1] or 0) + int(parts[2]) / int(parts[3]))
        if not _NUMBER.fullmatch(plain := text):
            plain = re.sub(r"[ '’_]", "", unicodedata.normalize("NFKC", text)).replace("−", "-")
            if "," in plain and "." in plain:
                plain = plain.replace(min(",.", key=plain.rindex), "")
            elif (
                most >= 1_000
                and _THOUSANDS.fullmatch(plain)
                and not self.has_decimal_comma(meaning)
            ):
                raise ValueError("could have thousands or decimals. Leave out the comma.")
            if not _NUMBER.fullmatch(plain := plain.replace(",", ".").lower()):
                raise ValueError("is not a number.")
        if not least <= float(plain) <= most:
            raise ValueError(f"is not between {least:,} and {most:,}.")
        return float(plain)

    def _has_decimal_comma(self, meaning: str) -> bool:
        cells = (self.text(row, meaning) for row in self.table.rows)
        return any(re.fullmatch(r"-?(\d+,\d\d?|\d+,\d{4,}|0,\d+)", cell) for cell in cells)


def flag(text: str, word: str) -> bool:
    if text.casefold() not in {word, *YES, *NO}:
        raise ValueError(f"is neither “{word}” nor blank. Does a name in this row hold a comma?")
    return text.casefold() not in NO
