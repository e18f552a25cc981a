"""Whether a model's own columns fit each other. No column is ever held against the truth."""

from collections.abc import Sequence

import numpy as np

from roclab.predictions import Floats, labels
from roclab.reading.columns.class_names import ClassNames
from roclab.reading.table.column import Column

# So many cases seldom show a pattern by chance.
CONVINCING_CASES = 12
NEVER_LOW_CASES = 20  # So many scores that never fall below a half are no coincidence.
_ROUNDING = 0.005


def have_same_classes(first: frozenset[str], second: frozenset[str]) -> bool:
    """Say whether two sets of classes are mostly the same, or are both usual pairs."""
    shared = first & second
    are_words = not all(map(labels.is_number, shared))
    are_pairs = labels.conventional_pair(first) and labels.conventional_pair(second)
    return bool(are_pairs or (shared and (are_words or 2 * len(shared) >= len(first | second))))


def higher_class(predicted: Column, score: Column) -> str | None:
    """Give the key of the class that is predicted above some threshold on a score, if any is."""
    if len(predicted.classes) != 2:
        return None
    keys, values = predicted.sample_keys, score.sample_numbers
    first, second = sorted(predicted.classes)
    a, b = (values[(keys == key) & np.isfinite(values)] for key in (first, second))
    if not (len(a) and len(b)) or np.ptp([*a, *b]) == 0:
        return None
    return first if a.min() >= b.max() else second if b.min() >= a.max() else None


def follows(predicted: Column, scores: Sequence[Column]) -> bool:
    """Say whether labels are what a threshold on a score gives, or the highest scores' classes."""
    if len(predicted.classes) == 2 and len(scores) <= 2:
        return higher_class(predicted, scores[-1]) is not None
    names = ClassNames(predicted.classes)
    named = {found.key: column for column in scores if (found := names.find(column))}
    if len(named) < max(2, len(predicted.classes)):
        return False
    highest = np.max([column.sample_numbers for column in named.values()], axis=0)
    return not any(
        (column.sample_numbers < highest)[predicted.sample_keys == key].any()
        for key, column in named.items()
    )


def is_cut_as_usual(predicted: Column, score: Column) -> bool:
    """Say whether labels change where a probability passes a half, or a margin passes zero."""
    is_above = score.sample_numbers >= (0.5 if score.is_in_unit_range else 0)
    pairs = set(zip(is_above.tolist(), predicted.sample_keys, strict=True))
    return len(pairs) == len(set(is_above.tolist())) == len(set(predicted.sample_keys)) == 2


def full_scale(values: Floats) -> float:
    """Give 1 for shares, and 100 for percentages."""
    return 100.0 if (values > 1).any() else 1.0


def is_never_low(values: Floats, classes: int) -> bool:
    """Say whether scores can be the probability of the likeliest of k classes: 1/k or more."""
    ends = np.array(
        [np.fmin.reduce(values, initial=np.nan), np.fmax.reduce(values, initial=np.nan)]
    )
    lowest, highest = ends / full_scale(ends)
    return not (lowest < 1 / max(2, classes) - _ROUNDING or highest > 1)


def is_confidence(score: Column, predicted: Column) -> bool:
    """Say whether a score is never low, and is no one class's since the labels do not follow it."""
    return is_never_low(score.scores, len(predicted.classes)) and not follows(predicted, [score])
