"""A month laid out in weeks, for a page."""

from typing import NamedTuple

from campaign.calendars.reckoning import Leaf, Reckoning


class Square(NamedTuple):
    day: int
    label: str


class Week(NamedTuple):
    """A row of weekdays, with gaps; or a run of days that are outside the week."""

    squares: list[Square | None]
    is_festival: bool


def weeks_of(reckoning: Reckoning, leaf: Leaf) -> list[Week]:
    weeks: list[Week] = []
    width = len(reckoning.weekdays)
    for day, cell in zip(leaf.days, leaf.cells, strict=True):
        column, square = reckoning.column(leaf, cell), Square(day, cell.name or str(cell.number))
        is_festival = column is None
        if column == 0 or not weeks or weeks[-1].is_festival != is_festival:
            weeks.append(Week([] if is_festival else [None] * width, is_festival))
        if column is None:
            weeks[-1].squares.append(square)
        else:
            weeks[-1].squares[column] = square
    return weeks
