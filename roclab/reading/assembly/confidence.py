"""Recognises a column that holds the confidence in the predicted class, whichever that is.

Read as the score of one class, such a column gives a plausible but meaningless ROC curve.
"""

import numpy as np

from roclab.predictions import Floats, Integers
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import CONFIDENCE_NAMES

_ROUNDING = 0.005
# Fewer cases than this can fall on two sides of some threshold by chance.
_CONVINCING = 12


def scale(values: Floats) -> float:
    """Give 1 for probabilities, and 100 for percentages with no sign."""
    return 1.0 if values.max() <= 1 else 100.0


def is_confidence(column: Column, values: Floats, predicted: Integers, classes: int) -> bool:
    shares = values / scale(values)
    if shares.min() < 0 or shares.max() > 1:
        return False
    named = "confidence" in column.hints.kinds or column.title.casefold() in CONFIDENCE_NAMES
    # The likeliest of k classes has a probability of at least 1/k.
    high_enough = shares.min() >= 1 / max(2, classes) - _ROUNDING
    if classes > 2:
        # One class's probability passes a half only where that class is predicted.
        return bool(named or high_enough) and len(np.unique(predicted[shares > 0.5])) != 1
    first, second = (shares[predicted == place] for place in (0, 1))
    if not len(first) or not len(second):
        return bool(high_enough)
    # The score of one class has a threshold that gives the predicted labels.
    separable = first.max() <= second.min() or second.max() <= first.min()
    if separable:
        return bool(high_enough and named and len(shares) < _CONVINCING) or _is_constant(shares)
    return bool(high_enough or named)


def _is_constant(shares: Floats) -> bool:
    """Cases of one score cannot get two labels, as they do from a tree that is always sure."""
    return bool(np.ptp(shares) == 0 and shares[0] > 0.5)


def can_convert(values: Floats, classes: int) -> bool:
    """Say whether a confidence gives each class's probability: two classes, never under 0.5."""
    return classes <= 2 and bool(values.min() / scale(values) >= 0.5 - _ROUNDING)


def score_of(place: int, values: Floats, predicted: Integers) -> Floats:
    """Give one class's probability from the confidence in the predicted one of two."""
    rest = scale(values) - values
    # 1 − 0.55 must be the 0.45 that a user would type, not 0.44999999999999996.
    rest = np.where(values.round(12) == values, rest.round(12), rest)
    return np.where(predicted == place, values, rest)
