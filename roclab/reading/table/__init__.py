"""A file's table: named columns, with titles, blank rows and blank columns left out."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pyarrow.compute as pc

from roclab.language import Message, Verbatim
from roclab.language.refusal import Choice, Refusal
from roclab.language.words import words
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.formats.grid import Grid
from roclab.reading.matrix.finding import ReadyMatrix, find_matrix
from roclab.reading.names import hints
from roclab.reading.table.column import Column
from roclab.reading.table.header import ROWS_LOOKED_AT, find_start
from roclab.reading.table.vectors import split_vectors
from roclab.reading.vocabulary import SUMMARY_WORDS


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    columns: tuple[Column, ...]
    has_header: bool
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[Message, ...] = ()
    matrix: ReadyMatrix | None = None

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
    matrix, notes = find_matrix(grid), list(grid.notes)
    titles, cells, lines = grid.titles, grid.columns, grid.lines
    if titles is None:
        titles, cells, lines = _below_header(grid, notes, is_matrix=bool(matrix))
    if not len(lines):
        raise Refusal(Message("The table has no rows of data. It needs one row for each case."))
    limits.check_shape(rows=len(lines))
    # The 0, 1, 2 that pandas gives to unnamed columns say nothing, least of all of classes.
    given = [title for title in titles or () if title]
    has_header = given != [str(place) for place in range(len(given))]
    columns: list[Column] = []
    taken: set[str] = set()
    for place, values in enumerate(cells):
        title = titles[place] if titles else ""
        if not title and not pc.max(pc.binary_length(values)).as_py():
            continue
        name = title or str(place + 1)
        while name in taken:
            name += f" ({place + 1})"
        taken.add(name)
        title = title if has_header else ""
        columns += split_vectors(Column(name, title, values, lines, grid.delimiter == ";"))
    if not columns:
        raise Refusal(Message("The file is empty. It needs one row for each case."))
    if titles and grid.delimiter and not matrix:
        _check_alignment(columns, grid.delimiter)
    return Table(file, tuple(columns), has_header, grid.sheets, grid.sheet, tuple(notes), matrix)


def _below_header(
    grid: Grid, notes: list[Message], *, is_matrix: bool
) -> tuple[list[str] | None, list[Any], Integers]:
    rows = grid.first_rows(ROWS_LOOKED_AT)
    start = find_start(rows)
    header = None if start.header is None else rows[start.header]
    above = rows[: start.body if start.header is None else start.header]
    body = [column.slice(start.body) for column in grid.columns]
    cells, lines = _cases(body, grid.lines[start.body :], header)
    end = len(lines) if is_matrix else _end_of_cases(cells)
    left_out = [*(grid.lines[at] for at, row in enumerate(above) if any(row)), *lines[end:]]
    if left_out:
        text = [Verbatim(line) for line in left_out]
        notes.append(Message("Lines around the table were not read: {lines}.", lines=text))
    titles = _titles(header, rows[start.body :]) if header else None
    return titles, [column.slice(0, end) for column in cells], lines[:end]


def _end_of_cases(columns: list[Any]) -> int:
    """Find where rows such as "Accuracy, 0.75" follow the last case."""
    end = len(columns[0]) if columns else 0
    while end > 1:
        cells = next((cells for cells in columns if cells[end - 1].as_py()), columns[0])
        first = cells[end - 1]
        if first.as_py().casefold().rstrip(":") not in SUMMARY_WORDS:
            break
        if pc.sum(pc.equal(cells, first)).as_py() > 1:  # A class, such as "average".
            break
        end -= 1
    return end


def _check_alignment(columns: list[Column], delimiter: str) -> None:
    """Refuse rows whose cells may have slipped into the wrong columns."""
    titled = [place for place, column in enumerate(columns) if column.title]
    last = columns[titled[-1]] if titled else None
    if last is None:
        return
    for column in columns[titled[-1] + 1 :]:
        filled = pc.indices_nonzero(pc.binary_length(column.cells))
        # A whole column with no title is only that, unless it may be the decimals of the last.
        if len(filled) < len(column.cells) or (last.is_numeric and not last.is_fractional):
            row = filled[0].as_py()
            raise _stray_cell(column.lines[row], column.cells[row].as_py())
    if delimiter == " " and len(titled) > 2 and _has_blank(last.cells):
        short = last.lines[pc.index(last.cells, "").as_py()]
        raise Refusal(
            Message(
                "Line {line} has fewer cells than the header, and with spaces between cells it "
                "is not clear which is missing. Write NA in its place, or use commas.",
                line=Verbatim(short),
            )
        )


def _titles(header: list[str], rows: list[list[str]]) -> list[str]:
    titles = [" ".join(cell.split()) for cell in header]
    titles[0] = titles[0].removeprefix("# ")  # As np.savetxt writes it.
    # R's write.table, and a printed data frame, give the row names no title, not even a blank.
    rows = [row for row in rows if any(row)]
    last = max(place for place, title in enumerate(titles) if title) + 1
    one_short = last < len(titles) and all(row[last] and not any(row[last + 1 :]) for row in rows)
    if (
        one_short
        and not hints(titles[0]).says_id
        and len({row[0] for row in rows}) == len(rows) > 2
    ):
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
