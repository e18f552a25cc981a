"""Which axis of a matrix is the truth, by what its labels, corner and captions say."""

import re

from roclab.language.words import words
from roclab.reading.matrix.ready import OTHER_AXIS, Axis
from roclab.reading.names import hints

_ALSO: dict[str, Axis] = {"classified": "predicted", "clasificado": "predicted"}
_ROWS, _COLUMNS = {"row", "rows", "fila", "filas"}, {"column", "columns", "columna", "columnas"}
_OF_A_CAPTION = {"as", "como", "standard", "condition", "condicion", "by", "model", "modelo"}
# "Test" is the prediction only against a condition, since "y_test" is the truth.
_TEST = {"test", "prueba", "screening", "result", "resultado"}
_CONDITION = {"disease", "diseased", "condition", "sick", "enfermedad", "enfermo", "enfermos"}


def named_axis(text: str) -> Axis | None:
    """Give the axis that is named first, as in "actual \\ predicted"."""
    if re.fullmatch(r"labels?_predictions?", text):  # Spark's crosstab joins the two names.
        return "actual"
    return next(filter(None, map(_axis_of_word, words(text))), None)


def rows_by_corner(corner: str, *, names_the_columns: bool) -> Axis | None:
    """A corner names the rows first, unless an arrow or a colon points elsewhere."""
    if down := re.search(r"([^\W\d_]+) *\(?↓|↓ *([^\W\d_]+)", corner):
        return named_axis(down[0])
    axis = named_axis(corner)
    names_one = len(set(filter(None, map(_axis_of_word, words(corner))))) == 1
    if names_one and (names_the_columns or corner.endswith((":", "→"))):
        return OTHER_AXIS.get(axis)
    return axis


def rows_by_caption(caption: str) -> Axis | None:
    """Read the line over the columns, if it is nothing but their name: prose may mean anything."""
    found = words(caption)
    if any(hints(word).own and word not in {*_OF_A_CAPTION, *_ALSO} for word in found):
        return None
    axes = list(dict.fromkeys(filter(None, map(_axis_of_word, found))))
    return axes[0] if len(axes) == 2 else OTHER_AXIS.get(axes[0]) if axes else None


def rows_by_statement(text: str) -> Axis | None:
    """Read a sentence such as "rows: actual class" or "the columns are the predictions"."""
    stated: set[Axis] = set()
    for clause in re.split(r"[\n;,()]|\band\b|\by\b", text):
        found = set(words(clause))
        axes = set(filter(None, map(_axis_of_word, found)))
        if len(axes) == 1 and bool(found & _ROWS) != bool(found & _COLUMNS):
            stated.add(axes.pop() if found & _ROWS else OTHER_AXIS[axes.pop()])
    return stated.pop() if len(stated) == 1 else None


def rows_of_diagnosis(down: str, across: str) -> Axis | None:
    """Tell a test from the condition that it looks for."""
    rows, columns = set(words(down)), set(words(across))
    if rows & _TEST and columns & _CONDITION and not rows & _CONDITION:
        return "predicted"
    if columns & _TEST and rows & _CONDITION and not columns & _CONDITION:
        return "actual"
    return None


def _axis_of_word(word: str) -> Axis | None:
    kinds = hints(word).kinds
    return (
        "actual" if "truth" in kinds else "predicted" if "prediction" in kinds else _ALSO.get(word)
    )
