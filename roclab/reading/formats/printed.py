"""Tables that were printed to be looked at. Each is prepared only once it is recognised.

Preparing removes what lies between the cells. It keeps every line, and never changes a cell.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from roclab.language.typed_numbers import is_number

_QUOTED = r'"(?:[^"]|"")*+"'
_RULE = r"^(?:[|+:,;\t -]*---[|+:,;\t -]*|```+\w* *)$"


@dataclass(frozen=True)
class PrintedLayout:
    """`sign` finds it in the start of a text."""

    sign: re.Pattern[str]
    prepare: Callable[[str], str]


def _without_rules(text: str) -> str:
    return re.sub(rf"(?m)((?<![^\s,;|]){_QUOTED})|{_RULE}", r"\1", text)


def _without_error_marks(text: str) -> str:
    return re.sub(r" (error|\+) ", " ", text)


_LAYOUTS = (
    # Markdown, a code fence, Spark's show() and SQL shells draw a line before any cell of data.
    PrintedLayout(re.compile(rf'(?m)\A[^"]*?{_RULE}'), _without_rules),
    # Weka has a column that is blank wherever the prediction is right.
    PrintedLayout(re.compile(r"(?m)^ *inst# +actual +predicted +error "), _without_error_marks),
)


def prepared(text: str, start: str) -> str:
    for layout in _LAYOUTS:
        if layout.sign.search(start):
            text = layout.prepare(text)
    return text


def has_only_decimal_commas(lines: list[str]) -> bool:
    """Recognise cells set apart by spaces, whose commas are all in numbers: "yes 0,88"."""
    rows = [re.findall(r'[^\s"]+', line) for line in lines[len(lines) // 2 :]]
    are_spaced = all(len(row) > 1 for row in rows)
    in_numbers = all(is_number(cell) for row in rows for cell in row if "," in cell)
    has_titles_with_commas = any(re.search(r",[^\d\s]|^,", line) for line in lines)
    return are_spaced and in_numbers and not has_titles_with_commas


def is_a_list_of_words(lines: list[str]) -> bool:
    """Recognise one column of classes, of which some have spaces in them: "not spam"."""
    rows = [line.split() for line in lines if not line.startswith("#")]
    widths = [len(row) for row in rows[1:]]
    is_uneven = len(set(widths[len(widths) // 4 :])) > 1
    return is_uneven and not any(is_number(cell) for row in rows for cell in row)


def single_spaced(text: str) -> str:
    """Leave one space between aligned cells, and none around the row or its comment mark."""
    pattern = rf"(?m)((?<!\S){_QUOTED})|^(?:# |[ \t])+|[ \t]+$|([ \t]{{2,}}|\t)"
    return re.sub(pattern, lambda found: found[1] or (" " if found[2] else ""), text)


def without_padding(text: str, delimiter: str) -> str:
    """Take out the spaces before a quoted cell, which would make its quotes ordinary text."""
    return re.sub(rf"(?<![^\n{re.escape(delimiter)}]) *({_QUOTED})", r"\1", text)
