"""Builds `Predictions` from a table whose roles are known, skipping rows with missing values."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from roclab.language import Message, Verbatim
from roclab.predictions import Floats, Integers, Mask, Model, Predictions
from roclab.reading import confidence, labels
from roclab.reading.choices import Choices
from roclab.reading.classes import Labelled, label_columns, name_classes
from roclab.reading.column import Column
from roclab.reading.names import words
from roclab.reading.ready_matrix import AS_ROWS, as_rows, find_matrix
from roclab.reading.roles import Output, Roles, find_roles
from roclab.reading.score_groups import ScoreGroup
from roclab.reading.table import Table
from roclab.refusal import Refusal


def read_predictions(table: Table, choices: Choices) -> Predictions:
    if not (choices.truth or choices.score or choices.predicted) and (matrix := find_matrix(table)):
        table, choices = as_rows(table, matrix, choices.rows), AS_ROWS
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
        _model(output, predicted.get(output.predicted or roles.truth), classes, usable, notes)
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
        ids={
            " ".join(words(column.title)): column.cells
            for column in table.columns
            if column.hints.says_id or (table.has_header and not column.title)
        },
        notes=tuple(notes),
    )


def stem(file: str) -> str:
    return PurePath(file).stem or file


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


def _model(
    output: Output,
    predicted: Integers | None,
    classes: dict[str, str],
    usable: Mask,
    notes: list[Message],
) -> Model:
    said = output.predicted.name if output.predicted else None
    model = Model(said or "", predicted, predicted_column=said)
    if output.scores is None:
        return model
    group = output.scores
    values = {c: c.scores if usable.all() else c.scores[usable] for c in group.columns}
    names = tuple(column.name for column in group.columns)
    shared = group.columns[0].parent or "_".join(words(group.stem))
    scored = replace(
        model, name=names[0] if len(names) == 1 else said or shared, score_columns=names
    )
    if by_class := {classes[k]: values[c] for k, c in group.by_class.items() if k in classes}:
        return replace(scored, class_scores=by_class)
    if group.is_unplaced:
        by_class = _by_position(names, list(values.values()), predicted, classes, notes)
        return replace(scored, class_scores=by_class) if by_class else model
    column, score = next(iter(values.items()))
    if predicted is None or not confidence.is_confidence(column, score, predicted, len(classes)):
        return replace(scored, score=score)
    if not confidence.can_convert(score, len(classes)):
        notes.append(
            Message(
                "Column {column} holds the confidence in the predicted class. That does not give "
                "the score of any one class, so no ROC curve is drawn from it.",
                column=column.name,
            )
        )
        return replace(model, confidence=score)
    notes.append(
        Message(
            "Column {column} holds the confidence in the predicted class. It was converted into "
            "the probability of the positive class.",
            column=column.name,
        )
    )
    # A conventional pair's absent half has no code, so it is never the predicted class.
    known = list(classes.values())
    both = known if known[1:] else dict.fromkeys([*known, *(labels.conventional_pair(known) or ())])
    converted = {name: confidence.score_of(at, score, predicted) for at, name in enumerate(both)}
    return replace(scored, class_scores=converted)


def _by_position(
    names: tuple[str, ...],
    scores: list[Floats],
    predicted: Integers | None,
    classes: dict[str, str],
    notes: list[Message],
) -> dict[str, Floats]:
    """Match columns to the classes 0 to k-1 in order, unless the predicted labels speak against."""
    numbered = list(classes) == [str(place) for place in range(len(scores))]
    if numbered and (predicted is None or _agrees(scores, predicted)):
        notes.append(
            Message(
                "The score columns {columns} were matched to the classes {classes} by position.",
                columns=names,
                classes=list(classes),
            )
        )
        return dict(zip(classes, scores, strict=True))
    message = Message(
        "It is not clear which class each of the score columns {columns} belongs to. Name them "
        "after the classes ({classes}), or choose the one for the positive class.",
        columns=names,
        classes=list(classes.values()),
    )
    if predicted is None:
        raise Refusal(message, "score")
    notes.append(message)
    return {}


def _agrees(scores: list[Floats], predicted: Integers) -> bool:
    table = np.array(scores)
    highest = table[predicted, np.arange(len(predicted))] == table.max(axis=0)
    if highest.mean() >= 0.99:
        return True
    # Two classes may have been split at a threshold other than a half.
    below, above = (table[-1][predicted == place] for place in (0, 1))
    return len(scores) == 2 and len(below) > 0 < len(above) and below.max() <= above.min()
