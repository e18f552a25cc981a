"""Reads a block of amounts as a matrix, with the labels that stand beside and above it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from roclab.language.notes import Note, WarningNote
from roclab.language.typed_numbers import is_count
from roclab.reading.matrix import axes
from roclab.reading.matrix.classes import Sides, on_lone_labels
from roclab.reading.matrix.header import REMARK, Header, headers
from roclab.reading.matrix.labels import (
    axis_and_class,
    class_name,
    is_a_summary,
    is_no_class,
    is_only_a_total,
    may_be_a_margin,
)
from roclab.reading.matrix.lines import Row, is_dash
from roclab.reading.matrix.margins import Labelled, whole, without_margins
from roclab.reading.matrix.ready import OTHER_AXIS, Axis, ReadyMatrix

Matcher = Callable[[Sequence[tuple[list[str], list[str]]]], tuple[int, Sides] | None]

_MOST_WORDS = 12


@dataclass(frozen=True)
class Entry:
    """A row of the block: its class, its amounts, and other words that stand left of them."""

    label: str
    amounts: list[str]
    line: int
    margin: str = ""
    is_named_last: bool = False


@dataclass(frozen=True)
class Surroundings:
    """The row of column labels, the line over it, the lines under it, and all the nearby text."""

    header: Row
    caption: str
    between: list[str]
    text: str


@dataclass(frozen=True)
class _Reading:
    """One way to read a block. `margin` holds the words that stand left of its labels."""

    table: Labelled
    lines: list[int]
    margin: str
    corner: str


def labelled(block: list[Row], around: Surroundings, match: Matcher) -> ReadyMatrix | None:
    """Read a block of rows as a matrix, if its labels match those above it.

    A label such as "Media" may be a class or a mean. The numbers decide if they can, and otherwise
    the name does.
    """
    titles = " ".join(around.header.filled)

    def surely_sums_up(label: str) -> bool:
        is_on_both_sides = label in titles and any(label in " ".join(row.filled) for row in block)
        return is_only_a_total(label) or (is_no_class(label) and not is_on_both_sides)

    for sums_up in (surely_sums_up, is_a_summary):
        readings = list(_readings(block, around, sums_up))
        if found := match([(way.table.down, way.table.across) for way in readings]):
            return _matrix(readings[found[0]], found[1], around)
    return None


def _readings(
    block: list[Row], around: Surroundings, sums_up: Callable[[str], bool]
) -> Iterator[_Reading]:
    for all_entries in _entries(block, around.header):
        entries = _without_summaries(all_entries, around.header, sums_up)
        if len(entries) < 2:
            continue
        lines = {entry.label: entry.line for entry in entries}
        margin = " ".join([*around.between, *(entry.margin for entry in all_entries)])
        width = max(len(entry.amounts) for entry in entries)
        for header in headers(around.header, list(lines), width, sums_up):
            if 2 * len(header.across) >= len(entries) and (cells := _cells(entries, header)):
                table = without_margins(Labelled(list(lines), header.across, cells))
                if _has_swallowed_the_corner(table.across, around.header):
                    continue
                yield _Reading(table, [lines[name] for name in table.down], margin, header.corner)


def _has_swallowed_the_corner(across: list[str], header: Row) -> bool:
    """Over a single column, "actual yes" is a corner and a label."""
    first, _, rest = across[0].partition(" ")
    return len(across) == 1 and bool(header.text and rest and axes.named_axis(first))


def _matrix(reading: _Reading, sides: Sides, around: Surroundings) -> ReadyMatrix:
    rows, rows_doubt = _rows(reading, sides, around)
    doubts = [sides.doubt or on_lone_labels(sides, rows)]
    if reading.table.guessed:
        guess = WarningNote(
            "These were taken as totals of the matrix, and not as classes: {names}.",
            names=reading.table.guessed,
        )
        doubts.append(guess)
    return ReadyMatrix(
        sides.down,
        sides.across,
        reading.table.cells,
        reading.lines,
        rows,
        sides.positive,
        notes=tuple(filter(None, doubts)),
        rows_doubt=rows_doubt,
    )


def _rows(reading: _Reading, sides: Sides, around: Surroundings) -> tuple[Axis | None, Note | None]:
    """Say what the rows are, with any doubt about it.

    Titles on an axis and statements must agree. The corner, which touches both, comes last.
    """
    remark = REMARK.search(" ".join(around.header.filled))
    titled = (
        sides.rows
        or axes.named_axis(reading.margin)
        or OTHER_AXIS.get(axes.named_axis(remark[0] if remark else ""))
        or axes.rows_by_caption(around.caption)
    )
    if stated := axes.rows_by_statements(around.text) | ({titled} if titled else set()):
        return (stated.pop() if len(stated) == 1 else None), None
    down = " ".join([reading.margin, *reading.table.down])
    across = " ".join([around.caption, reading.corner, *reading.table.across])
    if diagnosis := axes.rows_of_diagnosis(down, across):
        return diagnosis, None
    # pandas prints the rows' name on a line of its own, and the columns' name in the corner.
    has_a_name_below = any(_is_a_name(line, reading.table) for line in around.between)
    rows = axes.rows_by_corner(reading.corner, names_the_columns=has_a_name_below)
    if (
        rows == "predicted"
        and around.header.is_printed
        and axes.says_only_predicted(reading.corner)
    ):
        doubt = WarningNote(
            "The matrix's corner, {name}, was taken as the title of its rows. If it is that of "
            "the columns, the rows are the actual classes.",
            name=reading.corner,
        )
        return rows, doubt.settled_by("rows")
    return rows, None


def _is_a_name(line: str, table: Labelled) -> bool:
    """A line with a word for each column holds their units or types."""
    is_short = len(line.split()) < max(2, len(table.across)) or axes.named_axis(line) is not None
    return is_short and line.replace(" ", "_").isidentifier()


def _entries(block: list[Row], header: Row) -> Iterator[list[Entry]]:
    """Give the rows labelled by words, then by their first number, then by both."""
    yield [_by_words(row) for row in block]
    numbered = [_by_number(row) for row in block if not _holds_only_shares(row, block[0])]
    yield numbered
    margins = {entry.margin for entry in numbered if entry.amounts}
    if header.text is not None and len(margins) == 1:  # "Actual 0 58 9"
        yield [Entry(f"{e.margin} {e.label}".strip(), e.amounts, e.line) for e in numbered]
    # An axis may be named left of the first or the middle class: "Actual yes 37 6", "no 9 58".
    if header.text is not None and any(row.start > 1 for row in block):
        yield [_beside_an_axis(_by_words(row)) for row in block]


def _holds_only_shares(row: Row, first: Row) -> bool:
    """R's CrossTable and SAS put rows of shares, with no label, under each row of counts."""
    is_a_share = re.compile(r"\d*[.,]\d\d+%?|.*%").fullmatch
    return first.cells[first.start].isdigit() and all(map(is_a_share, row.filled))


