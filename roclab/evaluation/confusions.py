"""Which classes a model mixes up."""

from dataclasses import dataclass

import numpy as np

import metrics


@dataclass(frozen=True)
class Confusion:
    """`share` is of the actual class's cases."""

    actual: str
    predicted: str
    count: int
    share: float


def most_frequent(matrix: metrics.ConfusionMatrix, most: int = 10) -> list[Confusion]:
    errors = matrix.table - np.diag(matrix.table.diagonal())
    actual, predicted = np.nonzero(errors)
    first = np.argsort(-errors[actual, predicted], kind="stable")[:most]
    sizes = matrix.per_class.positives
    return [
        Confusion(matrix.labels[a], matrix.labels[p], int(errors[a, p]), errors[a, p] / sizes[a])
        for a, p in zip(actual[first], predicted[first], strict=True)
    ]


def confused_together(matrix: metrics.ConfusionMatrix) -> list[int]:
    """Order the classes so that those mistaken for each other are neighbours."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    shares = matrix.table / np.maximum(matrix.per_class.positives, 1)[:, None]
    distance = 2 - (shares + shares.T)[np.triu_indices(len(shares), 1)]
    # The best order of the leaves takes seconds at a thousand classes, where it cannot be seen.
    tree = linkage(distance, "average", optimal_ordering=len(shares) <= 200)
    return [int(place) for place in leaves_list(tree)]
