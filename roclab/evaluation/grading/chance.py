"""Whether chance could explain the gap between two submissions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import metrics
from roclab.evaluation.grading.marks import Marks
from roclab.evaluation.measures import Measure
from roclab.predictions import Integers

_FINE = 1000  # Counts are scaled by this, so that one more case is a small step.


def has_a_test(measure: Measure) -> bool:
    return measure.of_classes is not None or measure.key == "auc"


def paired_p(measure: Measure, actual: Integers, first: Marks, second: Marks) -> float:
    """The two-sided p, or NaN where there is no test."""
    if measure.of_classes:
        return large_swap_test(measure.of_classes, actual, first.predicted, second.predicted)
    if measure.key == "auc" and first.ranking is not None and second.ranking is not None:
        return metrics.delong(actual == 0, first.ranking, second.ranking).p
    return math.nan


def large_swap_test(
    measure: Callable[[metrics.Counts], Any], actual: Integers, first: Integers, second: Integers
) -> float:
    """The normal approximation of `swap_test`, whose draws cannot show a p as small as a class of
    hundreds needs.

    Near the two models' pooled counts, each answer adds a fixed amount to the measure. Swapping a
    case's two answers then turns the sign of their difference, so the gap is a sum of terms with
    random signs. For accuracy this is McNemar's test with its continuity correction.
    """
    size = 1 + int(max(actual.max(), first.max(), second.max()))
    truth, predicted = np.tile(actual, 2), np.concatenate([first, second])
    tp, called, positives = (
        _FINE * np.bincount(classes, minlength=size)
        for classes in (predicted[predicted == truth], predicted, truth)
    )
    fp, fn = called - tp, positives - tp
    tn = positives.sum() - tp - fp - fn

    def value(right: Any, wrong: Any) -> Any:
        counts = (tp + right, fp + wrong, (fn - right).clip(0), (tn - wrong).clip(0))
        return measure(metrics.Counts(*np.broadcast_arrays(*counts)))

    steps, now = np.eye(size, dtype=np.int64), value(0, 0)
    if_right, if_wrong = value(steps, 0) - now, value(0, steps) - now
    worth = np.where(predicted == truth, if_right[predicted], if_wrong[predicted]).reshape(2, -1)
    terms = worth[0] - worth[1]
    terms = terms[terms != 0]
    if not len(terms):
        return 1.0
    z = max(0.0, abs(terms.sum()) - np.abs(terms).mean()) / math.sqrt(np.square(terms).sum())
    return math.erfc(z / math.sqrt(2))
