"""Finds the column of actual classes, from names and values together."""

from collections.abc import Sequence

import numpy as np

from roclab.language import Message
from roclab.reading import labels, limits
from roclab.reading.class_names import ClassNames
from roclab.reading.column import Column
from roclab.reading.names import words
from roclab.reading.table import Table
from roclab.reading.vocabulary import PREDICTED_LABEL_AND_SCORE
from roclab.refusal import Refusal

_PLAINLY_NAMED = 3


def find_truth(table: Table, pool: Sequence[Column], predicted: Sequence[Column]) -> Column:
    """Choose among the `pool`, given the columns known to hold `predicted` labels."""
    candidates = [c for c in pool if not c.hints.says_score and c not in predicted]
    candidates = [column for column in candidates if not column.hints.says_output]
    named = [column for column in candidates if column.hints.truth_rank >= _PLAINLY_NAMED]
    usable = [column for column in named or candidates if column.classes]
    if named and not usable:
        return max(named, key=lambda column: column.hints.truth_rank)  # To be refused by name.

    def merit(column: Column) -> tuple[float, ...]:
        rank = column.hints.truth_rank
        fit = max((overlap(column.classes, other.classes) for other in predicted), default=0)
        mentioned = any(_mentions(other, column) for other in pool if other.hints.says_output)
        two_classes = len(column.classes) == 2 and not predicted
        evidence = (fit > 0, mentioned, _names_columns(column, pool), rank, fit, two_classes)
        return (rank, *evidence) if named else evidence

    merits = {column: merit(column) for column in usable}
    best = [column for column in usable if merits[column] == max(merits.values())]
    if len(best) == 1 and (any(merits[best[0]]) or _is_the_only_one(best[0], usable, predicted)):
        return best[0]
    if best and any(merits[best[0]]):
        if named and all(_says_the_same(best[0], other) for other in best[1:]):
            return best[0]
        message = Message(
            "More than one column could hold the actual class: {names}.",
            names=[column.name for column in best],
        )
        raise Refusal(message, "truth")
    message = Message(
        "No column seems to hold the actual class, and predictions cannot be judged without it. "
        "The columns are: {names}.",
        names=table.names,
    )
    raise Refusal(message, "truth")


def check_truth(column: Column) -> None:
    if column.is_quantity:
        message = Message(
            "Column {column} holds quantities, such as {values}, and not classes. This looks like "
            "the output of a regression; a classifier is judged against actual classes.",
            column=column.name,
            values=[cell for cell in column.sample if cell][:3],
        )
        raise Refusal(message, "truth")
    if column.distinct is None or len(column.classes) > limits.MOST_CLASSES:
        raise Refusal(limits.too_many_classes(column.name), "truth")
    if not column.classes:
        raise Refusal(Message("Column {column} is empty.", column=column.name), "truth")


def predicted_under_another_name(table: Table, pool: Sequence[Column]) -> list[Column]:
    """Recognise PyCaret's older "Label", which is the prediction although its name says truth."""
    if tuple(table.names[-2:]) != PREDICTED_LABEL_AND_SCORE:
        return []
    label, score = table.columns[-2:]
    if not label.classes or not score.is_in_unit_range or label not in pool:
        return []
    known = ~np.isnan(score.glimpse)
    scores, said = score.glimpse[known], np.array(label.sample)[known]
    is_confidence = scores.min() >= 1 / max(2, len(label.classes))
    follows_score = len(label.classes) == 2 and not set(said[scores > 0.5]) & set(
        said[scores < 0.5]
    )
    has_truth = any(overlap(c.classes, label.classes) for c in pool if c not in (label, score))
    # Twenty scores of a real classifier that never fall below a half are no coincidence.
    if (is_confidence and len(scores) >= 20) or (has_truth and (is_confidence or follows_score)):
        return [label]
    return []


def overlap(actual: frozenset[str], predicted: frozenset[str]) -> float:
    """Say how well two sets of classes match: 1 if they are the same, 0 if unrelated."""
    if not actual or not predicted:
        return 0
    share = len(actual & predicted) / len(actual | predicted)
    are_words = not all(map(labels.is_number, actual & predicted))
    if share >= 0.5 or are_words:
        return share
    return 0.01 if labels.conventional_pair(actual) and labels.conventional_pair(predicted) else 0


def _mentions(output: Column, column: Column) -> bool:
    """As "Prediction (default)" mentions "default"."""
    return bool(column.hints.own) and set(words(column.title)) < set(words(output.title))


def _names_columns(column: Column, pool: Sequence[Column]) -> bool:
    """Its classes appear in the names of columns of probabilities."""
    names = ClassNames(column.classes)
    return any(other.is_fractional and names.find(other) for other in pool if other is not column)


def _is_the_only_one(column: Column, usable: list[Column], predicted: Sequence[Column]) -> bool:
    return len(usable) == 1 and not predicted and 2 * len(column.classes) <= len(column.cells)


def _says_the_same(first: Column, second: Column) -> bool:
    pairs = set(zip(first.sample, second.sample, strict=True))
    return len(pairs) == len(set(first.sample)) == len(set(second.sample))
