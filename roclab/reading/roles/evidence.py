"""How columns relate to each other, judged on their samples."""

import math
from collections.abc import Sequence

import numpy as np

import metrics
from roclab.predictions import labels
from roclab.reading.roles.class_names import ClassNames
from roclab.reading.table.column import Column


def overlap(actual: frozenset[str], predicted: frozenset[str]) -> float:
    """Say how well two sets of classes match: 1 if they are the same, 0 if unrelated."""
    if not actual or not predicted:
        return 0
    share = len(actual & predicted) / len(actual | predicted)
    are_words = not all(map(labels.is_number, actual & predicted))
    if share >= 0.5 or are_words:
        return share
    return 0.01 if labels.conventional_pair(actual) and labels.conventional_pair(predicted) else 0


def say_the_same(first: Column, second: Column) -> bool:
    """One column is the other in other words, as a class's name is its number."""
    pairs = set(zip(first.sample, second.sample, strict=True))
    return len(pairs) == len(set(first.sample)) == len(set(second.sample))


def separation(score: Column, said: Column) -> float:
    """Say how well a threshold on a column sets one label apart: from 0.5 to 1, or NaN."""
    known = np.isfinite(score.glimpse)
    found = np.array(said.sample)[known]
    if not 2 <= len(names := set(found)) <= 20:
        return math.nan
    areas = [metrics.sweep(found == name, score.glimpse[known]).auc for name in names]
    return max(max(areas), 1 - min(areas))


def is_the_highest(said: Column, columns: Sequence[Column]) -> bool:
    """Each label is the class with the highest probability, among columns named for them."""
    names = ClassNames(said.classes)
    named = {found.key: c for c in columns if c.is_fractional and (found := names.find(c))}
    if len(named) < max(2, len(said.classes)):
        return False
    highest = np.max([column.glimpse for column in named.values()], axis=0)
    keys = enumerate(map(labels.key, said.sample))
    return not any(named[key].glimpse[row] < highest[row] for row, key in keys if key in named)
