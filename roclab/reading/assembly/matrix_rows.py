"""Rewrites a ready-made matrix as (actual, predicted, count) rows, to be read like any table."""

import numpy as np
import pyarrow as pa

from roclab.language import Message, joined
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.language.typed_numbers import is_count
from roclab.reading.choices import Choices
from roclab.reading.matrix import OTHER_AXIS, Axis, ReadyMatrix
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.table import Table
from roclab.reading.table.column import Column

_AS_ROWS = Choices(score=(), predicted=(), frequency="")


def as_rows(table: Table, matrix: ReadyMatrix, rows: Axis | None) -> Findings:
    """Give the new table, with its roles."""
    if matrix.problem:
        raise _refusal(matrix.problem, may_be_cases=bool(table.columns))
    height, width = len(matrix.row_labels), len(matrix.column_labels)
    lines = np.repeat(matrix.lines[:height], width)

    def column(name: str, cells: list[str]) -> Column:
        return Column(name, name, pa.chunked_array([cells], pa.string()), lines)

    counts = column("count", [cell or "0" for row in matrix.cells for cell in row])
    _check_counts(counts, may_be_cases=bool(table.columns))
    doubts = [matrix.rows_doubt] if matrix.rows_doubt and not rows else []
    rows = rows or matrix.rows
    if rows is None:
        message = Message(
            "This is a ready-made confusion matrix, but it does not say whether its rows are the "
            "actual or the predicted classes. Books and programs differ."
        )
        raise Refusal(message, "rows")
    down = column(rows, [label for label in matrix.row_labels for _ in range(width)])
    across = column(OTHER_AXIS[rows], matrix.column_labels * height)
    note = (
        Note("The matrix's rows were read as the actual classes.")
        if rows == "actual"
        else Note("The matrix's rows were read as the predicted classes.")
    )
    notes = (note, *doubts, *matrix.notes, *_on_percentages(counts, width))
    findings = Findings(Table(table.file, (down, across, counts), True, notes=notes), _AS_ROWS)
    sides = {down: Message("The matrix's rows."), across: Message("The matrix's columns.")}
    findings.add(
        Finding(side, "truth" if side.name == "actual" else "predicted", reason)
        for side, reason in sides.items()
    )
    findings.add([Finding(counts, "frequency", Message("The matrix's cells."))])
    return findings


def _check_counts(column: Column, *, may_be_cases: bool) -> None:
    cells = column.cells.to_pylist()
    try:
        if not np.isnan(column.counts).any() and not any("%" in cell for cell in cells):
            return
    except Refusal:
        pass
    odd = [cell for cell in cells if not cell.isdigit()]
    message = Message(
        "A confusion matrix must hold counts of cases, and {value} is not one. Shares and "
        "percentages do not say how many cases there were.",
        value=next((cell for cell in odd if not is_count(cell)), odd[0]),
    )
    raise _refusal(message, may_be_cases=may_be_cases)


def _refusal(message: Message, *, may_be_cases: bool) -> Refusal:
    if not may_be_cases:
        return Refusal(message)
    instead = Message("If each row is a case instead, choose the actual class.")
    return Refusal(joined(message, instead), "truth")


def _on_percentages(counts: Column, width: int) -> list[WarningNote]:
    table = counts.counts.reshape(-1, width)
    if not ((table.sum(axis=0) == 100).all() or (table.sum(axis=1) == 100).all()):
        return []
    return [
        WarningNote(
            "Each class of the matrix adds up to 100. If these are percentages and not counts, "
            "the accuracy, the precision and the intervals are wrong."
        )
    ]
