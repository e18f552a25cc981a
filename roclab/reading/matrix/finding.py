"""Recognises a ready-made confusion matrix among a file's cells, however it is labelled."""

import math
import re
from dataclasses import dataclass

from roclab.language.typed_numbers import read_number
from roclab.language.words import words
from roclab.predictions import labels
from roclab.reading import limits
from roclab.reading.formats.grid import Grid
from roclab.reading.names import hints
from roclab.reading.vocabulary import SUMMARY_WORDS

OTHER_AXIS: dict[str | None, str] = {"actual": "predicted", "predicted": "actual"}

_MARGIN = 8  # Rows or columns of titles, labels and totals.


@dataclass(frozen=True)
class ReadyMatrix:
    """`lines` are those of its rows. `rows` is what the file says they are, if it says so."""

    row_labels: list[str]
    column_labels: list[str]
    cells: list[list[str]]
    lines: list[int]
    rows: str | None = None


def find_matrix(grid: Grid) -> ReadyMatrix | None:
    height, width = len(grid.lines), len(grid.columns)
    if height > min(limits.MOST_CLASSES, 2 * width) + _MARGIN or grid.titles:
        return None
    filled = [(row, int(at)) for row, at in zip(grid.first_rows(height), grid.lines, strict=True)]
    rows, lines = [row for row, _ in filled if any(row)], [at for row, at in filled if any(row)]
    kept = [place for place, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    rows = [[row[place] for place in kept] for row in rows]
    if len(rows) < 2 or len(kept) < 2:
        return None
    for header in range(min(_MARGIN, len(rows) - 2)):
        for side in (0, 1):
            if found := _labelled(rows, lines, header, side):
                return found
    return _four_counts(rows, lines) or _square(rows, lines)


def _labelled(
    rows: list[list[str]], lines: list[int], header: int, side: int
) -> ReadyMatrix | None:
    """Try one row and one column as the two sets of labels."""
    top = rows[header]
    if side == 0 and top[0] and not top[-1] and all(rows[-1]):  # R leaves the corner out.
        top = ["", *top[:-1]]
    elif _is_count(top[side]):
        return None
    body = [at for at in range(header + 1, len(rows)) if any(rows[at][side + 1 :])]
    down = {at: rows[at][side] for at in body}
    across = {at: top[at] for at in range(side + 1, len(top))}
    down, across = _without_summaries(down, across), _without_summaries(across, down)
    (row_labels, row_axis), (column_labels, column_axis) = map(_without_axis, (down, across))
    first, second = ({labels.key(label) for label in some} for some in (row_labels, column_labels))
    # A class that is never predicted has a row but no column in a cross-tabulation.
    is_matrix = len(first) == len(down) >= 2 and 2 * len(first & second) >= len(first | second)
    cells = [[rows[row][column] for column in across] for row in down]
    if not is_matrix or "" in first | second or len(second) < len(across):
        return None
    if any(read_number(label) % 1 > 0 for label in first | second):
        return None
    if any(cell and math.isnan(read_number(cell)) for row in cells for cell in row):
        return None
    # pandas prints the rows' name on a line of its own, and the columns' name in the corner.
    beside = [row[0] for at, row in enumerate(rows) if at > header and (side or at < body[0])]
    above = rows[header - 1][side + 1 :] if header else []
    axis = (
        row_axis
        or OTHER_AXIS.get(column_axis)
        or _axis(" ".join(beside))
        or OTHER_AXIS.get(_axis(" ".join(above)))
        or _axis(top[side])
    )
    return ReadyMatrix(row_labels, column_labels, cells, [lines[row] for row in down], axis)


def _four_counts(rows: list[list[str]], lines: list[int]) -> ReadyMatrix | None:
    named = dict(zip(map(str.upper, rows[0]), rows[1], strict=True))
    if len(rows) != 2 or named.keys() != {"TP", "FP", "FN", "TN"}:
        return None
    cells = [[named["TP"], named["FN"]], [named["FP"], named["TN"]]]
    return ReadyMatrix(["p", "n"], ["p", "n"], cells, [lines[1]] * 2, "actual")


def _square(rows: list[list[str]], lines: list[int]) -> ReadyMatrix | None:
    """Counts with no labels down the side, such as NumPy prints."""
    bare = [[text for cell in row if (text := cell.strip("[] "))] for row in rows]
    size = len(bare[0])
    body, names = bare[-size:], [str(place) for place in range(size)]
    if size < 2 or len(bare) - size not in (0, 1) or any(len(row) != size for row in bare):
        return None
    if not all(_is_count(cell) for row in body for cell in row):
        return None
    axis = None
    if len(bare) > size:
        names, axis = _without_axis(dict(enumerate(bare[0])))
        numbered = ([str(first + place) for place in range(size)] for first in (0, 1))
        if (any(map(_is_count, names)) and names not in numbered) or any(
            hints(name).says_role and not hints(name).own for name in names
        ):
            return None
    return ReadyMatrix(names, names, body, lines[-size:], OTHER_AXIS.get(axis))


def _is_count(cell: str) -> bool:
    value = read_number(cell)
    return value >= 0 and value.is_integer()


def _without_summaries(side: dict[int, str], other: dict[int, str]) -> dict[int, str]:
    """Leave out totals, supports and rates, which stand last."""
    kept = dict(side)
    for place, label in reversed(side.items()):
        is_a_class = label in list(other.values())[:-1]
        if is_a_class or SUMMARY_WORDS.isdisjoint(words(label)):
            break
        del kept[place]
    return kept


def _axis(text: str) -> str | None:
    """Give the axis that is named first, as in "actual \\ predicted"."""
    if re.fullmatch(r"labels?_predictions?", text):  # Spark's crosstab joins the two names.
        return "actual"
    for word in words(text):
        if kinds := hints(word).kinds & {"truth", "prediction"}:
            return "actual" if "truth" in kinds else "predicted"
    return None


def _without_axis(side: dict[int, str]) -> tuple[list[str], str | None]:
    """Take the axis out of labels such as "Predicted: cat", "pred_dog" and "Positivo real"."""
    cells = list(side.values())
    for pattern in (
        r"(?P<axis>[^\W\d_]+)(?:[\s_:.=]+|(?=\d))(?P<name>.+)",
        r"(?P<name>.+)[\s_(]+(?P<axis>\w+)\)?",
    ):
        parts = [re.fullmatch(pattern, cell) for cell in cells]
        axes = {_axis(part["axis"]) if part else None for part in parts}
        if len(axes) == 1 and None not in axes:
            return [part["name"].rstrip("′' ") for part in parts if part], axes.pop()
    return cells, None
