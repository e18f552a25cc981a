"""Looks for blocks of counts among rows, and takes the one that is a confusion matrix."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from roclab.language.notes import Note
from roclab.language.typed_numbers import is_count, is_number, read_number
from roclab.predictions.labels import conventional_pair
from roclab.reading.matrix import axes
from roclab.reading.matrix.block import Matcher, Surroundings, labelled
from roclab.reading.matrix.classes import matched, matched_by_order
from roclab.reading.matrix.lines import Row
from roclab.reading.matrix.named_counts import named_counts
from roclab.reading.matrix.pairs import counted_pairs
from roclab.reading.matrix.ready import OTHER_AXIS, ReadyMatrix
from roclab.reading.matrix.rivals import cut_short, only_one, side_by_side, with_unread
from roclab.reading.names import PLAINLY_NAMED, hints

_NEAR = 3  # Lines between a block and what speaks of it.
_TITLE = re.compile(r"[:=]$|matri|\d[×x]\d|\w\(|(?<!\S)[^\w\s+−-]+(?!\S)", re.IGNORECASE)


def find_matrix(splittings: Iterable[list[Row]]) -> ReadyMatrix | None:
    """Try each kind of matrix, the surest first, on each way to split the text."""
    tried = list(splittings)
    kinds = (
        cut_short,
        counted_pairs,
        _with_labels,
        named_counts,
        _without_labels,
        _with_one_column,
        _with_unlike_labels,
        _with_row_labels,
    )
    for kind in kinds:
        for rows in tried:
            if found := list(kind(rows)):
                matrix = only_one(found)
                return matrix if matrix.problem else _checked(matrix, found, rows, tried)
    return None


def _checked(
    matrix: ReadyMatrix, found: list[ReadyMatrix], rows: list[Row], tried: list[list[Row]]
) -> ReadyMatrix:
    """Look in the rest of the text for counts that are written in another way."""
    read = {line for some in found for line in some.lines}
    unread, *rests = ([row for row in some if row.line not in read] for some in (rows, *tried))
    kinds = (_with_labels, named_counts, _without_labels)
    return with_unread(matrix, unread, [m for rest in rests for kind in kinds for m in kind(rest)])


def _blocks(
    rows: list[Row], belongs: Callable[[Row], bool] = lambda row: row.has_amounts
) -> Iterator[tuple[int, int]]:
    """Give the start and the end of each run of rows with amounts."""
    for is_a_block, run in groupby(range(len(rows)), lambda place: belongs(rows[place])):
        places = list(run)
        if is_a_block and len(places) >= 2:
            yield places[0], places[-1] + 1


def _with_labels(rows: list[Row], match: Matcher = matched) -> Iterator[ReadyMatrix]:
    for start, end in _blocks(rows):
        if found := _under_a_header(rows, start, end, match):
            yield found


def _under_a_header(rows: list[Row], start: int, end: int, match: Matcher) -> ReadyMatrix | None:
    # Classes that are numbers make the header look like the block's first row.
    headers = [] if _heads_cases(rows, start) else [start]
    partial = None
    for header in (*headers, *range(start - 1, max(-1, start - 1 - _NEAR), -1)):
        first = max(start, header + 1)
        found = labelled(rows[first:end], _around(rows, header, first, end), match)
        if found := side_by_side(rows[header], rows[first:end], has_one=bool(found)) or found:
            if _holds_scores(rows[header], found) or _pairs_a_truth_and_an_output(found):
                return partial
            # A row of small counts may share some numbers with the labels, but the header has all.
            if {*found.row_labels} == {*found.column_labels}:
                return found
            partial = partial or found
    return partial


def _with_one_column(rows: list[Row]) -> Iterator[ReadyMatrix]:
    """The cross-tabulation of a model that gives two classes the same answer."""
    for start, end in _blocks(rows, lambda row: len(row.filled) == 2 and row.filled[1].isdigit()):
        is_whole = end - start == 2 and not _goes_on(rows[start:], 0, 2)
        if is_whole and (found := _under_a_header(rows, start, end, matched)):
            yield found


def _with_unlike_labels(rows: list[Row]) -> Iterator[ReadyMatrix]:
    """Only a small table that stands nearly alone: any table has words down and across."""
    if len(rows) > 3 * _NEAR:
        return
    for found in _with_labels(rows, matched_by_order):
        is_of_cases = any(hints(name).says_role for name in found.column_labels)
        are_counts = all(is_count(cell) for row in found.cells for cell in row)
        if are_counts and not is_of_cases and _has_word_labels(rows, found):
            yield found


def _with_row_labels(rows: list[Row]) -> Iterator[ReadyMatrix]:
    """A square of counts with a class before each row, and nothing else but a title."""
    block = rows[1:] if rows and _TITLE.search(" ".join(rows[0].filled)) else rows
    are_square = all(row.start and len(row.cells) - row.start == len(block) for row in block)
    if len(block) < 2 or not are_square:
        return
    names = [" ".join(filter(None, row.cells[: row.start])) for row in block]
    cells = [row.cells[row.start :] for row in block]
    are_counts = all(is_count(cell) for row in cells for cell in row)
    if are_counts and not _are_titles_of_cases(names) and (found := matched([(names, names)])):
        classes, lines = found[1].down, [row.line for row in block]
        note = Note("The matrix's columns have no labels, and were given those of its rows.")
        yield ReadyMatrix(classes, classes, cells, lines, found[1].rows, notes=(note,))


def _without_labels(rows: list[Row]) -> Iterator[ReadyMatrix]:
    """A square of counts, as NumPy and MATLAB print it, perhaps under the names of its classes."""
    for start, end in _blocks(rows):
        block = [row.filled for row in rows[start:end]]
        size = len(block[0])
        is_square = len(block) - size in (0, 1) and all(len(row) == size for row in block)
        if size < 2 or not is_square or _heads_cases(rows, start) or _goes_on(rows, start, end):
            continue
        cells, header = block[-size:], end - size - 1
        names = _names_over(rows[header] if header >= 0 else None, cells, is_needed=header == start)
        if names and all(is_count(cell) for row in cells for cell in row):
            lines = [row.line for row in rows[end - size : end]]
            stated = axes.rows_by_statements(_around(rows, max(0, header), start, end).text)
            stated |= {names.rows} if names.rows else set()
            axis = stated.pop() if len(stated) == 1 else None
            yield _without_totals(replace(names, cells=cells, lines=lines, rows=axis))


def _goes_on(rows: list[Row], start: int, end: int) -> bool:
    """The block is a stretch of a longer list, in which the row before or after lacks a value."""
    width = len(rows[start].filled)
    beside = [*rows[max(0, start - 1) : start], *rows[end : end + 1]]
    return any(row.filled[0].isdigit() and len(row.filled) <= width for row in beside)


def _names_over(row: Row | None, cells: list[list[str]], *, is_needed: bool) -> ReadyMatrix | None:
    """Take the classes from the row above, or number them. A row of the block must name them."""
    numbered = [str(place) for place in range(len(cells))]
    names = row.filled if row else []
    if is_needed:
        values = sorted(map(read_number, names))
        is_a_run = values in ([*range(len(names))], [*range(1, len(names) + 1)], [-1, 1])
        is_far_below = max(values) < min(read_number(cells[at][at]) for at in range(len(cells)))
        if not (is_a_run or is_far_below):
            return None
    elif row is None or len(names) != len(cells) or _TITLE.search(" ".join(names)):
        return ReadyMatrix(numbered, numbered, [], [])
    found = matched([(names, names)])
    has_a_role = any(hints(name).says_role and not hints(name).other_words for name in names)
    if found is None or (has_a_role and not conventional_pair(names)):
        return None
    sides = found[1]
    return ReadyMatrix(sides.across, sides.across, [], [], OTHER_AXIS.get(sides.rows))


def _without_totals(matrix: ReadyMatrix) -> ReadyMatrix:
    """Leave out a last row and column that hold the sums of the others."""
    table = np.array([[read_number(cell) for cell in row] for row in matrix.cells])
    has_sums = all((side[:-1].sum(axis=0) == side[-1]).all() for side in (table, table.T))
    if len(table) < 3 or not has_sums:
        return matrix
    names = matrix.row_labels[:-1]
    return replace(
        matrix,
        row_labels=names,
        column_labels=names,
        cells=[row[:-1] for row in matrix.cells[:-1]],
        lines=matrix.lines[:-1],
        notes=(Note("The last row and column were taken as totals."),),
    )


def _around(rows: list[Row], header: int, first: int, end: int) -> Surroundings:
    texts = [row.text or " ".join(row.filled) for row in rows[max(0, header - _NEAR) : header]]
    after = [row.text or " ".join(row.filled) for row in rows[end : end + _NEAR]]
    between = [" ".join(row.filled) for row in rows[header + 1 : first]]
    titles = rows[header].text or ", ".join(rows[header].filled)
    text = "\n".join([*texts, titles, *between, *after])
    return Surroundings(rows[header], texts[-1] if texts else "", between, text)


def _heads_cases(rows: list[Row], start: int) -> bool:
    """The row over a block has a title for each of its cells, and they are a table's of cases."""
    if not start or abs(len(rows[start - 1].cells) - len(rows[start].cells)) > 1:
        return False
    return _are_titles_of_cases(rows[start - 1].filled) and rows[start].start == 0


def _are_titles_of_cases(names: list[str]) -> bool:
    titles = [hints(name) for name in names]
    has_truth = any(title.truth_rank >= PLAINLY_NAMED for title in titles)
    return has_truth and any(title.says_output for title in titles)


def _pairs_a_truth_and_an_output(found: ReadyMatrix) -> bool:
    """Recognise cases under "y_pred" and "y_true", where "true" passed for a positive class."""
    return found.positive is not None and _are_titles_of_cases(found.column_labels)


def _holds_scores(header: Row, found: ReadyMatrix) -> bool:
    """A table of as many cases as classes has a probability for each, named for it."""
    are_counts = all(is_count(cell) for row in found.cells for cell in row if cell)
    return not are_counts and any(
        hints(cell).says_score and len(cell) > 1 for cell in header.filled
    )


def _has_word_labels(rows: list[Row], found: ReadyMatrix) -> bool:
    labels = (row.filled[0] for row in rows if row.line in found.lines)
    return not any(map(is_number, [*labels, *found.column_labels]))
