"""Rewrites a ready-made matrix as (actual, predicted, count) rows, to be read like any table."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading.choices import Choices
from roclab.reading.matrix.finding import OTHER_AXIS, ReadyMatrix
from roclab.reading.table import Table
from roclab.reading.table.column import Column

AS_ROWS = Choices(truth="actual", score=(), predicted=("predicted",), frequency="count")


def as_rows(table: Table, matrix: ReadyMatrix, rows: str | None) -> Table:
    height, width = len(matrix.row_labels), len(matrix.column_labels)
    lines = np.repeat(matrix.lines, width)

    def column(name: str, cells: list[str]) -> Column:
        return Column(name, name, pa.chunked_array([cells], pa.string()), lines)

    counts = column("count", [cell or "0" for row in matrix.cells for cell in row])
    if not _are_counts(counts):
        message = Message(
            "This looks like a confusion matrix, but it must hold counts of cases, and these are "
            "not all whole numbers. If each row is a case instead, choose the actual class."
        )
        raise Refusal(message, "truth")
    rows = rows or matrix.rows
    if rows is None:
        message = Message(
            "This is a ready-made confusion matrix, but it does not say whether its rows are the "
            "actual or the predicted classes. Books and programs differ."
        )
        raise Refusal(message, "rows")
    columns = (
        column(rows, [label for label in matrix.row_labels for _ in range(width)]),
        column(OTHER_AXIS[rows], matrix.column_labels * height),
        counts,
    )
    note = (
        Message("The matrix's rows were read as the actual classes.")
        if rows == "actual"
        else Message("The matrix's rows were read as the predicted classes.")
    )
    return replace(table, columns=columns, has_header=True, notes=(note,))


def _are_counts(column: Column) -> bool:
    try:
        return not np.isnan(column.counts).any() and not any("%" in c for c in column.sample)
    except Refusal:
        return False
