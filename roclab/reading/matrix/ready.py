"""A confusion matrix that somebody else has counted."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from roclab.language import Message
from roclab.language.notes import Note

Axis: TypeAlias = Literal["actual", "predicted"]

OTHER_AXIS: dict[Axis | None, Axis] = {"actual": "predicted", "predicted": "actual"}


@dataclass(frozen=True)
class ReadyMatrix:
    """Its `cells` are still text, and `lines` are those that it was read from.

    `rows` is what its rows are, and `positive` its positive class, if it says so. `rows_doubt` is
    shown unless the user says what the rows are, and `problem` is why it cannot be evaluated.
    """

    row_labels: list[str]
    column_labels: list[str]
    cells: list[list[str]]
    lines: list[int]
    rows: Axis | None = None
    positive: str | None = None
    notes: tuple[Note, ...] = ()
    rows_doubt: Note | None = None
    problem: Message | None = None
