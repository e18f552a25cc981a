"""Tells a file's format from its first bytes, since names are often wrong."""

from roclab.language import Message
from roclab.reading import limits
from roclab.reading.delimited import read_delimited
from roclab.reading.grid import Progress
from roclab.reading.table import Table, table_of
from roclab.refusal import Refusal

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    name: str, data: bytes, *, sheet: str | None = None, progress: Progress = lambda share: None
) -> Table:
    limits.check_bytes(len(data))
    if not data or data.isspace():
        raise Refusal(Message("The file is empty. It needs one row for each case."))
    # The rarer readers load only when they are needed, which keeps the command quick.
    if data.startswith(_WORKBOOKS):
        from roclab.reading.workbook import read_workbook

        grid = read_workbook(data, sheet, progress)
    elif data.startswith(b"PAR1"):
        from roclab.reading.parquet import read_parquet

        grid = read_parquet(data, progress)
    else:
        grid = read_delimited(data, progress)
    return table_of(name, grid)
