"""Recognises a ready-made confusion matrix, and rewrites it as (actual, predicted, count) rows."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from roclab.language import Message
from roclab.reading import labels, limits
from roclab.reading.choices import Choices
from roclab.reading.column import Column
from roclab.reading.names import hints, words
from roclab.reading.table import Table
from roclab.reading.vocabulary import TOTAL_WORDS
from roclab.refusal import Refusal

AS_ROWS = Choices(truth="actual", score=(), predicted=("predicted",), frequency="count")


@dataclass(frozen=True)
class ReadyMatrix:
    """`rows` is what the file says that its rows are, if it says so."""

    row_labels: list[str]
    column_labels: list[str]
    columns: list[Column]
    first_row: int = 0
    rows: str | None = None


def find_matrix(table: Table) -> ReadyMatrix | None:
    height, columns = len(table.lines), list(table.columns)
    if height > limits.MOST_CLASSES + 2 or not 2 <= len(columns) <= limits.MOST_CLASSES + 2:
        return None
    if not all(column.is_numeric for column in columns[1:]):
        return None
    if table.has_header and (labelled := _with_row_labels(columns[0], columns[1:])):
        return labelled
    if any(not column.is_numeric or column.is_fractional for column in columns):
        return None
    size = len(columns)
    if table.has_header:
        titles, axis = _without_axis([column.title for column in columns])
        is_plain = not any(hints(title).says_role and not hints(title).own for title in titles)
        if height == size and is_plain:
            return ReadyMatrix(titles, titles, columns, rows=_OTHER.get(axis))
        return None
    first = [column.sample[0] for column in columns]
    if height == size + 1 and first in (_numbered(size, 0), _numbered(size, 1)):
        return ReadyMatrix(first, first, columns, first_row=1)
    if height == size:
        return ReadyMatrix(_numbered(size, 0), _numbered(size, 0), columns)
    return None


def as_rows(table: Table, matrix: ReadyMatrix, rows: str | None) -> Table:
    rows = rows or matrix.rows
    if rows is None:
        message = Message(
            "This is a ready-made confusion matrix, but it does not say whether its rows are the "
            "actual or the predicted classes. Books and programs differ."
        )
        raise Refusal(message, "rows")
    height, width = len(matrix.row_labels), len(matrix.column_labels)
    kept = slice(matrix.first_row, matrix.first_row + height)
    try:
        counts = np.concatenate([np.nan_to_num(c.counts[kept]) for c in matrix.columns])
    except Refusal as refusal:
        message = Message("A confusion matrix must hold counts. {text}", text=refusal.message)
        raise Refusal(message) from None
    lines = np.tile(table.lines[kept], width)
    cells = {
        rows: matrix.row_labels * width,
        _OTHER[rows]: [label for label in matrix.column_labels for _ in range(height)],
        "count": counts.astype(np.int64).astype(str).tolist(),
    }
    columns = [Column(name, name, pa.chunked_array([cells[name]]), lines) for name in sorted(cells)]
    note = (
        Message("The matrix's rows were read as the actual classes.")
        if rows == "actual"
        else Message("The matrix's rows were read as the predicted classes.")
    )
    return replace(table, columns=tuple(columns), has_header=True, notes=(*table.notes, note))


_OTHER: dict[str | None, str] = {"actual": "predicted", "predicted": "actual"}


def _numbered(size: int, first: int) -> list[str]:
    return [str(number) for number in range(first, first + size)]


def _with_row_labels(first: Column, columns: list[Column]) -> ReadyMatrix | None:
    down, across = first.cells.to_pylist(), [column.title for column in columns]
    if down[-1].casefold() in TOTAL_WORDS and down[-1] not in across[:-1]:
        down = down[:-1]
    if across[-1].casefold() in TOTAL_WORDS:
        across, columns = across[:-1], columns[:-1]
    (down, row_axis), (across, column_axis) = _without_axis(down), _without_axis(across)
    rows, titles = ({labels.key(label) for label in side} for side in (down, across))
    # A class that is never predicted has a row but no column in a cross-tabulation.
    if len(rows) < max(2, len(down)) or 2 * len(rows & titles) < len(rows | titles):
        return None
    # A few cases with a probability for each class can also have one row for each class.
    if first.hints.truth_rank >= 3 and any(column.is_fractional for column in columns):
        return None
    axis = row_axis or _OTHER.get(column_axis) or _axis(re.split(r"[\\/]", first.title)[0])
    return ReadyMatrix(down, across, columns, rows=axis)


def _axis(text: str) -> str | None:
    """Give the axis that the first telling word names, as in "actual \\ predicted"."""
    for word in words(text):
        if kinds := hints(word).kinds & {"truth", "prediction"}:
            return "actual" if "truth" in kinds else "predicted"
    return None


def _without_axis(cells: list[str]) -> tuple[list[str], str | None]:
    """Take the axis out of labels such as "Predicted: cat" and "pred_dog"."""
    parts = [re.fullmatch(r"([^\W\d_]+)[\s_:.=]+(.+)", cell) for cell in cells]
    axes = {_axis(part[1]) if part else None for part in parts}
    if len(axes) == 1 and None not in axes:
        return [part[2] for part in parts if part], axes.pop()
    return cells, None
