"""Reads the line over a block as a corner and the labels of the columns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from roclab.language.typed_numbers import is_number
from roclab.reading.matrix.axes import named_axis
from roclab.reading.matrix.labels import class_name, is_a_summary, is_a_total, may_be_a_margin
from roclab.reading.matrix.lines import Row

REMARK = re.compile(r"\s*<-+.*")  # As in "<-- classified as".

_BESIDE_A_SUMMARY = {"row", "column", "class", "general", "grand", "fila", "clase", "of", "de"}
_TWO_NUMBERS = re.compile(r"(?<!\S)\d[\d.,]* +\d[\d.,]*(?!\S)")


@dataclass(frozen=True)
class Header:
    """`summaries` counts the titles of totals and rates that follow the labels."""

    corner: str
    across: list[str]
    summaries: int


def headers(row: Row, down: list[str], width: int, sums_up: Callable[[str], bool]) -> list[Header]:
    """Give each way to read it over rows of `width` amounts, the likeliest first."""
    names = set(map(class_name, down))
    found = []
    for cells in _groupings(row, names):
        kept = [cell for cell in cells if cell != "%"]
        while kept and class_name(kept[-1]) not in names and _ends_in(sums_up, kept, cells):
            kept.pop()
        summaries = len(cells) - len(kept)
        counts = {width - summaries, width, len(down), len(kept)}
        # Words that were split wrongly must not make a class of the totals.
        has_totals = row.text is not None and any(map(is_a_total, cells[len(kept) :]))
        most = width - 1 if has_totals else width
        for count in sorted(counts & {*range(1, min(most, len(kept)) + 1)}, reverse=True):
            corner, across = kept[:-count], kept[-count:]
            if _is_a_corner(corner, names) and _are_labels(across, names):
                # What follows the counts proves nothing if a total may have come before them.
                is_shifted = corner and may_be_a_margin(corner[-1])
                found.append(Header(" ".join(corner), across, 0 if is_shifted else summaries))

    def unlikeliness(way: Header) -> tuple[bool, int, bool]:
        if len(way.across) == len(down):
            return False, 0, bool(way.corner)
        lone = [c for c in way.across if class_name(c) not in names and not may_be_a_margin(c)]
        return True, len(lone), bool(way.corner)

    return sorted(found, key=unlikeliness)


def _is_a_corner(cells: list[str], names: set[str]) -> bool:
    """A class in the corner would put every count under the wrong label."""
    return not any(_has_counts(cell) or class_name(cell) in names for cell in cells)


def _are_labels(cells: list[str], names: set[str]) -> bool:
    """An axis's title is no label, nor are numbers that were taken together."""
    known = {name.casefold() for name in names} | {"true", "verdadero"}
    is_a_title = cells[0].isalpha() and named_axis(cells[0]) and cells[0].casefold() not in known
    return not (is_a_title or any(map(_TWO_NUMBERS.search, set(cells) - names)))


def _has_counts(cell: str) -> bool:
    return is_number(cell) or bool(_TWO_NUMBERS.search(cell))


def _ends_in(sums_up: Callable[[str], bool], kept: list[str], cells: list[str]) -> bool:
    beside = cells[max(0, len(kept) - 2) : len(kept) + 1]
    is_part_of_one = kept[-1].casefold() in _BESIDE_A_SUMMARY and any(map(is_a_summary, beside))
    return sums_up(kept[-1]) or is_part_of_one


def _groupings(row: Row, names: set[str]) -> Iterator[list[str]]:
    """Give the titles, and then the same without any that stand beside the matrix."""
    ways = list(_titles(row, names))
    yield from ways
    for cells in ways:
        known = [place for place, cell in enumerate(cells) if class_name(cell) in names]
        beside = cells[known[-1] + 1 :] if len(known) == len(names) else []
        if beside and not _has_counts(beside[0]):
            yield cells[: known[-1] + 1]


def _titles(row: Row, names: set[str]) -> Iterator[list[str]]:
    """Where only spaces set the labels apart, a label may be one word or several."""
    if row.text is None:
        yield [cell for cell in row.filled if not REMARK.match(cell)]
        return
    text = REMARK.sub("", row.text).replace("|", "  ").replace('"', " ").strip()
    yield re.split(r"\s{2,}", text)
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.findall(rf"(?:{known})(?!\S)|\S+", text)
    yield found
    totals = len(found)
    while totals and is_a_summary(found[totals - 1]):
        totals -= 1
    for size in (2, 3):
        starts = range(totals % size, totals, size)
        groups = [" ".join(found[start : start + size]) for start in starts]
        yield [*found[: totals % size], *groups, *found[totals:]]
    yield re.split(r"\s+(?=(?:no|not|non|sin)\b)|(?<!\bno)(?<!\bnot)\s+", text, flags=re.I)
