"""Splits pasted text into cells in each way that it could be meant, without its decoration."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from roclab.language.typed_numbers import is_number
from roclab.reading import limits

MOST_LINES = 2 * limits.MOST_CLASSES

# Longer ones are free text, on which the patterns here would be slow.
_LONGEST_LINE, _LONGEST_CELL = 50_000, 200
_MARKS = "\t&|;,"
_SHARE = r"\d+(?:[.,]\d+)? ?%"
_DECORATION = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # LaTeX: what only lays the table out, and then commands around text.
        (
            r"\\(?:begin|end|cline|cmidrule|hhline|label|\w+color)(?:\(\w*\))?(?:\[[^]]*\]|\{[^}]*\})*",
            "",
        ),
        (r"\\multi(?:column|row)\{[^}]*\}\{[^}]*\}|\\rotatebox(?:\[[^]]*\])?\{[^}]*\}", ""),
        (r"\\(?:diagbox|backslashbox)\{([^}]*)\}\{([^}]*)\}", r"\1 / \2"),
        (r"\\\\(?:\[\w*\])?|\\(?:hline|\w+rule|centering|bfseries|text\w\w|emph|mathbf)\b", " "),
        (r"(?<=\d)\\,(?=\d)", ""),
        (r"\\([%_#])", r"\1"),
        (r"[{}$]|\*\*|`|</?b>", ""),
        (r"[│┃║]", "|"),
        # A count with its share beside it, in either order.
        (rf"{_SHARE} *\((?:n *= *)?(\d[\d.,]*)\)", r"\1"),
        (r"(?<=\d) *\( *\d[\d.,]* ?%? *\)", ""),
        (r"(?<=\d) %", "%"),
    )
)
_RULE = re.compile(r"[\W_]*(?:[-=_─━═]{3}|:-|-:)[\W_]*")
_DASHES = frozenset("-–—.·")
_WORD = re.compile(r'"([^"]*)"|([^\s|]+)')
_BRACKETS = re.compile(r"^\w*\(?\[\[|^\s*\[(?=[\s\d])|(?<=[\d. ])\]+\)?,?\s*$")


@dataclass(frozen=True)
class Row:
    """A line's cells. `text` is the whole line if its cells were told apart only by spaces."""

    line: int
    cells: list[str]
    text: str | None = None

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def start(self) -> int:
        """The place of the first amount, or the row's length."""
        return next((at for at, cell in enumerate(self.cells) if is_amount(cell)), len(self.cells))

    @cached_property
    def end(self) -> int:
        """The place of the first word after the amounts, or the row's length."""
        later = range(self.start, len(self.cells))
        words = (at for at in later if self.cells[at] and not is_amount(self.cells[at]))
        return next(words, len(self.cells))

    @property
    def has_amounts(self) -> bool:
        """Has two amounts in a row, or one beside a blank cell that may stand for zero."""
        amounts = self.cells[self.start : self.end]
        follows_a_blank = self.start > 1 and not self.cells[self.start - 1]
        return any(map(is_number, amounts)) and (len(amounts) > 1 or follows_a_blank)


def is_amount(cell: str) -> bool:
    return cell.isdigit() or is_dash(cell) or is_number(cell)


def is_dash(cell: str) -> bool:
    return cell in _DASHES or cell == "--"


def splittings(text: str) -> Iterator[list[Row]]:
    """Give the rows at each mark that the text has, and last at spaces."""
    lines = {
        line: plain
        for line, raw in enumerate(text.split("\n"), 1)
        if (plain := _undecorated(raw[:_LONGEST_LINE])).strip() and not _RULE.fullmatch(plain)
    }
    for mark in _MARKS:
        if sum(mark in plain for plain in lines.values()) >= 2:
            cells = (_split(plain, mark) for plain in lines.values())
            yield _without_blank_columns(zip(lines, cells, strict=True))
    yield [Row(line, _words(plain), plain) for line, plain in lines.items()]


def rows_of_cells(lines: Iterable[int], rows: Iterable[list[str]]) -> list[Row]:
    """Give the rows of a format that has cells of its own."""
    plain = ([_undecorated(cell[:_LONGEST_CELL]).strip() for cell in cells] for cells in rows)
    return _without_blank_columns(zip(lines, plain, strict=True))


def _undecorated(text: str) -> str:
    if re.search(r"[^\w\s.,;-]", text):
        for pattern, replacement in _DECORATION:
            text = pattern.sub(replacement, text)
        text = _BRACKETS.sub("", text)
    return text


def _split(line: str, mark: str) -> list[str]:
    (cells,) = csv.reader([line], delimiter=mark, skipinitialspace=True)
    return [cell.strip()[:_LONGEST_CELL] for cell in cells]


def _words(line: str) -> list[str]:
    """Split at spaces. In "Actual 0  58  9", wider gaps show where the cells end."""
    wide = [cell.strip('"') for cell in re.split(r"\s{2,}", line.replace("|", "  ").strip())]
    words = [(quoted or bare)[:_LONGEST_CELL] for quoted, bare in _WORD.findall(line)]
    are_cells = len(wide) > 2 and all(map(is_amount, wide[1:]))
    return wide if are_cells and not is_amount(words[0]) else words


def _without_blank_columns(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
    filled = [(line, cells) for line, cells in rows if any(cells)]
    used = {place for _, cells in filled if len(cells) > 1 for place, c in enumerate(cells) if c}
    return [
        Row(line, [cell for place, cell in enumerate(cells) if cell or place in used])
        for line, cells in filled
    ]
