"""Decides between a matrix that was found in a file and the table of cases that it may sum up."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.language.typed_numbers import read_number
from roclab.reading.formats.grid import Grid
from roclab.reading.matrix import ReadyMatrix
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.table import Table
from roclab.reading.table.building import table_of
from roclab.reading.table.column import Column

_FEWEST_CASES, _MOST_MODELS = 4, 10
_FULL = 0.8  # The share of its cells that a column of cases has filled.


def table_or_matrix(name: str, grid: Grid, matrix: ReadyMatrix | None) -> Table:
    """Keep both readings of a matrix, so that the user can still take its rows as cases."""
    if matrix is None:
        return table_of(name, grid)
    table = _table(name, grid)
    if _has_cases_below(table, matrix):
        return table
    if narrower := _without_short_columns(grid):
        cases = _table(name, narrower)
        if _has_cases(cases, matrix, may_list_models=False):
            note = Note("The short columns beside the cases hold counts, and were not read.")
            return replace(cases, notes=(*cases.notes, note))
    if _has_cases(table, matrix, may_list_models=matrix.problem is not None):
        return table
    return replace(table, matrix=matrix)


def _table(name: str, grid: Grid) -> Table:
    try:
        return table_of(name, grid)
    except Refusal:
        return Table(name, (), False, grid.sheets, grid.sheet)


def _without_short_columns(grid: Grid) -> Grid | None:
    """Blank the columns that end before the others do, if there are any."""
    filled = np.array([[bool(cell) for cell in row] for row in grid.first_rows(len(grid.lines))])
    filled = filled[filled.any(axis=1)]
    are_short = filled.any(axis=0) & ~filled[-1] & (filled.mean(axis=0) < _FULL)
    if not are_short.any() or grid.titles:
        return None
    blank = pa.chunked_array([pa.repeat("", len(grid.lines))])
    columns = [blank if short else c for c, short in zip(grid.columns, are_short, strict=True)]
    return replace(grid, columns=columns, uneven_lines=frozenset())


def _has_cases_below(table: Table, matrix: ReadyMatrix) -> bool:
    has_truth = any(column.hints.truth_rank >= PLAINLY_NAMED for column in table.columns)
    has_output = any(column.hints.says_output for column in table.columns)
    return has_truth and has_output and table.lines[0] > matrix.lines[-1]


def _has_cases(table: Table, matrix: ReadyMatrix, *, may_list_models: bool) -> bool:
    """It has rows other than the matrix's, with an output and with classes that repeat."""
    full = [c for c in table.columns if np.mean([bool(cell) for cell in c.sample]) >= _FULL]
    if not any(map(_may_be_an_output, full)):
        return False
    # The word "TP" after a case's score or class is no count.
    are_counts = matrix.problem or any(read_number(c) > 1 for row in matrix.cells for c in row)
    cases = len(np.setdiff1d(table.lines, matrix.lines if are_counts else []))
    repeating = [c for c in full if 2 <= len(c.classes) <= len(c.cells) / 2 and not c.is_fractional]
    if any(column.hints.truth_rank >= PLAINLY_NAMED for column in repeating):
        return cases >= _FEWEST_CASES
    has_two_classes = any(len(column.classes) == 2 for column in repeating)
    return has_two_classes and cases >= (_MOST_MODELS if may_list_models else _FEWEST_CASES)


def _may_be_an_output(column: Column) -> bool:
    fractions = [read_number(cell) % 1 > 0 and "%" not in cell for cell in column.sample]
    return column.hints.says_output or sum(fractions) > len(fractions) / 2
