"""Tables that were printed to be looked at. Each is prepared only once it is recognised.

Preparing removes what lies between the cells. It keeps every line, and never changes a cell.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from roclab.language.typed_numbers import is_number
from roclab.predictions.labels import conventional_pair
from roclab.reading.names import hints

_QUOTED = r'"(?:[^"]|"")*+"'
_WORD = r"\d+|[^\W\d][\w'’-]*"
_RULE = r"^(?:[|+:,;\t -]*---[|+:,;\t -]*|```+\w* *)$"


@dataclass(frozen=True)
class PrintedLayout:
    """`sign` finds it in the start of a text."""

    sign: re.Pattern[str]
    prepare: Callable[[str], str]


def _without_rules(text: str) -> str:
    return re.sub(rf"(?m)((?<![^\s,;|]){_QUOTED})|{_RULE}", r"\1", text)


def _without_error_marks(text: str) -> str:
    """Drop Weka's column of errors, and set the shares of its distribution apart by spaces."""
    return re.sub(r" (error|\+) |(?<=\d),(?=\*\d|[01]\b)", " ", text)


_LAYOUTS = (
    # Markdown, a code fence, Spark's show() and SQL shells draw a line before any cell of data.
    PrintedLayout(re.compile(rf'(?m)\A[^"]*?{_RULE}'), _without_rules),
    # Weka has a column that is blank wherever the prediction is right.
    PrintedLayout(re.compile(r"(?m)^ *inst# +actual +predicted +error "), _without_error_marks),
)


def layouts_of(start: str) -> list[PrintedLayout]:
    return [layout for layout in _LAYOUTS if layout.sign.search(start)]


def has_only_decimal_commas(lines: list[str]) -> bool:
    """Recognise cells set apart by spaces, whose commas are all in numbers: "yes 0,88".

    The comma of "1, 0.88" ends a cell, although "1," alone is a number.
    """
    rows = [re.findall(r'[^\s"]+', line) for line in lines[len(lines) // 2 :]]
    are_spaced = all(len(row) > 1 for row in rows)
    with_commas = [cell for row in rows for cell in row if "," in cell]
    in_numbers = all(is_number(cell) and not cell.endswith(",") for cell in with_commas)
    has_titles_with_commas = any(re.search(r",[^\d\s]|^,", line) for line in lines)
    return are_spaced and in_numbers and not has_titles_with_commas


def is_a_list_of_words(lines: list[str]) -> bool:
    """Recognise one column of classes, which may have spaces in them: "not spam", "red fox"."""
    rows = [line.split() for line in lines if not line.startswith("#")]
    body = rows[1:][(len(rows) - 1) // 4 :]  # Titles may stand above.
    has_numbers = any(is_number(cell) for row in body for cell in row)
    widths = {len(row) for row in body}
    if len(widths) != 1 or widths == {1}:
        return bool(body) and not has_numbers
    return _are_names_of_several_words(rows[0], body)


def _are_names_of_several_words(first: list[str], body: list[list[str]]) -> bool:
    """Tell names such as "golden retriever" from columns, where all rows have as many words."""
    columns = [set(cells) for cells in zip(*body, strict=True)]
    are_words = all(re.fullmatch(_WORD, cell) for cells in columns for cell in cells)
    title = hints(" ".join(first))
    has_two_titles = len(first) > 1 and title.says_output and "truth" in title.kinds
    has_ids = len(columns[0]) == len(body)
    if not are_words or has_two_titles or has_ids:
        return False
    numbered = [all(map(str.isdigit, cells)) for cells in columns]
    if any(numbered):  # "class 1", "class 2".
        is_alone = len(first) == 1 or first[0] == body[0][0]
        return numbered == [False, True] and len(columns[0]) == 1 and is_alone
    return not _are_columns_of_classes(columns)


def _are_columns_of_classes(columns: list[set[str]]) -> bool:
    """Say whether words are an actual and a predicted column, and not the halves of names."""
    folded = [{cell.casefold() for cell in cells} for cells in columns]
    share_words = any(2 * len(a & b) >= min(len(a), len(b)) for a, b in combinations(folded, 2))
    return share_words or any(len(cells) == 2 and conventional_pair(cells) for cells in columns)


def single_spaced(text: str) -> str:
    """Leave one space between aligned cells, and none around the row or its comment mark."""
    pattern = rf"(?m)((?<!\S){_QUOTED})|^(?:# |[ \t])+|[ \t]+$|([ \t]{{2,}}|\t)"
    return re.sub(pattern, lambda found: found[1] or (" " if found[2] else ""), text)


def without_padding(text: str, delimiter: str) -> str:
    """Take out the spaces before a quoted cell, which would make its quotes ordinary text."""
    return re.sub(rf"(?<![^\n{re.escape(delimiter)}]) *({_QUOTED})", r"\1", text)
