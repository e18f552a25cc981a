"""A paired test for any measure that is worked out from labels, such as weighted F1."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import metrics
from roclab.predictions import Floats, Integers

_MOST_DRAWS = 4_000_000
_REPLICATES = 199, 9_999


def swap_test(
    measure: Callable[[metrics.Counts], Any],
    actual: Integers,
    first: Integers,
    second: Integers,
    frequency: Integers | None = None,
) -> float:
    """Give the two-sided p of a paired permutation test. Classes are numbered from 0.

    If two models are equally good, it does not matter which gave which answer to a case. So swap
    their answers on each case by the toss of a coin, and see how often the measure then differs by
    as much as it really does. Cases with the same three classes are swapped in one binomial draw.
    The draws are seeded. NaN if the measure is undefined.
    """
    size = 1 + int(max(actual.max(), first.max(), second.max(), 1))
    cases = np.ones(len(actual)) if frequency is None else frequency
    differ = first != second
    codes = np.ravel_multi_index((actual[differ], first[differ], second[differ]), (size,) * 3)
    kinds, kind_of = np.unique(codes, return_inverse=True)
    truth, a, b = np.unravel_index(kinds, (size,) * 3)
    replicates = int(np.clip(_MOST_DRAWS // max(size, len(kinds)), *_REPLICATES))
    sizes = np.bincount(kind_of, cases[differ], len(kinds)).astype(np.int64)
    swapped = np.random.default_rng(0).binomial(sizes, 0.5, (1 + replicates, len(kinds)))
    swapped[0] = 0  # The answers as they are.

    def tally(classes: Integers, counted: Any = True) -> Floats:
        places = np.arange(len(swapped))[:, None] * size + classes
        flat = np.bincount(places.ravel(), (swapped * counted).ravel(), len(swapped) * size)
        return np.asarray(flat.reshape(-1, size), dtype=np.float64)

    more_called, more_right = tally(b) - tally(a), tally(b, b == truth) - tally(a, a == truth)
    positives = np.bincount(actual, cases, size)

    def value(predicted: Integers, sign: int) -> Any:
        tp = np.bincount(predicted, cases * (predicted == actual), size) + sign * more_right
        fp = np.bincount(predicted, cases, size) + sign * more_called - tp
        counts = (tp, fp, positives - tp, positives.sum() - positives - fp)
        return measure(metrics.Counts(*(each.astype(np.int64) for each in counts)))

    observed, *shuffled = np.abs(value(first, 1) - value(second, -1))
    if math.isnan(observed):
        return math.nan
    return (1 + int(np.sum(~(np.array(shuffled) < observed - 1e-12)))) / (1 + replicates)
