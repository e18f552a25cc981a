"""Tells the totals and rates at a matrix's edges from classes that are named like them."""

import re
from dataclasses import dataclass, replace

import numpy as np

from roclab.language.typed_numbers import is_count, is_number, read_number
from roclab.predictions import Floats, labels
from roclab.reading.matrix.labels import class_name, is_a_total, is_only_a_total, may_be_a_margin


@dataclass(frozen=True)
class Labelled:
    """Cells with their labels. `guessed` are the labels of what was left out in some doubt."""

    down: list[str]
    across: list[str]
    cells: list[list[str]]
    guessed: tuple[str, ...] = ()

    @property
    def turned(self) -> "Labelled":
        cells = [list(column) for column in zip(*self.cells, strict=True)]
        return Labelled(self.across, self.down, cells, self.guessed)

    @property
    def values(self) -> Floats:
        return np.array([[whole(cell) for cell in row] for row in self.cells])

    def without_column(self, place: int, *, is_sure: bool = True) -> "Labelled":
        across, *cells = (row[:place] + row[place + 1 :] for row in (self.across, *self.cells))
        guessed = self.guessed if is_sure else (*self.guessed, self.across[place])
        return replace(self, across=across, cells=cells, guessed=guessed)


def without_margins(table: Labelled) -> Labelled:
    """Peel the columns from outside in, and then the rows."""
    for _ in range(2):
        while smaller := _peeled(table, len(table.across) - 1) or _peeled(table, 0):
            table = smaller
        table = table.turned
    return table


def whole(cell: str) -> float:
    """Read a count, whose thousands may be grouped. A blank is 0."""
    if cell.isdecimal() or not cell:
        return float(cell or 0)
    return read_number(cell if cell.startswith("0") else re.sub(r"[.,](?=\d{3}\b)", "", cell))


def _peeled(table: Labelled, column: int) -> Labelled | None:
    label = table.across[column]
    if is_number(label) or len(table.across) < 2:
        return None
    is_named = may_be_a_margin(label)
    row = _place(label, table.down)
    is_a_total_here = is_a_total(label) if row is None else is_only_a_total(label)
    if is_a_total_here or (is_named and _holds_rates(table, column)):
        return table.without_column(column)
    if row is not None:
        return _without_both(table, row, column) if len(table.down) > 2 else None
    fewest = max(2, len(table.down))
    if is_named:  # One column is enough if it is a class of the rows.
        fewest = 1 if any(name in table.down for name in table.across) else 2
    if len(table.across) > fewest and _is_derived(table, column):
        return table.without_column(column, is_sure=is_named)
    return None


def _without_both(table: Labelled, row: int, column: int) -> Labelled | None:
    """Drop a row and a column of one name if they look like sums; otherwise they are a class."""
    values = table.values
    inner = np.delete(np.delete(values, row, axis=0), column, axis=1)
    edges = np.concatenate([np.delete(values[row], column), np.delete(values[:, column], row)])
    are_sums = np.array_equal(edges, [*inner.sum(axis=0), *inner.sum(axis=1)])
    are_largest = (edges >= [*inner.max(axis=0), *inner.max(axis=1)]).all()
    is_named = may_be_a_margin(table.down[row])
    if is_named and _are_mistakes(inner, np.append(edges, values[row, column])):
        return table.without_column(column).turned.without_column(row).turned
    if not (are_largest if is_named else are_sums and values[row, column] == inner.sum() > 0):
        return None
    narrower = table.without_column(column, is_sure=is_named and are_sums)
    return narrower.turned.without_column(row).turned


def _are_mistakes(inner: Floats, edges: Floats) -> bool:
    """The edges count what lies off the diagonal: in each column, in each row, and in all."""
    wrong = inner * (1 - np.eye(*inner.shape))
    return np.array_equal(edges, [*wrong.sum(axis=0), *wrong.sum(axis=1), wrong.sum()])


def _holds_rates(table: Labelled, column: int) -> bool:
    """It has fractions, or decimals where the opposite column has none."""
    margin, opposite = (
        [row[at] for row in table.cells if row[at]] for at in (column, -1 if column == 0 else 0)
    )
    has_decimals = [
        any(re.search(r"[.,](?!\d{3}\b)", c) for c in some) for some in (margin, opposite)
    ]
    return not all(map(is_count, margin)) or has_decimals == [True, False]


def _is_derived(table: Labelled, column: int) -> bool:
    """It holds each class's cases or, if its name allows, its hits or its mistakes."""
    rest = table.without_column(column)
    rows, columns = _classes(rest.down, rest.across), _classes(rest.across, rest.down)
    margin, inner = table.values[rows, column], rest.values[np.ix_(rows, columns)]
    derived = [inner.sum(axis=1)]
    if may_be_a_margin(table.across[column]):
        names = [rest.across[at] for at in columns]
        places = [_place(rest.down[at], names) for at in rows]
        is_hit = np.equal.outer(np.array(places), np.arange(len(names)))
        hits = (inner * is_hit).sum(axis=1)
        derived += [hits, derived[0] - hits, is_hit @ inner.sum(axis=0)]
    return any(np.array_equal(margin, values) for values in derived)


def _classes(side: list[str], other: list[str]) -> list[int]:
    """Give the places that are no margins, as far as the labels show."""
    return [
        at
        for at, label in enumerate(side)
        if not is_only_a_total(label)
        and (not may_be_a_margin(label) or _place(label, other) is not None)
    ]


def _place(label: str, side: list[str]) -> int | None:
    """Find a class on the other side. "ALL" may stand there beside "All"."""
    if label in side:
        return side.index(label)
    key = labels.key(class_name(label))
    return next((at for at, name in enumerate(side) if labels.key(class_name(name)) == key), None)
