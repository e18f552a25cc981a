"""The four counts, worked out without the code under test."""

import numpy as np

OUTCOMES = ("tp", "fp", "fn", "tn")


def count_by_hand(actual, scores, threshold):
    actual, called = np.asarray(actual, dtype=bool), np.asarray(scores) >= threshold
    cells = (actual & called, ~actual & called, actual & ~called, ~actual & ~called)
    return {key: int(cell.sum()) for key, cell in zip(OUTCOMES, cells, strict=True)}
