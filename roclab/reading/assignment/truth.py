"""The hidden truth of an assignment. It is read alone, so that no submission can sway it."""

from dataclasses import dataclass, replace
from functools import cached_property

import pyarrow as pa

from roclab.language import Message
from roclab.language.refusal import Refusal, refusals_within
from roclab.predictions import Predictions, Texts
from roclab.predictions.joining import repeated_id
from roclab.reading.assembly import read_predictions
from roclab.reading.assembly.other_file import MATRIX_HAS_NO_CASES
from roclab.reading.choices import Choices
from roclab.reading.table import Table
from roclab.reading.table.column import Column


@dataclass(frozen=True, eq=False)
class Truth:
    """`cases` are the rows that are graded, with a stand-in for a model.

    With no `id`, submissions are joined by the order of their rows.
    """

    file: str
    id: Column | None
    actual: Column
    cases: Predictions

    @cached_property
    def ids(self) -> Texts:
        assert self.id
        return self.id.as_other().cells


def read_truth(table: Table, truth_column: str | None, id_column: str | None) -> Truth:
    """An empty `id_column` asks for the order of the rows."""
    with refusals_within(table.file):
        return _read(replace(table, matrix=None), truth_column, id_column)


def _read(table: Table, truth_column: str | None, id_column: str | None) -> Truth:
    if not table.columns:
        raise Refusal(MATRIX_HAS_NO_CASES)
    key = _id(table, id_column, truth_column)
    answers = replace(table, columns=tuple(c for c in table.columns if c is not key))
    zeros = pa.chunked_array([pa.repeat("0", len(table.lines))])
    stand_in = Table(table.file, (Column("score", "score", zeros, table.lines),), has_header=True)
    choices = Choices(truth_column, score=("score",), predicted=(), frequency="", id="")
    cases = read_predictions(stand_in, choices, answers)
    actual = answers.named(cases.truth_column)
    if len(actual) != 1 or len(cases.classes) < 2:
        message = Message("The actual classes must be in one column, and be at least two.")
        raise Refusal(message, "truth")
    truth = Truth(table.file, key, actual[0], cases)
    if key:
        _check_ids(truth, key)
    return truth


def _id(table: Table, chosen: str | None, truth_column: str | None) -> Column | None:
    if chosen == "" or (chosen is None and len(table.columns) == 1):
        return None
    if chosen and len(table.columns) > 1:
        return table.require(chosen, "id")[0]
    others = [c for c in table.columns if c not in table.named(truth_column or "\0")]
    possible = [c for c in others if c.is_distinct and not (c.is_fractional or c.hints.says_role)]
    named = [column for column in others if column.hints.says_id]
    # An index with no title gives way to any other id.
    found = [c for c in possible if c in named] or named or [c for c in possible if c.title]
    if len(table.columns) > 1 and (found := found or possible):
        return found[0]
    message = Message(
        "No column tells the cases apart. The columns are: {names}.", names=table.names
    )
    raise Refusal(message, "id")


def _check_ids(truth: Truth, key: Column) -> None:
    if repeated := repeated_id(truth.ids):
        raise Refusal(repeated_ids([repeated]), "id")
    if (blank := (truth.ids == "") & truth.cases.usable).any():
        message = Message("{place} is no id. Give each case one.", place=key.place(blank.argmax()))
        raise Refusal(message, "id")


def repeated_ids(ids: list[str]) -> Message:
    return Message("Ids that stand more than once: {ids}. Give each case one row.", ids=ids)
