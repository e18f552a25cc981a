"""Reads a block of amounts as a matrix, with the labels that stand beside and above it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roclab.language.typed_numbers import is_number, read_number
from roclab.language.words import words
from roclab.reading.matrix import axes
from roclab.reading.matrix.classes import Sides, class_name
from roclab.reading.matrix.lines import Row, is_dash
from roclab.reading.matrix.ready import OTHER_AXIS, Axis, ReadyMatrix
from roclab.reading.vocabulary import SUMMARY_WORDS

Matcher = Callable[[Sequence[tuple[list[str], list[str]]]], tuple[int, Sides] | None]

_BESIDE_A_SUMMARY = {"row", "column", "class", "general", "grand", "fila", "clase", "of", "de"}
_MOST_WORDS = 12
_REMARK = re.compile(r"\s*<-+.*")  # As in "<-- classified as".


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

    entries: list[Entry]
    margin: str
    corner: str
    across: list[str]
    cells: list[list[str]]

    @property
    def down(self) -> list[str]:
        return [entry.label for entry in self.entries]


def labelled(block: list[Row], around: Surroundings, match: Matcher) -> ReadyMatrix | None:
    readings = list(_readings(block, around))
    found = match([(reading.down, reading.across) for reading in readings])
    if found is None:
        return None
    reading, sides = readings[found[0]], found[1]
    return ReadyMatrix(
        sides.down,
        sides.across,
        reading.cells,
        lines=[entry.line for entry in reading.entries],
        rows=sides.rows or _rows(reading, around),
        positive=sides.positive,
        notes=(sides.doubt,) if sides.doubt else (),
    )


def _readings(block: list[Row], around: Surroundings) -> Iterator[_Reading]:
    for all_entries in _entries(block, around.header):
        entries = _without_summaries(all_entries, around.header)
        if len(entries) < 2 or len({entry.label for entry in entries}) < len(entries):
            continue
        margin = " ".join([*around.between, *(entry.margin for entry in all_entries)])
        for corner, across in _headers(around.header, entries):
            if 2 * len(across) >= len(entries) and (cells := _cells(entries, len(across))):
                yield _Reading(entries, margin, corner, across, cells)


def _rows(reading: _Reading, around: Surroundings) -> Axis | None:
    remark = _REMARK.search(" ".join(around.header.filled))
    down, across = [reading.margin, *reading.down], [around.caption, *reading.across]
    # pandas prints the rows' name on a line of its own, and the columns' name in the corner.
    return (
        axes.named_axis(reading.margin)
        or OTHER_AXIS.get(axes.named_axis(remark[0] if remark else ""))
        or axes.rows_by_caption(around.caption)
        or axes.rows_by_corner(reading.corner, names_the_columns=bool(around.between))
        or axes.rows_by_statement(around.text)
        or axes.rows_of_diagnosis(" ".join(down), " ".join(across))
    )


def _entries(block: list[Row], header: Row) -> Iterator[list[Entry]]:
    """Give the rows labelled by words, then by their first number, then by both."""
    yield [_by_words(row) for row in block]
    numbered = [_by_number(row) for row in block]
    yield numbered
    if header.text is not None:  # "Actual 0 58 9"
        yield [Entry(f"{e.margin} {e.label}".strip(), e.amounts, e.line) for e in numbered]
    # An axis may be named left of the first or the middle class: "Actual yes 37 6", "no 9 58".
    if header.text is not None and any(row.start > 1 for row in block):
        yield [_beside_an_axis(_by_words(row)) for row in block]


def _by_words(row: Row) -> Entry:
    before = [place for place in range(row.start) if row.cells[place]]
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
    if _is_a_summary(margin):
        return Entry(margin, [], row.line)
    amounts = _amounts(row.cells[row.start + 1 : row.end])
    return Entry(row.cells[row.start], amounts, row.line, margin)


def _beside_an_axis(entry: Entry) -> Entry:
    first, _, rest = entry.label.partition(" ")
    return (
        Entry(rest, entry.amounts, entry.line, first) if rest and axes.named_axis(first) else entry
    )


def _amounts(cells: list[str]) -> list[str]:
    """Leave out the shares that stand beside counts."""
    counts = [cell for cell in cells if not cell.endswith("%")]
    return counts if any(counts) else cells


def _is_a_summary(label: str) -> bool:
    found = {*words(label), label.casefold()}
    return not SUMMARY_WORDS.isdisjoint(found) or label in ("%", "Σ")


def _without_summaries(entries: list[Entry], header: Row) -> list[Entry]:
    """Stop at the totals, or at a line of other text. Rows with no label hold shares or sums."""
    kept: list[Entry] = []
    classes = set(map(class_name, header.filled[:-1]))
    for entry in entries:
        is_other = len(kept) >= 2 and entry.label and class_name(entry.label) not in classes
        if is_other and (
            _is_a_summary(entry.label) or entry.is_named_last != kept[0].is_named_last
        ):
            break
        if entry.label:
            kept.append(entry)
    return kept


def _headers(header: Row, entries: list[Entry]) -> list[tuple[str, list[str]]]:
    """Give each way to read the header as a corner and the columns' labels, the likeliest first."""
    names = {class_name(entry.label) for entry in entries}
    width = max(len(entry.amounts) for entry in entries)
    found = []
    for cells in _groupings(header, entries):
        kept = [cell for cell in cells if cell != "%"]
        while kept and class_name(kept[-1]) not in names and _ends_in_a_summary(kept, cells):
            kept.pop()
        widths = {width - (len(cells) - len(kept)), len(entries), len(kept)}
        for count in sorted(widths & {*range(1, min(width, len(kept)) + 1)}, reverse=True):
            corner = kept[: len(kept) - count]
            # A class in the corner would put every count under the wrong label.
            if not any(is_number(cell) or class_name(cell) in names for cell in corner):
                found.append((" ".join(corner), kept[len(corner) :]))
    return sorted(found, key=lambda way: (len(way[1]) != len(entries), bool(way[0])))


