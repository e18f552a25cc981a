"""A confusion matrix that somebody else has counted."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from roclab.language.notes import Note

Axis: TypeAlias = Literal["actual", "predicted"]

OTHER_AXIS: dict[Axis | None, Axis] = {"actual": "predicted", "predicted": "actual"}


@dataclass(frozen=True)
class ReadyMatrix:
    """Its `cells` are still text, and `lines` are those of its rows.

    `rows` is what its rows are, and `positive` its positive class, if it says so.
    """

    row_labels: list[str]
    column_labels: list[str]
    cells: list[list[str]]
    lines: list[int]
    rows: Axis | None = None
    positive: str | None = None
    notes: tuple[Note, ...] = ()
