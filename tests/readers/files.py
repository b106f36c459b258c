"""Files for the readers: our own, and others' where they are at hand."""

import json
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from campaign.site.cli import main

OURS = Path(__file__).parent.parent / "samples"
OUTSIDE = Path(__file__).parents[3] / "shared"


def outside(name):
    if not (OUTSIDE / name).exists():
        pytest.skip(f"{name} is not ours to ship")
    return OUTSIDE / name


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


class Inspector:
    """`argosy inspect --json`, given a path, a document, text or bytes."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def run(self, file, *options):
        if not isinstance(file, Path):
            text = json.dumps(file) if isinstance(file, dict) else file
            (path := self.folder / "file").write_bytes(
                text.encode() if isinstance(text, str) else text
            )
            file = path
        return main(["inspect", str(file), *map(str, options)]), self.capsys.readouterr()

    def __call__(self, file, *options):
        code, printed = self.run(file, "--json", *options)
        assert code == 0, printed.err
        return json.loads(printed.out)

    def today(self, file, days=0):
        today = self(file, "--days", days)["today"]
        return today["day"], today["month"], today["year"], today["weekday"]

    def refusal(self, file, *options):
        code, printed = self.run(file, *options)
        assert (code, printed.out) == (2, "")
        return printed.err
