"""Warnings on cases that can be counted, but are probably not what they seem."""

import re
from collections.abc import Iterator

import numpy as np

from roclab.language import Verbatim
from roclab.language.notes import WarningNote
from roclab.predictions import Integers, Model, Predictions, labels
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.table.column import Column

_MOST_GRADES = 10  # Up to so many ordered classes may be a rating.
_SEPARATOR = re.compile(r"\s*[|;,+/]\s*|\s+")
_LISTED = re.compile(r"\[.*\S[,\s]+\S.*\]|[({]'.*', *'.*[)}]")


def on_classes(
    predictions: Predictions, truth: Column, *, is_chosen: bool
) -> Iterator[WarningNote]:
    checks = [
        _on_regression(predictions),
        _on_label_sets(predictions),
        _on_stray(predictions, truth),
        *(_on_shift(predictions, model) for model in predictions.models),
    ]
    if (
        not is_chosen
        and truth.hints.truth_rank < PLAINLY_NAMED
        and "truth" not in truth.hints.kinds
    ):
        checks.append(_on_perfect_cut(predictions, predictions.models[0]))
    yield from filter(None, checks)


def _on_perfect_cut(predictions: Predictions, model: Model) -> WarningNote | None:
    """Warn of actual classes that follow the score exactly, as the model's own labels would."""
    if model.predicted is not None or len(np.unique(predictions.actual)) < 2:
        return None
    if predictions.is_binary:
        first, second = (model.numbers[0][predictions.actual == place] for place in (0, 1))
        is_exact = first.max() < second.min() or second.max() < first.min()
    else:
        scores = [model.class_scores.get(name) for name in predictions.classes]
        known = [column for column in scores if column is not None]
        is_exact = len(known) == len(scores) and (np.argmax(known, 0) == predictions.actual).all()
    warning = WarningNote(
        "Column {name} was taken as the actual class, but it follows the score exactly, as a "
        "prediction would. If it is one, the results are perfect only for that reason.",
        name=predictions.truth_column,
    )
    return warning.settled_by("truth_from") if is_exact else None


def _on_regression(predictions: Predictions) -> WarningNote | None:
    """Warn of numeric classes that look like a regression's values.

    The mistakes of a regression land near the truth; those of a classifier land anywhere.
    """
    classes, predicted = predictions.classes, predictions.models[0].predicted
    if predicted is None or len(classes) <= _MOST_GRADES or not all(map(labels.is_number, classes)):
        return None
    values = np.array([float(name) for name in classes])
    actual, predicted_values = values[predictions.actual], values[predicted]
    wrong = actual != predicted_values
    if wrong.mean() < 0.3:
        return None
    by_chance = np.abs(actual - np.median(actual)).mean() * np.sqrt(2)
    are_near = np.abs(actual - predicted_values)[wrong].mean() < 0.6 * by_chance
    are_scattered = np.ptp(values) > 2 * len(values) and wrong.mean() > 0.8
    warning = WarningNote(
        "Column {name} has {count} different numbers, and the predictions seldom hit them exactly. "
        "This looks like a regression, for which a confusion matrix means little.",
        name=predictions.truth_column,
        count=len(np.unique(actual)),
    )
    return warning if are_near or are_scattered else None


def _on_shift(predictions: Predictions, model: Model) -> WarningNote | None:
    """Warn of predicted classes that seem to be off by one.

    An argmax counts from 0, where the actual classes may count from 1; or the reverse.
    """
    if model.predicted is None or not all(map(str.isdecimal, predictions.classes)):
        return None
    values = np.array([float(name) for name in predictions.classes])
    actual, predicted_values = values[predictions.actual], values[model.predicted]
    step = predicted_values.min() - actual.min()
    is_shifted = (
        abs(step) == 1 and predicted_values.max() - actual.max() == step and np.ptp(actual) > 0
    )
    if not is_shifted:
        return None
    if np.mean(predicted_values - step == actual) < np.mean(predicted_values == actual):
        return None
    return WarningNote(
        "The classes in column {column} start at {predicted}, and those in column {truth} at "
        "{actual}. If they are off by one, these results are wrong: number both in the same way.",
        column=model.predicted_column,
        predicted=int(predicted_values.min()),
        truth=predictions.truth_column,
        actual=int(actual.min()),
    )


def _on_label_sets(predictions: Predictions) -> WarningNote | None:
    """Warn of multi-label data.

    A class such as "tech|sport" is made of others; "red fox" beside "fox" is not.
    """
    parts = {name: set(filter(None, _SEPARATOR.split(name))) for name in predictions.classes}
    alone = {name for name, some in parts.items() if len(some) == 1}
    marked = [some for name, some in parts.items() if re.search("[|;]", name)]
    shared = {part for some in marked for part in some if sum(part in s for s in marked) > 1}
    sets = [
        name
        for name, some in parts.items()
        if _LISTED.fullmatch(name)
        or (len(some) > 1 and some <= alone and not all(map(labels.is_number, name.split("/"))))
        or (some in marked and some & (alone | shared))
    ]
    warning = WarningNote(
        "Classes such as {names} look like multi-label sets. Each set counts as a class of its "
        "own here, so a partly right answer is wrong. Evaluate one label at a time instead.",
        names=sets[:3],
    )
    return warning if sets else None


def _on_stray(predictions: Predictions, truth: Column) -> WarningNote | None:
    """Warn of a third class with a single case, which may be a row of totals or a slip."""
    if len(predictions.classes) > 5 or predictions.rows < 7 or predictions.frequency is not None:
        return None
    sizes: Integers = np.bincount(predictions.actual, minlength=len(predictions.classes))
    usual = [name for name, size in zip(predictions.classes, sizes, strict=True) if size > 1]
    if len(usual) != 2 or not labels.conventional_pair(usual) or 1 not in sizes:
        return None
    place = int(np.flatnonzero(sizes == 1)[0])
    return WarningNote(
        "Line {line} is the only case of class {name}, beside {classes}. If it is a total or a "
        "slip, correct or remove it.",
        line=Verbatim(truth.lines[predictions.usable][predictions.actual == place][0]),
        name=predictions.classes[place],
        classes=usual,
    )