def _ends_in_a_summary(kept: list[str], cells: list[str]) -> bool:
    beside = cells[max(0, len(kept) - 2) : len(kept) + 1]
    is_part_of_one = kept[-1].casefold() in _BESIDE_A_SUMMARY and any(map(_is_a_summary, beside))
    return _is_a_summary(kept[-1]) or is_part_of_one


def _groupings(header: Row, entries: list[Entry]) -> Iterator[list[str]]:
    """Where only spaces set the labels apart, a label may be one word or several."""
    if header.text is None:
        yield [cell for cell in header.filled if not _REMARK.match(cell)]
        return
    text = _REMARK.sub("", header.text).replace("|", "  ").replace('"', " ").strip()
    yield re.split(r"\s{2,}", text)
    names = sorted((class_name(entry.label) for entry in entries), key=len, reverse=True)
    known = "|".join(map(re.escape, names))
    found = re.findall(rf"(?:{known})(?!\S)|\S+", text)
    yield found
    totals = len(found)
    while totals and _is_a_summary(found[totals - 1]):
        totals -= 1
    for size in (2, 3):
        starts = range(totals % size, totals, size)
        groups = [" ".join(found[start : start + size]) for start in starts]
        yield [*found[: totals % size], *groups, *found[totals:]]
    yield re.split(r"\s+(?=(?:no|not|non|sin)\b)|(?<!\bno)(?<!\bnot)\s+", text, flags=re.I)


def _cells(entries: list[Entry], width: int) -> list[list[str]] | None:
    """Cut each row to the classes' columns. What follows them must be a total or a rate."""
    rows = []
    for entry in entries:
        amounts = entry.amounts
        if len(amounts) < width and is_dash(entry.margin):
            amounts = [entry.margin, *amounts]
        cells = ["" if is_dash(cell) else cell for cell in amounts[:width]]
        if len(cells) < width or not _may_follow(cells, amounts[width:]):
            return None
        rows.append(cells)
    return rows


def _may_follow(cells: list[str], extra: list[str]) -> bool:
    """A total, a number of mistakes or a percentage, and never a larger count."""
    total = sum(_whole(cell) for cell in cells if cell)
    return all(_whole(cell) <= max(100, total) for cell in extra if cell)


def _whole(cell: str) -> float:
    number = read_number(re.sub(r"(?<=\d)[.,](?=\d{3}\b)", "", cell))
    return 0.0 if math.isnan(number) or cell.startswith("0") else number
