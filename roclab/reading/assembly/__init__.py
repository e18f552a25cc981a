"""Builds `Predictions` from a table whose roles are known, skipping rows with missing values."""

from dataclasses import replace

import numpy as np

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Mask, Predictions, labels
from roclab.predictions.cases import stem
from roclab.reading.assembly.classes import Labelled, label_columns, name_classes
from roclab.reading.assembly.matrix_rows import AS_ROWS, as_rows
from roclab.reading.assembly.models import model_of
from roclab.reading.choices import Choices
from roclab.reading.roles import Roles, find_roles
from roclab.reading.roles.score_groups import ScoreGroup
from roclab.reading.table import Table
from roclab.reading.table.column import Column


def read_predictions(table: Table, choices: Choices) -> Predictions:
    if table.matrix and not (choices.truth or choices.score or choices.predicted):
        table, choices = as_rows(table, table.matrix, choices.rows), AS_ROWS
    roles = find_roles(table, choices)
    notes = [*table.notes, *roles.notes]
    said = [output.predicted for output in roles.outputs if output.predicted]
    truth, *others = label_columns(roles.truth, said, notes)
    usable = _usable(roles, [truth, *others], notes)
    groups = [output.scores for output in roles.outputs if output.scores]
    extra = [key for group in groups if len(group.columns) > 1 for key in group.by_class]
    extra += [key for group in groups for key in _numbered_classes(group, roles.truth)]
    classes = name_classes([truth, *others], extra, usable, notes)

    predicted = {other.column: other.encode(list(classes), usable) for other in others}
    models = [
        model_of(output, predicted.get(output.predicted or roles.truth), classes, usable, notes)
        for output in roles.outputs
    ]
    models = [model if model.name else replace(model, name=stem(table.file)) for model in models]
    pair = labels.conventional_pair(list(classes.values()))
    named = [classes.get(key) for group in groups[:1] for key in group.by_class]
    evident = pair[1] if pair else named[0] if named and len(classes) <= 2 else None
    return Predictions(
        file=table.file,
        classes=tuple(classes.values()),
        actual=truth.encode(list(classes), usable),
        models=tuple(models),
        usable=usable,
        truth_column=roles.truth.name,
        frequency=_frequency(roles.frequency, usable) if roles.frequency else None,
        frequency_column=roles.frequency.name if roles.frequency else None,
        evident_positive=evident,
        skipped=len(usable) - int(np.count_nonzero(usable)),
        other_columns=tuple(column.as_other() for column in roles.spare),
        notes=tuple(notes),
    )


def _usable(roles: Roles, labelled: list[Labelled], notes: list[Message]) -> Mask:
    scores = [c for output in roles.outputs if output.scores for c in output.scores.columns]
    missing = {some.column.name: some.missing for some in labelled}
    for column in scores:
        missing[column.parent or column.name] = np.isnan(column.scores) | missing.get(
            column.parent or column.name, False
        )
    if roles.frequency:
        missing[roles.frequency.name] = np.isnan(roles.frequency.counts)
    skipped: Mask = np.logical_or.reduce(list(missing.values()))
    at_fault = [name for name, rows in missing.items() if rows.any()]
    if skipped.all():
        raise Refusal(
            Message("No rows are left: each lacks a value in one of {columns}.", columns=at_fault)
        )
    if at_fault:
        notes.append(
            Message(
                "Rows skipped for a missing value in {columns}: {count}. Lines: {lines}.",
                columns=at_fault,
                count=np.count_nonzero(skipped),
                lines=[Verbatim(line) for line in roles.truth.lines[skipped][:20]],
            )
        )
    return ~skipped


def _frequency(column: Column, usable: Mask) -> Integers:
    counts = column.counts[usable]
    if not 0 < counts.sum() <= 2**53:
        message = Message(
            "The counts in column {column} must add up to between 1 and 9 × 10¹⁵ cases.",
            column=column.name,
        )
        raise Refusal(message, "frequency")
    return counts.astype(np.int64)


def _numbered_classes(group: ScoreGroup, truth: Column) -> list[str]:
    """Give 0 to k-1 for k unnamed columns, if the actual classes are among those numbers."""
    keys = [str(place) for place in range(len(group.columns))]
    fits = truth.classes <= set(keys) and ("0" in truth.classes or truth.classes == {"1"})
    return keys if group.is_unplaced and fits else []
