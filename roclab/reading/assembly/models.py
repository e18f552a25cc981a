"""Turns one model's columns into its scores for each class, by name, position or confidence."""

from dataclasses import replace

import numpy as np

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.language.words import words
from roclab.predictions import Floats, Integers, Mask, Model, labels
from roclab.reading.assembly import confidence
from roclab.reading.roles.outputs import CONVINCING_CASES, Output


def model_of(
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
    by_class = {classes[k]: values[c] for k, c in group.by_class.items() if k in classes}
    if group.is_unplaced:
        by_class = _by_position(names, list(values.values()), predicted, classes, notes)
        if not by_class:
            return model
    if len(by_class) == len(classes) == 2 and "raw" in group.hints.kinds:
        # A network's two logits mean something only against each other.
        (first, a), (second, b) = by_class.items()
        if (a + b).any():
            by_class = {first: a - b, second: b - a}
            notes.append(Message("The score is the difference of {columns}.", columns=names))
    if by_class:
        return replace(scored, class_scores=by_class)
    column, score = next(iter(values.items()))
    if predicted is None:
        if len(score) >= CONVINCING_CASES and score.min() >= 0.5 and score.max() <= 1:
            notes.append(
                Message(
                    "No score in column {column} is under 0.5. If it is the confidence in the "
                    "predicted class, these results are wrong: choose that class's column too.",
                    column=column.name,
                )
            )
        return replace(scored, score=score)
    if not confidence.is_confidence(column, score, predicted, len(classes)):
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
    return replace(scored, class_scores=converted, are_converted=True)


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
