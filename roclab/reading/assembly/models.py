"""Turns one model's columns into its scores for each class, by name, position or confidence."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.language.words import words
from roclab.predictions import Floats, Integers, Mask, Model, labels
from roclab.reading.assembly import confidence
from roclab.reading.roles.evidence import NEVER_LOW_CASES
from roclab.reading.roles.outputs import Output
from roclab.reading.table.column import Column


def model_of(
    output: Output,
    predicted: Integers | None,
    classes: dict[str, str],
    usable: Mask,
    notes: list[Note],
    lower: Collection[Column],
) -> Model:
    labels_name = output.predicted.name if output.predicted else None
    model = Model(labels_name or "", predicted, predicted_column=labels_name)
    if (group := output.scores) is None:
        return model
    values = {c: c.scores if usable.all() else c.scores[usable] for c in group.columns}
    names = tuple(column.name for column in group.columns)
    shared = group.columns[0].parent or "_".join(words(group.stem))
    scored = replace(
        model,
        name=names[0] if len(names) == 1 else labels_name or shared,
        score_columns=names,
        lower=any(column in lower for column in group.columns),
    )
    by_class = {classes[k]: values[c] for k, c in group.by_class.items() if k in classes}
    if group.is_unplaced:
        by_class = _by_position(scored, list(values.values()), classes, notes)
        if not by_class:
            return model
    if len(by_class) == len(classes) == 2 and group.is_raw:
        by_class = _difference(by_class, names, notes)
    if by_class:
        return replace(scored, class_scores=by_class)
    column, score = next(iter(values.items()))
    if scored.lower:
        return replace(scored, score=score)
    if predicted is not None and confidence.is_confidence(column, score, predicted, len(classes)):
        return _of_confidence(model, scored, score, predicted, list(classes.values()), notes)
    if predicted is None and _is_never_low(score):
        warning = WarningNote(
            "No score in column {column} is under 0.5. If it is the confidence in the "
            "predicted class, these results are wrong: choose that class's column too.",
            column=column.name,
        )
        notes.append(warning.settled_by("predicted"))
    return replace(scored, score=score)


def _is_never_low(score: Floats) -> bool:
    return len(score) >= NEVER_LOW_CASES and score.min() >= 0.5 and score.max() <= 1


def _difference(
    by_class: dict[str, Floats], columns: tuple[str, ...], notes: list[Note]
) -> dict[str, Floats]:
    """Score by the difference of two logits, which mean nothing alone."""
    (first, a), (second, b) = by_class.items()
    if not (a + b).any():
        return by_class
    notes.append(Note("The score is the difference of {columns}.", columns=columns))
    with np.errstate(over="ignore"):
        difference = np.nan_to_num(a - b)
    return {first: difference, second: -difference}


def _of_confidence(
    labels_only: Model,
    scored: Model,
    score: Floats,
    predicted: Integers,
    classes: list[str],
    notes: list[Note],
) -> Model:
    column = scored.score_columns[0]
    if not confidence.can_convert(score, len(classes)):
        notes.append(
            Note(
                "Column {column} holds the confidence in the predicted class. That does not give "
                "the score of any one class, so no ROC curve is drawn from it.",
                column=column,
            )
        )
        return replace(labels_only, confidence=score)
    notes.append(
        Note(
            "Column {column} holds the confidence in the predicted class. It was converted into "
            "the probability of the positive class.",
            column=column,
        )
    )
    # A conventional pair's absent half has no code, so it is never the predicted class.
    both = dict.fromkeys([*classes, *(labels.conventional_pair(classes) or ())])
    converted = {name: confidence.score_of(at, score, predicted) for at, name in enumerate(both)}
    return replace(scored, class_scores=converted, are_converted=True)


def _by_position(
    model: Model, scores: list[Floats], classes: dict[str, str], notes: list[Note]
) -> dict[str, Floats]:
    """Match columns to the classes 0 to k-1 in order, unless the predicted labels speak against."""
    names, predicted = model.score_columns, model.predicted
    numbered = list(classes) == [str(place) for place in range(len(scores))]
    if numbered and (predicted is None or _agrees([*map(model.ranking, scores)], predicted)):
        notes.append(
            Note(
                "The score columns {columns} were matched to the classes {classes} by position.",
                columns=names,
                classes=list(classes),
            )
        )
        return dict(zip(classes, scores, strict=True))
    message = WarningNote(
        "It is not clear which class each of the score columns {columns} belongs to. Name them "
        "after the classes ({classes}), or choose the one for the positive class.",
        columns=names,
        classes=list(classes.values()),
    )
    if predicted is None:
        raise Refusal(message, "score")
    notes.append(message.settled_by("score"))
    return {}


def _agrees(scores: list[Floats], predicted: Integers) -> bool:
    table = np.array(scores)
    highest = table[predicted, np.arange(len(predicted))] == table.max(axis=0)
    if highest.mean() >= 0.99:
        return True
    # Two classes may have been split at a threshold other than a half.
    below, above = (table[-1][predicted == place] for place in (0, 1))
    return len(scores) == 2 and min(len(below), len(above)) > 0 and below.max() <= above.min()
