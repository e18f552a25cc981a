"""Divides a table's models by the rows that they cover, and asks about cases that one misses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from metrics import natural_order
from roclab.language import Message, Verbatim
from roclab.language.questions import Question, Unanswered, option
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Mask, Model
from roclab.predictions.cases import MOST_MODELS, stem
from roclab.reading.assembly.cases import RowCases
from roclab.reading.assembly.models import Outputs
from roclab.reading.columns import ColumnMap
from roclab.reading.table import Table

MOST_NAMED = 20  # The most cases that a message names.


@dataclass(frozen=True, eq=False)
class Part:
    """Models that are evaluated on the same rows.

    `rows` are all those that the table gives them, and `kept` those with both a class and a
    prediction. `missing` counts the cases that have a class and no prediction.
    """

    models: list[Model]
    rows: Mask
    kept: Mask
    missing: int


def split_into_parts(
    table: Table, column_map: ColumnMap, cases: RowCases, outputs: Outputs, *, skip_missing: bool
) -> Iterator[Part]:
    """Give a part for each value of the column of models, and each run of models with like gaps."""
    has_class = outputs.has_class()
    runs = groupby(outputs.models, key=lambda model: outputs.is_answered(model).tobytes())
    by_gaps = [(np.frombuffer(gaps, dtype=bool), list(models)) for gaps, models in runs]
    for value, rows in _rows_by_model(table, column_map):
        for is_answered, models in by_gaps:
            named = [_named(model, value, len(outputs.models) > 1, table) for model in models]
            kept = rows & has_class & is_answered
            missing = _missing(cases, has_class, rows, kept)
            if len(missing) and not skip_missing:
                raise Unanswered(_on_missing(table, cases, named, missing))
            if not kept.any():
                names = [model.name for model in named]
                raise Refusal(Message("No case has a prediction from {models}.", models=names))
            yield Part(named, rows, kept, len(missing))


def _missing(cases: RowCases, has_class: Mask, rows: Mask, kept: Mask) -> Integers:
    """List the cases that have a class, and none of the `kept` among a model's `rows`."""
    if not cases.are_shared:  # Each row is a case of its own.
        return cases.indexes[rows & has_class & ~kept]
    is_missing = cases.join.unpredicted.copy() if cases.join else np.zeros(cases.ids.size, bool)
    is_missing[cases.indexes[has_class]] = True
    is_missing[cases.indexes[kept]] = False
    return np.flatnonzero(is_missing)


def _rows_by_model(table: Table, column_map: ColumnMap) -> list[tuple[str, Mask]]:
    if not (columns := column_map.with_role("model")):
        return [("", np.ones(len(table.lines), dtype=bool))]
    (column,) = columns
    if column.distinct is None or len(column.spellings) > MOST_MODELS:
        message = Message(
            "Column {name} names more models than the limit of {limit}. Keep some of its rows.",
            name=column.name,
            limit=MOST_MODELS,
        )
        raise Refusal(message, "where")
    keys = np.array(column.keys)
    names = dict(zip(column.keys, column.spellings, strict=True))
    return [(name or "—", (keys == key)[column.codes]) for key, name in names.items()]


def _named(model: Model, value: str, has_several: bool, table: Table) -> Model:
    """Name a model after its value in the column of models, its own columns, or its file."""
    name = model.name or stem(table.file)
    return replace(model, name=f"{value}: {name}" if value and has_several else value or name)


def _on_missing(table: Table, cases: RowCases, models: list[Model], missing: Integers) -> Question:
    if cases.key:  # In an order of their own, since the truth's may be that of its classes.
        first = sorted(cases.names(missing).tolist(), key=lambda name: (len(name), name))
        which = Message("ids {ids}", ids=natural_order(first[:MOST_NAMED]))
    else:
        lines = table.lines[np.isin(cases.indexes, missing)][:MOST_NAMED]
        which = Message("lines {lines}", lines=list(map(Verbatim, lines)))
    message = Message(
        "Cases with no prediction from {models}: {count} ({which}). Leaving out the hard "
        "cases flatters a model.",
        models=[model.name for model in models],
        count=len(missing),
        which=which,
    )
    answer = option(Message("Evaluate the cases that have one"), skip_missing=True)
    return Question("missing", message, (answer,))
