"""From a file's bytes to its table. Its first bytes tell the format: names are often wrong."""

import re
from dataclasses import replace

import numpy as np

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.delimited import read_delimited
from roclab.reading.formats.grid import Grid, Progress
from roclab.reading.formats.json_tables import read_json
from roclab.reading.formats.text import decode
from roclab.reading.matrix import MOST_LINES, ReadyMatrix, find_matrix, rows_of_cells, splittings
from roclab.reading.matrix_or_cases import table_or_matrix
from roclab.reading.table import Table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_MATRIX_BYTES = 8 * limits.MEGABYTE


def read_table(
    name: str, data: bytes, *, sheet: str | None = None, progress: Progress = lambda share: None
) -> Table:
    limits.check_bytes(len(data))
    if not data or data.isspace():
        raise Refusal(Message("The file is empty. It needs one row for each case."))
    # The rarer readers load only when they are needed, which keeps the command quick.
    if data.startswith(_WORKBOOKS):
        from roclab.reading.formats.workbook import read_workbook

        return _of_grid(name, read_workbook(data, sheet, progress), progress)
    if data.startswith(b"PAR1"):
        from roclab.reading.formats.parquet import read_parquet

        return _of_grid(name, read_parquet(data, progress), progress)
    return _of_text(name, decode(data), sheet, progress)


def sheets_in(data: bytes) -> tuple[str, ...]:
    """Name a workbook's sheets, whether or not they hold tables. Other files have none."""
    if not data.startswith(_WORKBOOKS):
        return ()
    from roclab.reading.formats.workbook import sheet_names

    return sheet_names(data)


def _of_text(name: str, text: str, sheet: str | None, progress: Progress) -> Table:
    if grid := read_json(text, sheet, progress):
        return _of_grid(name, grid, progress)
    is_small = len(text) <= _MOST_MATRIX_BYTES and text.count("\n") <= MOST_LINES
    matrix = find_matrix(splittings(text)) if is_small else None
    try:
        grid = _unpacked(read_delimited(text, progress), progress)
    except Refusal:
        if matrix is None:
            raise
        return Table(name, (), has_header=False, matrix=matrix)
    del text
    return table_or_matrix(name, grid, matrix or (_matrix_in(grid) if is_small else None))


def _of_grid(name: str, grid: Grid, progress: Progress) -> Table:
    grid = _unpacked(grid, progress)
    return table_or_matrix(name, grid, _matrix_in(grid))


def _matrix_in(grid: Grid) -> ReadyMatrix | None:
    if len(grid.lines) > min(MOST_LINES, 2 * len(grid.columns) + 50):
        return None
    rows, lines = grid.first_rows(len(grid.lines)), grid.lines
    if grid.titles:
        rows, lines = [grid.titles, *rows], np.append(0, lines)
    return find_matrix([rows_of_cells(lines.tolist(), rows)])


def _unpacked(grid: Grid, progress: Progress) -> Grid:
    """Split the one column that Excel makes of a file whose separator it did not expect."""
    if len(grid.columns) != 1 or grid.titles:
        return grid
    if not all(re.search("[,;\t]", row[0]) for row in grid.first_rows(5)):
        return grid
    inner = read_delimited("\n".join(grid.columns[0].to_pylist()), progress)
    return replace(inner, sheets=grid.sheets, sheet=grid.sheet)
