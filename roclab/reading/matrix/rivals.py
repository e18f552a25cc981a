"""Keeps one model's counts, or a part of a matrix, from being taken for all that a text holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from roclab.language import Message, Verbatim
from roclab.language.notes import WarningNote
from roclab.language.typed_numbers import is_count, is_number
from roclab.reading.matrix.labels import class_name, may_be_a_margin
from roclab.reading.matrix.lines import Row
from roclab.reading.matrix.ready import ReadyMatrix

_ELLIPSIS = re.compile(r"(?<!\S)\d+,? +\.\.\.,? +\d+(?![^\s,])")


def only_one(found: list[ReadyMatrix]) -> ReadyMatrix:
    """Give the one matrix of counts, which may be repeated as shares; several get a `problem`."""
    counted = [matrix for matrix in found if _is_counted(matrix)]
    if any(other.cells != counted[0].cells for other in counted[1:]):
        lines = {line for matrix in counted if len({*matrix.lines}) > 1 for line in matrix.lines}
        problem = _several(matrix.lines[0] for matrix in counted)
        return replace(counted[0], lines=sorted({*counted[0].lines, *lines}), problem=problem)
    return (counted or found)[0]


def cut_short(rows: list[Row]) -> Iterator[ReadyMatrix]:
    """NumPy and pandas print "..." in place of the middle columns of a wide matrix."""
    lines = [row.line for row in rows if _ELLIPSIS.search(row.text or "")]
    if len(lines) >= 2:
        problem = Message(
            'Line {line}: "..." stands for columns that were not printed. Print the whole '
            "table, as with pd.DataFrame(table).to_csv(), and use that.",
            line=Verbatim(lines[0]),
        )
        yield ReadyMatrix([], [], [], lines, problem=problem)


def side_by_side(header: Row, block: list[Row], *, has_one: bool) -> ReadyMatrix | None:
    """Find a second matrix on the lines of the first, under the same labels or after its own."""
    titles = Counter(map(class_name, header.filled))
    twice = [row for row in block if titles[class_name(row.filled[0])] > 1]
    doubled = [row for row in twice if sum(map(is_number, row.cells)) >= 2 * len(twice)]
    if has_one:
        doubled = [
            row
            for row in block
            if any(a.isdigit() and b.isdigit() for a, b in pairwise(row.cells[row.end :]))
        ]
    if len({row.filled[0] for row in doubled}) < 2:
        return None
    lines = [row.line for row in doubled]
    return ReadyMatrix([], [], [], lines, problem=_several(lines[:1]))


def with_unread(matrix: ReadyMatrix, rest: list[Row], others: list[ReadyMatrix]) -> ReadyMatrix:
    """Warn of other matrices of its size, and of later rows of counts that name its classes."""
    cells = sorted(cell for row in matrix.cells for cell in row)
    lines = {
        other.lines[0]
        for other in others
        if _is_counted(other)
        and len(other.cells) == len(matrix.cells)
        and sorted(cell for row in other.cells for cell in row) != cells
    }
    classes = {*matrix.row_labels, *matrix.column_labels}
    # The columns that a matrix lacks may have been wrapped below it.
    least = len(classes) if len(matrix.column_labels) == len(classes) else 1
    lines |= {r.line for r in rest if r.line > matrix.lines[-1] and _counts(r, classes) >= least}
    if not lines:
        return matrix
    warning = WarningNote(
        "The matrix at line {line} was read, and the counts at these lines were not read: "
        "{lines}. Join them to it if they are part of it, or keep only the matrix that you mean.",
        line=Verbatim(matrix.lines[0]),
        lines=[Verbatim(line) for line in sorted(lines)[:20]],
    )
    return replace(matrix, notes=(*matrix.notes, warning))


def _counts(row: Row, classes: set[str]) -> int:
    """Give how many whole numbers directly follow the name of a class."""
    if may_be_a_margin(row.filled[0]) and row.filled[0] not in classes:
        return 0
    names = (at for at, cell in enumerate(row.filled[:3], 1) if class_name(cell) in classes)
    after = row.filled[next(names, len(row.filled)) :]
    return next((at for at, cell in enumerate(after) if not cell.isdigit()), len(after))


def _is_counted(matrix: ReadyMatrix) -> bool:
    return all(is_count(cell) for row in matrix.cells for cell in row if cell)


def _several(lines: Iterable[int]) -> Message:
    return Message(
        "There are several matrices, at these lines: {lines}. Keep only one.",
        lines=[Verbatim(line) for line in dict.fromkeys(lines)][:20],
    )
