"""Four counts that are named TP, FP, FN and TN, in a row, a column or a sentence."""

import re

from roclab.language.typed_numbers import is_number
from roclab.reading.matrix.lines import Row
from roclab.reading.matrix.ready import ReadyMatrix

_TRUE, _FALSE = r"(?:true|verdader[oa]s?)[ _-]?", r"(?:false|fals[oa]s?)[ _-]?"
_POSITIVE, _NEGATIVE = r"pos(?:itiv[eoa]s?)?", r"neg(?:ativ[eoa]s?)?"
_NAMES = {
    "tp": f"tp|vp|{_TRUE}{_POSITIVE}",
    "fn": f"fn|{_FALSE}{_NEGATIVE}",
    "fp": f"fp|{_FALSE}{_POSITIVE}",
    "tn": f"tn|vn|{_TRUE}{_NEGATIVE}",
}
_AGAIN = r"(?: *\([tvf][pn]\))?"  # As in "True positives (TP)".
_NAME = r"\b(?:{})\b".format("|".join(f"(?P<{key}>{name})" for key, name in _NAMES.items()))
_COUNT = r"(?P<count>\d+(?:[.,\u00a0\u202f]\d+)*%?)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NAME}{_AGAIN}[\s:=('\"]*{_COUNT}(?P<more>\s+\d+\s*$)?",
        rf"{_COUNT}[\s(]*{_NAME}(?P<more>)",
    )
)


def named_counts(rows: list[Row]) -> ReadyMatrix | None:
    counts = _under_their_names(rows)
    for form in _FORMS:
        counts = counts or _beside_their_names(rows, form)
    if not counts:
        return None
    (tp, first), (fn, _), (fp, second), (tn, _) = (counts[key] for key in _NAMES)
    return ReadyMatrix(["p", "n"], ["p", "n"], [[tp, fn], [fp, tn]], [first, second], "actual")


def _key(found: re.Match[str]) -> str:
    return next(key for key in _NAMES if found[key])


def _under_their_names(rows: list[Row]) -> dict[str, tuple[str, int]] | None:
    """Read a header with the four names over its only row of numbers."""
    if len(rows) < 2:
        return None
    header, values = rows[-2:]
    titles = header.cells
    if header.text is not None:
        titles = [found[0] for found in re.finditer(rf"{_NAME}{_AGAIN}|\S+", header.text, re.I)]
    if len(titles) > len(values.cells):
        return None
    # A printed data frame has an index that its header lacks.
    cells = zip(titles, values.cells[len(values.cells) - len(titles) :], strict=True)
    counts = {
        _key(found): (cell, values.line)
        for title, cell in cells
        if (found := re.fullmatch(_NAME + _AGAIN, title, re.IGNORECASE)) and is_number(cell)
    }
    return counts if len(counts) == 4 else None


def _beside_their_names(
    rows: list[Row], form: re.Pattern[str]
) -> dict[str, tuple[str, int]] | None:
    found = [(match, row.line) for row in rows for match in form.finditer(_text(row))]
    counts = {_key(match): (match["count"], line) for match, line in found}
    has_another_model = all(match["more"] for match, _ in found)
    return counts if len(found) == len(counts) == 4 and not has_another_model else None


def _text(row: Row) -> str:
    """A comma that was taken for a mark may have cut a count in two, as in "TP = 1,870"."""
    is_cut = row.text is None and any(re.search(r"[^\W\d_].*\d$", c) for c in row.cells[:-1])
    return row.text or ("" if is_cut and any(map(str.isdigit, row.cells)) else " ".join(row.filled))
