"""What the values of columns show of each other, judged on their samples."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

import metrics
from roclab.predictions import Floats, labels
from roclab.reading.roles.class_names import ClassNames
from roclab.reading.table.column import Column

# So many cases seldom show a pattern by chance.
CONVINCING_CASES = 12
# So many scores of a real classifier that never fall below a half are no coincidence.
NEVER_LOW_CASES = 20
# Labels may stray a little from their own score, as those of a calibrated SVM do.
NEARLY_FOLLOWS = 0.95
_PLAINLY_APART = 0.7  # An AUC.
_ONE_IN_A_HUNDRED = 2.58  # Standard errors, to either side.
_SAME_IN_OTHER_WORDS = 0.01  # The overlap of 0/1 with no/yes, which is slight but not none.


def overlap(actual: frozenset[str], predicted: frozenset[str]) -> float:
    """Say how well two sets of classes match: 1 if they are the same, 0 if unrelated."""
    if not actual or not predicted:
        return 0
    share = len(actual & predicted) / len(actual | predicted)
    are_words = not all(map(labels.is_number, actual & predicted))
    if share >= 0.5 or are_words:
        return share
    are_pairs = labels.conventional_pair(actual) and labels.conventional_pair(predicted)
    return _SAME_IN_OTHER_WORDS if are_pairs else 0


def holds_classes_of(column: Column, truth: Column) -> bool:
    """It has the truth's classes or some of them, and hardly any other."""
    strange = len(column.classes - truth.classes)
    is_a_part = bool(column.classes & truth.classes) and strange <= len(truth.classes) // 2
    return is_a_part or overlap(truth.classes, column.classes) == _SAME_IN_OTHER_WORDS


def holds_a_models_labels(column: Column, truth: Column) -> bool:
    """Over the truth's classes, "decision" or "Decision Tree" is not a score."""
    has_classes = not column.is_fractional and overlap(truth.classes, column.classes) >= 0.5
    return column.hints.may_name_a_model and has_classes and not column.parent


def say_the_same(first: Column, second: Column) -> bool:
    """One column is the other in other words, as a class's name is its number."""
    pairs = set(zip(first.sample, second.sample, strict=True))
    return len(pairs) == len(set(first.sample)) == len(set(second.sample))


def separation(score: Column, predicted: Column) -> float:
    """Say how well a threshold on a column sets one label apart: from 0.5 to 1, or NaN."""
    return _separation(score.sample_numbers, predicted)


def _separation(values: Floats, predicted: Column) -> float:
    known = np.isfinite(values) & (np.array(predicted.sample) != "")
    found = np.array(predicted.sample)[known]
    if not 2 <= len(names := set(found)) <= 20:
        return math.nan
    areas = [metrics.sweep(found == name, values[known]).auc for name in names]
    return max(max(areas), 1 - min(areas))


def is_the_highest(predicted: Column, columns: Sequence[Column]) -> bool:
    """Each label is the class with the highest probability, among columns named for them."""
    names = ClassNames(predicted.classes)
    named = {found.key: c for c in columns if c.is_fractional and (found := names.find(c))}
    if len(named) < max(2, len(predicted.classes)):
        return False
    highest = np.max([column.sample_numbers for column in named.values()], axis=0)
    keys = enumerate(map(labels.key, predicted.sample))
    return not any(
        named[key].sample_numbers[row] < highest[row] for row, key in keys if key in named
    )


def follows(predicted: Column, scores: Sequence[Column]) -> bool:
    """The labels are what a threshold on the score gives, or the classes that score highest."""
    if len(predicted.classes) == 2 and len(scores) <= 2:
        return separation(scores[-1], predicted) == 1
    return len(scores) > 1 and is_the_highest(predicted, scores)


def is_cut_as_usual(predicted: Column, score: Column) -> bool:
    """The labels change where a probability passes a half, or a margin passes zero."""
    is_above = score.sample_numbers >= (0.5 if score.is_in_unit_range else 0)
    pairs = set(zip(is_above.tolist(), predicted.sample, strict=True))
    return len(pairs) == len(set(is_above.tolist())) == len(set(predicted.sample)) == 2


def is_never_low(score: Column, classes: int) -> bool:
    """The likeliest of k classes has a probability of at least 1/k."""
    return score.is_in_unit_range and bool(np.nanmin(score.sample_numbers) >= 1 / max(2, classes))


def agree_beyond_chance(first: Column, second: Column) -> bool:
    """Two columns of classes agree by three standard errors more than unrelated ones would."""
    a, b = (np.array([labels.key(cell) for cell in c.sample]) for c in (first, second))
    chance = sum(np.mean(a == name) * np.mean(b == name) for name in set(a))
    return bool(np.mean(a == b) - chance > 3 * math.sqrt(chance * (1 - chance) / len(a)))


def are_unrelated(output: Column, classes: Column) -> bool:
    """A column tells the classes apart neither plainly nor beyond chance, with cases to show it."""
    if len(classes.sample) < CONVINCING_CASES or output.is_constant or classes.is_constant:
        return False
    if output.is_fractional or (output.is_numeric and not overlap(output.classes, classes.classes)):
        area = separation(output, classes)
    elif len(output.classes) == len(classes.classes) == 2:
        marks = [labels.key(cell) == min(output.classes) for cell in output.sample]
        area = _separation(np.array(marks, dtype=float), classes)
    else:
        return not agree_beyond_chance(output, classes)
    # The standard error of an AUC by chance, as in the Mann-Whitney test.
    cases, largest = len(classes.sample), max(Counter(classes.sample).values())
    untied = 1 - sum((count / cases) ** 3 for count in Counter(output.sample).values())
    error = math.sqrt(untied * (cases + 1) / (12 * largest * (cases - largest)))
    return area < min(_PLAINLY_APART, 0.5 + _ONE_IN_A_HUNDRED * error)


def marks_mistakes(column: Column, predicted: Column, truth: Column) -> bool:
    """A column says just whether another one's labels are right."""
    rows = zip(column.sample, predicted.sample, truth.sample, strict=True)
    pairs = {(mark, labels.key(label) == labels.key(actual)) for mark, label, actual in rows}
    return len(pairs) == len(dict(pairs)) == len({right for _, right in pairs}) == 2


def rise_together(first: Column, second: Column) -> bool:
    """Two columns put the cases in one order, or in opposite ones."""
    known = np.isfinite(first.sample_numbers + second.sample_numbers)
    a, b = first.sample_numbers[known], second.sample_numbers[known]
    turned = (np.diff((sign * b)[np.lexsort((sign * b, a))]) for sign in (1, -1))
    return second.is_quantity and any((steps >= 0).all() for steps in turned)
