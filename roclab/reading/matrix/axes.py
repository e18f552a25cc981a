"""Which axis of a matrix is the truth, by what its labels, corner and captions say."""

import re

from roclab.language.words import words
from roclab.reading.matrix.ready import OTHER_AXIS, Axis
from roclab.reading.names import hints

_ALSO: dict[str, Axis] = {"classified": "predicted", "clasificado": "predicted"}
_SIDE = re.compile(
    r"(?P<rows>[↓⬇]|\b(?:rows?|filas?|vertical)\b)"
    r"|[→➡]|\b(?:columns?|cols?|columnas?|horizontal|across(?=:))\b",
    re.IGNORECASE,
)
# Rows and columns are also spoken of as a size, a total, or the labels of a pivot table.
_NO_STATEMENT = re.compile(
    r"\d (?:rows|filas|column\w+)|(?:row|column) (?:total|sum|normali)\w*"
    r"|total (?:de )?(?:fila|columna)|(?:count|cuenta) (?:of|de) \w+",
    re.IGNORECASE,
)
_STANDARD = {"standard", "estandar", "patron"}
_OF_A_CAPTION = {"as", "como", "standard", "condition", "condicion", "by", "model", "modelo"}
# "Test" is the prediction only against a condition, since "y_test" is the truth.
_TEST = {"test", "prueba", "screening", "result", "resultado"}
_CONDITION = _STANDARD | {
    "disease", "diseased", "condition", "sick", "enfermedad", "enfermo", "enfermos", "malignant",
    "maligno", "controls", "controles",
}  # fmt: skip


def named_axis(text: str) -> Axis | None:
    """Give the axis that is named first, as in "actual \\ predicted"."""
    if re.fullmatch(r"labels?_predictions?", text):  # Spark's crosstab joins the two names.
        return "actual"
    return next(filter(None, map(_axis_of_word, words(text))), None)


def is_an_axis_title(text: str) -> bool:
    """It names an axis and nothing else, as "True class" does."""
    others = (word for word in words(text) if word not in {*_OF_A_CAPTION, *_ALSO})
    return not any(hints(word).other_words for word in others) and named_axis(text) is not None


def rows_by_corner(corner: str, *, names_the_columns: bool) -> Axis | None:
    """A corner names the rows first, unless a colon points elsewhere."""
    axis = named_axis(corner)
    if len(_axes(corner)) != 1:
        return axis
    if names_the_columns or corner.endswith(":"):
        return OTHER_AXIS.get(axis)
    # A "Reference standard" heads the columns as often as the rows.
    return axis if _STANDARD.isdisjoint(words(corner)) else None


def says_only_predicted(corner: str) -> bool:
    return _axes(corner) == ["predicted"]


def rows_by_caption(caption: str) -> Axis | None:
    """Read the line over the columns, if it is nothing but their name: prose may mean anything."""
    if not is_an_axis_title(caption) or _SIDE.search(caption):
        return None
    axes = _axes(caption)
    return axes[0] if len(axes) == 2 else OTHER_AXIS[axes[0]]


def rows_by_statements(text: str) -> set[Axis]:
    """Give all that is said of the rows, as by "columns: predicted" or "Actual ↓"."""
    stated: set[Axis] = set()
    for line in _NO_STATEMENT.sub("", text).split("\n"):
        clauses = re.split(r"[;,/\\.]|\b(?:and|y|vs|versus)\b", line)
        stated |= {axis for clause in clauses for axis in _stated(clause)} or _stated(line)
    return stated


def rows_of_diagnosis(down: str, across: str) -> Axis | None:
    """Tell a test from the condition that it looks for."""
    rows, columns = set(words(down)), set(words(across))
    if _tests(rows, columns):
        return "predicted"
    return "actual" if _tests(columns, rows) else None


def _tests(side: set[str], other: set[str]) -> bool:
    is_a_condition = other & _CONDITION or ("outcome" in other and not other & _TEST)
    return bool(side & _TEST and is_a_condition and not side & _CONDITION)


def _stated(text: str) -> set[Axis]:
    """Pair the sides with the axes in the order in which they are named."""
    are_rows = list(dict.fromkeys(bool(side["rows"]) for side in _SIDE.finditer(text)))
    if not are_rows or len(are_rows) != len(axes := _axes(text)):
        return set()
    return {axes[0] if are_rows[0] else OTHER_AXIS[axes[0]]}


def _axes(text: str) -> list[Axis]:
    return list(dict.fromkeys(filter(None, map(_axis_of_word, words(text)))))


def _axis_of_word(word: str) -> Axis | None:
    kinds = hints(word).kinds
    if "truth" in kinds:
        return "actual"
    return "predicted" if "prediction" in kinds else _ALSO.get(word)