def _by_words(row: Row) -> Entry:
    before = [place for place in range(row.start) if row.cells[place]]
    if not before and is_dash(row.cells[0]) and row.end == len(row.cells):  # The class "-".
        return Entry(row.cells[0], _amounts(row.cells[1:]), row.line)
    if not before:  # Weka names the class after the counts.
        label = " ".join(filter(None, row.cells[row.end :]))
        return Entry(label, _amounts(row.cells[row.start : row.end]), row.line, is_named_last=True)
    amounts = _amounts(row.cells[before[-1] + 1 : row.end])
    *margin, label = (row.cells[place] for place in before)
    if row.text is None:
        return Entry(label, amounts, row.line, " ".join(margin))
    # In "Test - 6 58", the dash is a sign and not a zero.
    label = " ".join([*margin, label][-_MOST_WORDS:])
    if is_dash(amounts[0]) and f"{label} {amounts[0]}" in row.text and len(amounts) > 2:
        return Entry(f"{label} {amounts[0]}", amounts[1:], row.line, margin=amounts[0])
    return Entry(label, amounts, row.line)


def _by_number(row: Row) -> Entry:
    margin = " ".join(filter(None, row.cells[: row.start]))
    if is_a_summary(margin):
        return Entry(margin, [], row.line)
    amounts = _amounts(row.cells[row.start + 1 : row.end])
    return Entry(row.cells[row.start], amounts, row.line, margin)


def _beside_an_axis(entry: Entry) -> Entry:
    margin, label = axis_and_class(entry.label)
    return replace(entry, label=label, margin=margin) if margin else entry


def _amounts(cells: list[str]) -> list[str]:
    """Leave out the shares that stand beside counts."""
    counts = [cell for cell in cells if not cell.endswith("%")]
    return counts if any(counts) else cells


def _without_summaries(
    entries: list[Entry], header: Row, sums_up: Callable[[str], bool]
) -> list[Entry]:
    """Stop at the totals, or at a line of other text. Rows with no label hold shares or sums.

    Gives none if a label repeats, as in a list of cases.
    """
    kept: list[Entry] = []
    seen: set[str] = set()
    classes = set(map(class_name, header.filled[:-1]))
    for entry in (entry for entry in entries if entry.label):
        is_other = len(kept) >= 2 and class_name(entry.label) not in classes
        if is_other and (
            sums_up(entry.label)
            or (not any(entry.amounts[: len(kept)]) and may_be_a_margin(entry.label))
            or entry.is_named_last != kept[0].is_named_last
        ):
            break
        if entry.label in seen:
            return []
        seen.add(entry.label)
        kept.append(entry)
    return kept


def _cells(entries: list[Entry], header: Header) -> list[list[str]] | None:
    """Cut each row to the labelled columns."""
    rows, width = [], len(header.across)
    for entry in entries:
        amounts = entry.amounts
        if len(amounts) < width and is_dash(entry.margin):
            amounts = [entry.margin, *amounts]
        cells = ["" if is_dash(cell) else cell for cell in amounts[:width]]
        if len(cells) < width or not _may_follow(cells, amounts[width:], header.summaries):
            return None
        rows.append(cells)
    return rows


def _may_follow(cells: list[str], extra: list[str], titles: int) -> bool:
    """Say whether the `extra` cells after a row's counts can be totals and rates.

    Each count among them must be the row's sum, or have a title and be no larger than 100 or that
    sum.
    """
    is_a_rate = re.compile(r"\d+[.,]0+").fullmatch  # Such as 100.0, beside counts with no decimals.
    counts = [whole(c) for c in extra if is_count(c) and (is_a_rate(cells[0]) or not is_a_rate(c))]
    total = sum(map(whole, cells)) if counts else 0
    others = [count for count in counts if count != total]
    return len(others) <= titles and all(count <= max(100, total) for count in others)
