"""From a file's bytes to its table. Its first bytes tell the format: names are often wrong."""

import re
from dataclasses import replace

import pyarrow.compute as pc

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.array_files import as_npz, read_arrays
from roclab.reading.formats.delimited import read_delimited
from roclab.reading.formats.grid import Grid, Progress
from roclab.reading.formats.json_tables import read_json
from roclab.reading.formats.named_arrays import confusion_grid
from roclab.reading.formats.text import to_utf8
from roclab.reading.matrix import ReadyMatrix
from roclab.reading.matrix_or_cases import most_rows, plainly_lists_cases, table_or_matrix
from roclab.reading.table import Table
from roclab.reading.table.arrays import table_of_arrays, vectors_and_matrices
from roclab.reading.table.building import table_of

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_MATRIX_BYTES = 8 * limits.MEGABYTE
_MOST_MATRIX_LINES = 2 * limits.MOST_CLASSES
_FREE_TEXT = 10_000  # Bytes in a cell. No printed matrix has so long a one.


def read_table(
    name: str, data: bytes, *, sheet: str | None = None, progress: Progress = lambda share: None
) -> Table:
    limits.check_bytes(len(data))
    if not data or data.isspace():
        raise Refusal(Message("The file is empty. It needs one row for each case."))
    if file := read_arrays(name, data):
        arrays = vectors_and_matrices(file)
        if grid := confusion_grid(arrays, from_one=file.is_matlab):
            return _of_grid(name, grid, progress)
        return table_of_arrays(name, arrays, sheet, is_matlab=file.is_matlab)
    # The rarer readers load only when they are needed, which keeps the command quick.
    if data.startswith(_WORKBOOKS):
        from roclab.reading.formats.workbook import read_workbook

        return _of_grid(name, read_workbook(data, sheet, progress), progress)
    if data.startswith(b"PAR1"):
        from roclab.reading.formats.parquet import read_parquet

        return _of_grid(name, read_parquet(data, progress), progress)
    return _of_text(name, to_utf8(data), sheet, progress)


def sheets_in(data: bytes) -> tuple[str, ...]:
    """Name a workbook's sheets, whether or not they hold tables. Other files have none."""
    if not data.startswith(_WORKBOOKS) or as_npz(data):
        return ()
    from roclab.reading.formats.workbook import sheet_names

    return sheet_names(data)


def _of_text(name: str, text: bytes, sheet: str | None, progress: Progress) -> Table:
    if grid := read_json(text, sheet, progress):
        return _of_grid(name, grid, progress)
    is_small = len(text) <= _MOST_MATRIX_BYTES and text.count(b"\n") <= _MOST_MATRIX_LINES
    try:
        grid = _unpacked(read_delimited(text, progress), progress)
    except Refusal:
        if is_small and (matrix := _matrix_in_text(text)):
            return Table(name, (), has_header=False, matrix=matrix)
        raise
    if not is_small or plainly_lists_cases(grid):
        del text
        return table_of(name, grid)
    has_free_text = any(pc.max(pc.binary_length(c)).as_py() > _FREE_TEXT for c in grid.columns)
    matrix = None if has_free_text else _matrix_in_text(text)
    return table_or_matrix(name, grid, matrix or _matrix_in_grid(grid))


def _of_grid(name: str, grid: Grid, progress: Progress) -> Table:
    grid = _unpacked(grid, progress)
    return table_or_matrix(name, grid, _matrix_in_grid(grid))


def _matrix_in_text(text: bytes) -> ReadyMatrix | None:
    from roclab.reading.matrix.finding import matrix_in_text

    return matrix_in_text(text.decode())


def _matrix_in_grid(grid: Grid) -> ReadyMatrix | None:
    if len(grid.lines) > _MOST_MATRIX_LINES or plainly_lists_cases(grid):
        return None
    from roclab.reading.matrix.finding import matrix_in_cells

    most = most_rows(grid)
    rows, lines = grid.first_rows(most), grid.lines[:most].tolist()
    if grid.titles:
        rows, lines = [grid.titles, *rows], [0, *lines]
    return matrix_in_cells(lines, rows, is_whole=len(grid.lines) <= most)


def _unpacked(grid: Grid, progress: Progress) -> Grid:
    """Split the one column that Excel makes of a file whose separator it did not expect."""
    if len(grid.columns) != 1 or grid.titles:
        return grid
    if not all(re.search("[,;\t]", row[0]) for row in grid.first_rows(5)):
        return grid
    inner = read_delimited("\n".join(grid.columns[0].to_pylist()).encode(), progress)
    return replace(inner, sheets=grid.sheets, sheet=grid.sheet)
