"""AUC for more than two classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metrics import _inputs
from metrics._counts import ratio
from metrics._inputs import Floats
from metrics._labels import encode, label_array
from metrics._matrix import mean_where_defined
from metrics._sorted_scores import SortedScores


@dataclass(frozen=True, eq=False)
class MulticlassAuc:
    """Each class's AUC against the rest, and three summaries that skip absent classes.

    `macro` counts each class alike and `weighted` by its cases. `hand_till` is the mean over
    all pairs of classes (Hand and Till, 2001), which class sizes do not affect.
    """

    per_class: Floats
    macro: float
    weighted: float
    hand_till: float


def multiclass_auc(
    y_true: Any, y_score: ArrayLike, *, labels: Iterable[Any], frequency: ArrayLike | None = None
) -> MulticlassAuc:
    """Measure scores that have one column for each class, in the order of `labels`.

    >>> scores = [[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.3, 0.5, 0.2]]
    >>> multiclass_auc(["a", "b", "c"], scores, labels="abc").per_class.tolist()
    [1.0, 0.5, 0.5]
    """
    classes = tuple(labels)
    actual = encode(label_array(y_true, "y_true"), classes, "y_true")
    scores = _inputs.finite_numbers(y_score, "y_score")
    if scores.shape != (len(actual), len(classes)):
        raise ValueError(
            "y_score must have a row for each case and a column for each label: "
            f"expected {(len(actual), len(classes))}, got {scores.shape}"
        )
    cases = _inputs.frequencies(frequency, len(actual))
    size = _inputs.tally(actual, cases, len(classes)).astype(np.float64)

    # won[i, j]: the pairs of a case of i and a case of j that the score for i ranks rightly.
    won = np.empty((len(classes), len(classes)))
    for place, column in enumerate(scores.T):
        own = SortedScores.of(column, actual == place, cases)
        above = own.cases - own.twice_beaten_by(column) / 2
        won[place] = np.bincount(actual, above if cases is None else above * cases, len(classes))
    pairs = np.outer(size, size)
    np.fill_diagonal(won, 0)
    np.fill_diagonal(pairs, 0)

    per_class = ratio(won.sum(axis=1), pairs.sum(axis=1))
    return MulticlassAuc(
        per_class=per_class,
        macro=mean_where_defined(per_class, 1),
        weighted=mean_where_defined(per_class, size),
        hand_till=mean_where_defined(ratio(won, pairs), 1),
    )
