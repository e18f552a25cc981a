"""An actual class that is written as a 1 in one of several columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.language.words import without_affixes, words
from roclab.predictions import Mask, labels
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles.class_names import ClassNames
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.table.column import Column

_MARKS = {"0", "1", "false", "true", "falso", "verdadero"}


def one_hot_truth(findings: Findings) -> Iterator[Finding]:
    """Features are often one-hot too, so the names must say truth or be the model's classes."""
    candidates = [c for c in findings.may_be_truth if not c.hints.says_output]
    if any(c.hints.truth_rank >= PLAINLY_NAMED and not c.parent for c in candidates):
        return
    families: dict[str, list[Column]] = defaultdict(list)
    for column in candidates:
        if column.classes and column.classes <= _MARKS:
            for frame in _frames(column):
                families[frame].append(column)
    for family in sorted(families.values(), key=len, reverse=True):
        if len(family) > 1 and _is_the_truth(family, findings):
            reason = Message("It is one of the columns that mark the actual class with a 1.")
            yield Finding(merged(family), "truth", reason, parts=tuple(family))
            return


def merged(columns: Sequence[Column]) -> Column:
    """Make one column of classes. A row with no mark has none."""
    first, marks = columns[0], np.array([_marks(column) for column in columns])
    if (several := marks.sum(axis=0) > 1).any():
        message = Message(
            "Line {line} marks more than one class in {columns}. That is multi-label data: "
            "evaluate one class at a time, by choosing its actual column and its score.",
            line=Verbatim(first.lines[several.argmax()]),
            columns=list(dict.fromkeys(column.parent or column.name for column in columns)),
        )
        raise Refusal(message, "truth")
    places = np.where(marks.any(axis=0), marks.argmax(axis=0), len(columns))
    cells = pa.chunked_array([pa.array([*_classes(columns), ""]).take(places)])
    name = first.parent or f"{first.name} … {columns[-1].name}"
    return Column(name, "y_true", cells, first.lines)


def _frames(column: Column) -> list[str]:
    """Give what its siblings share: their vector, their first or last word, or nothing."""
    found = words(column.title)
    if column.parent or not found:
        return [column.parent or ""]
    return [f"{found[0]}…", f"…{found[-1]}"] if column.hints.truth_rank or len(found) > 1 else [""]


def _classes(columns: Sequence[Column]) -> list[str]:
    if columns[0].parent or not columns[0].title:
        return [str(place) for place in range(len(columns))]
    return without_affixes([column.title or column.name for column in columns])


def _marks(column: Column) -> Mask:
    is_marked = [bool(labels.polarity(spelling)) for spelling in column.spellings]
    return np.array(is_marked)[column.codes]


def _is_the_truth(family: list[Column], findings: Findings) -> bool:
    classes = frozenset(map(labels.key, _classes(family)))
    names = ClassNames(classes)
    others = [column for column in findings.table.columns if column not in family]
    scored = {found.key for c in others if c.is_numeric and (found := names.find(c))}
    are_predicted = any(len(classes & column.classes) > 1 for column in findings.outputs)
    is_named = all("truth" in c.hints.kinds or (c.parent and c.hints.truth_rank) for c in family)
    if findings.answers and not findings.answers.has_header:  # It has nothing else to hold.
        is_named = len(family) == len(findings.answers.columns)
    if scored == classes or (is_named and family[0].parent):
        return is_named or any(column.is_fractional for column in others)
    marked_once = (np.sum([_marks(column) for column in family], axis=0) == 1).all()
    return bool(marked_once and (is_named or (are_predicted and family[0].hints.truth_rank)))
