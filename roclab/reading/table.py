"""A file's table: named columns, with titles, blank rows and blank columns left out."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pyarrow.compute as pc

from roclab.language import Message, Verbatim
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.column import Column
from roclab.reading.grid import Grid
from roclab.reading.header import ROWS_LOOKED_AT, find_start
from roclab.reading.names import words
from roclab.reading.vectors import split_vectors
from roclab.refusal import Choice, Refusal


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    columns: tuple[Column, ...]
    has_header: bool
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[Message, ...] = ()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def lines(self) -> Integers:
        return self.columns[0].lines

    def named(self, name: str) -> list[Column]:
        """Find a column as a user might type it. A vector's name gives all its parts."""
        return (
            [column for column in self.columns if name in (column.name, column.parent)]
            or [column for column in self.columns if column.name.casefold() == name.casefold()][:1]
            or [c for c in self.columns if words(name) and words(c.name) == words(name)][:1]
        )

    def require(self, name: str, choice: Choice) -> list[Column]:
        if found := self.named(name):
            return found
        message = Message(
            "There is no column {name}. The columns are: {names}.", name=name, names=self.names
        )
        raise Refusal(message, choice)


def table_of(file: str, grid: Grid) -> Table:
    titles, body, notes = grid.titles, 0, list(grid.notes)
    if titles is None:
        rows = grid.first_rows(ROWS_LOOKED_AT)
        start = find_start(rows)
        body = start.body
        titles = None if start.header is None else _titles(rows[start.header], rows[body:])
        above = rows[: body if start.header is None else start.header]
        if skipped := [Verbatim(grid.lines[at]) for at, row in enumerate(above) if any(row)]:
            notes.append(Message("Lines above the table were not read: {lines}.", lines=skipped))
        header = None if start.header is None else rows[start.header]
    else:
        header = None
    cells, lines = _cases(
        [column.slice(body) for column in grid.columns], grid.lines[body:], header
    )
    if not len(lines):
        raise Refusal(Message("The table has no rows of data. It needs one row for each case."))
    limits.check_shape(rows=len(lines))

    columns: list[Column] = []
    taken: set[str] = set()
    for place, values in enumerate(cells):
        title = titles[place] if titles else ""
        filled = pc.indices_nonzero(pc.binary_length(values)) if not title else None
        if filled is not None and not len(filled):
            continue
        if filled is not None and titles and not any(titles[place:]):
            raise _stray_cell(lines[filled[0].as_py()], values[filled[0].as_py()].as_py())
        name = title or str(place + 1)
        while name in taken:
            name += f" ({place + 1})"
        taken.add(name)
        columns += split_vectors(Column(name, title, values, lines, grid.decimal_comma))
    return Table(file, tuple(columns), bool(titles), grid.sheets, grid.sheet, tuple(notes))


def _titles(header: list[str], rows: list[list[str]]) -> list[str]:
    titles = [" ".join(cell.split()) for cell in header]
    titles[0] = titles[0].removeprefix("# ")  # As np.savetxt writes it.
    # R's write.table, and a printed data frame, give the row names no title, not even a blank.
    rows = [row for row in rows if any(row)]
    last = max(place for place, title in enumerate(titles) if title) + 1
    one_short = last < len(titles) and all(row[last] and not any(row[last + 1 :]) for row in rows)
    if one_short and len({row[0] for row in rows}) == len(rows) > 2:
        return ["", *titles[:-1]]
    return titles


def _cases(
    columns: list[Any], lines: Integers, header: list[str] | None
) -> tuple[list[Any], Integers]:
    """Leave out blank rows, and the header where joined files repeat it."""
    if not columns or not len(lines):
        return columns, lines
    unwanted = [[""] * len(columns), *([header] if header and not header[0].isdigit() else [])]
    for row in unwanted:
        # Most tables have no such row, which one column is enough to show.
        if pc.any(pc.starts_with(columns[0], row[0])).as_py() if row[0] else _has_blank(columns[0]):
            same = (pc.equal(cells, cell) for cells, cell in zip(columns, row, strict=True))
            kept = pc.invert(reduce(pc.and_, same))
            columns, lines = [cells.filter(kept) for cells in columns], lines[np.asarray(kept)]
    return columns, lines


def _has_blank(cells: Any) -> bool:
    return bool(pc.min(pc.binary_length(cells)).as_py() == 0)


def _stray_cell(line: int, value: str) -> Refusal:
    return Refusal(
        Message(
            "Line {line} has more cells than the header: {value} is left over. If a number has a "
            "decimal comma, put it in quotes or separate the cells with semicolons; if this is a "
            "column, give it a title.",
            line=Verbatim(line),
            value=value,
        )
    )
