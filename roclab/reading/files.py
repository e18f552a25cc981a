"""Tells a file's format from its first bytes, since names are often wrong."""

import re
from dataclasses import replace

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.delimited import read_delimited
from roclab.reading.formats.grid import Grid, Progress
from roclab.reading.table import Table, table_of

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    name: str, data: bytes, *, sheet: str | None = None, progress: Progress = lambda share: None
) -> Table:
    limits.check_bytes(len(data))
    if not data or data.isspace():
        raise Refusal(Message("The file is empty. It needs one row for each case."))
    # The rarer readers load only when they are needed, which keeps the command quick.
    if data.startswith(_WORKBOOKS):
        from roclab.reading.formats.workbook import read_workbook

        grid = read_workbook(data, sheet, progress)
    elif data.startswith(b"PAR1"):
        from roclab.reading.formats.parquet import read_parquet

        grid = read_parquet(data, progress)
    else:
        grid = read_delimited(data, progress)
    return table_of(name, _unpacked(grid, progress))


def _unpacked(grid: Grid, progress: Progress) -> Grid:
    """Split the one column that Excel makes of a file whose separator it did not expect."""
    if len(grid.columns) != 1 or not all(re.search("[,;\t]", row[0]) for row in grid.first_rows(5)):
        return grid
    inner = read_delimited("\n".join(grid.columns[0].to_pylist()).encode(), progress)
    return replace(inner, sheets=grid.sheets, sheet=grid.sheet)
