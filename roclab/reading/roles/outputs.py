"""Finds each model's columns: its predicted labels, its scores, and which go together."""

from dataclasses import dataclass

import numpy as np

from roclab.predictions import labels
from roclab.reading.choices import Choices
from roclab.reading.roles.evidence import is_the_highest, overlap, say_the_same, separation
from roclab.reading.roles.score_groups import ScoreGroup, adds_up, group_scores
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import MAYBE_PREDICTED

# So many scores of a real classifier that never fall below a half are no coincidence.
CONVINCING_CASES = 20


@dataclass(frozen=True)
class Output:
    """One model's columns."""

    scores: ScoreGroup | None
    predicted: Column | None

    @property
    def columns(self) -> list[Column]:
        scores = self.scores.columns if self.scores else ()
        return [*scores, *filter(None, [self.predicted])]


def said_predictions(
    pool: list[Column], scores: list[Column], truths: list[Column]
) -> list[Column]:
    """List the columns that look like predicted labels, before the truth is known."""
    usable = [c for c in pool if not (c.hints.says_score or c.parent)]
    for kind in ("prediction", "output"):
        if named := [c for c in usable if kind in c.hints.kinds and c.classes]:
            return named
    everything = [*pool, *scores, *truths]
    return [c for c in usable if c.title.casefold() in MAYBE_PREDICTED and _is_said(c, everything)]


def _is_said(label: Column, columns: list[Column]) -> bool:
    """Tell from the values whether "Label" is a prediction, as PyCaret and Transformers mean it."""
    if not label.classes:
        return False
    rivals = [c for c in columns if c is not label and not c.hints.says_output]
    rivals = [c for c in rivals if overlap(c.classes, label.classes) and not say_the_same(c, label)]
    # Any feature of zeros and ones has the same classes, which proves little.
    has_truth = any(
        c.hints.truth_rank or not label.is_numeric or label.title == "Label" for c in rivals
    )
    if is_the_highest(label, columns):
        return has_truth
    scores = [c for c in columns if c.hints.says_score and not c.hints.own and c.is_in_unit_range]
    if len(scores) != 1:
        return False
    apart = separation(scores[0], label)
    is_high = np.nanmin(scores[0].glimpse) >= 1 / max(2, len(label.classes))
    if has_truth:
        return bool(is_high or apart == 1)
    return bool(is_high and len(label.sample) >= CONVINCING_CASES and apart < 0.75)


def find_predicted(
    truth: Column, pool: list[Column], said: list[Column], *, has_scores: bool
) -> list[Column]:
    """Find the columns of predicted labels. One named "prediction" may hold scores instead."""
    # A tree's probabilities can be all 0 and 1, and would pass for labels.
    groups = group_scores([column for column in said if column.is_numeric], truth.classes)
    probabilities = [c for g in groups if g.by_class and adds_up(g.columns) for c in g.columns]
    named = [c for c in said if c not in probabilities and _holds_labels(c, truth)]
    # Where classes come both as numbers and as words, take those that match the truth.
    if named := [column for column in named if column.classes & truth.classes] or named:
        return named
    alike = [
        column
        for column in pool
        if not (column.hints.says_score or column.is_fractional)
        and overlap(truth.classes, column.classes) >= 0.5
    ]
    if has_scores or any(column.hints.says_score for column in pool):
        return []  # Beside a score, a column of zeros and ones is a feature.
    are_words = not all(map(labels.is_number, truth.classes))
    features = [c for c in pool if c.is_numeric and c not in alike and not c.is_in_unit_range]
    outputs = [column for column in pool if column.hints.says_output]
    return alike if not outputs and (are_words or not features) else []


def _holds_labels(column: Column, truth: Column) -> bool:
    if not column.is_numeric:
        return True
    if column.is_fractional:
        return column.classes <= truth.classes
    if len(truth.classes) <= 2:  # Whole numbers of many values are a rating.
        return len(column.classes) <= 2 or len(column.classes - truth.classes) <= 1
    return True


def find_scores(truth: Column, pool: list[Column], predicted: list[Column]) -> list[ScoreGroup]:
    classes = truth.classes.union(*(c.classes for c in predicted if c.classes & truth.classes))
    # A score that is mostly words is kept, to be refused with the line at fault.
    spoilt = [c for c in pool if _is_plainly_a_score(c) and np.isfinite(c.glimpse).any()]
    numeric = [column for column in pool if column.is_numeric or column in spoilt]
    numeric = [c for c in numeric if "id" not in c.hints.kinds or c.is_fractional]
    groups = group_scores(numeric, classes)
    named = [
        group
        for group in groups
        if group.hints.says_output
        or (group.by_class and any(c.is_fractional for c in group.columns))
        or (len(group.columns) > 1 and (group.by_class or not predicted or not truth.title))
    ]
    if named:
        named = [group for group in named if not _is_a_feature(group, named, predicted)]
        return [
            g for g in named if not any(_repeats(g, other) for other in named if other is not g)
        ]
    fractions = [group for group in groups if group.columns[0].is_fractional]
    if any(column.hints.says_role for column in predicted):
        return [g for g in fractions if any(separation(g.columns[0], c) == 1 for c in predicted)]
    probabilities = [group for group in fractions if group.columns[0].is_in_unit_range]
    if predicted or len(probabilities) in (1, max(1, len(groups))):
        return probabilities
    return next((some for some in (fractions, groups) if len(some) == 1 and not fractions[1:]), [])


def _is_plainly_a_score(column: Column) -> bool:
    return "score" in column.hints.kinds and not column.hints.own and len(column.title) > 2


def _is_probability(group: ScoreGroup) -> bool:
    return all(column.is_in_unit_range for column in group.columns)


def _is_a_feature(group: ScoreGroup, named: list[ScoreGroup], predicted: list[Column]) -> bool:
    """Recognise "CreditScore", "EstimatedSalary" or "P", which no model of the file wrote."""
    column, others = group.columns[0], [other for other in named if other is not group]
    if group.columns[1:] or not (predicted or others):
        return False
    if {"truth", "class"} <= column.hints.kinds and not group.by_class.keys() & {"true"}:
        return True  # "prob_true_class" belongs to no one class.
    if group.by_class:
        return False
    if _is_plainly_a_score(column) or (
        _is_probability(group) and (column.is_fractional or column.title[2:])
    ):
        return False
    if any(separation(column, said) >= 0.95 for said in predicted):
        return False
    if predicted and not others:
        return "confidence" not in column.hints.kinds
    # Another model's margins have both signs, and a measurement seldom has.
    is_margin = np.nanmin(column.glimpse, initial=0) < 0 and column.is_fractional
    return not is_margin and any(_is_probability(other) for other in others)


def _repeats(group: ScoreGroup, other: ScoreGroup) -> bool:
    """Logits beside their probabilities, or the highest probability once more."""
    if "raw" in group.hints.kinds and "raw" not in other.hints.kinds:
        return group.hints.own == other.hints.own
    if group.columns[1:] or not _is_probability(other):
        return False
    own, scores = group.columns[0].glimpse, [column.glimpse for column in other.columns]
    if len(scores) == 1 and np.nanmin(scores, initial=1) >= 0.5:
        return False
    highest = np.max(scores if scores[1:] else [scores[0], 1 - scores[0]], axis=0)
    return np.allclose(own, highest, atol=0.006, equal_nan=True)


def pair(groups: list[ScoreGroup], predicted: list[Column], choices: Choices) -> list[Output]:
    """Make one model of a score and the predicted labels that go with it."""
    left = list(predicted)
    partners: dict[int, Column] = {}
    for place, group in enumerate(groups):
        if same := [column for column in left if column.hints.own == group.hints.own]:
            partners[place] = same[0]
            left.remove(same[0])
    lonely = [place for place in range(len(groups)) if place not in partners]
    both_chosen = bool(choices.score and choices.predicted)
    if len(lonely) == len(left):
        for place, column in zip(lonely, list(left), strict=True):
            if both_chosen or (len(lonely) == 1 and _may_be_one(groups[place], column)):
                partners[place] = column
                left.remove(column)
    # Choosing a model's column leaves out the models that were not chosen.
    if choices.score and choices.predicted is None:
        left = []
    outputs = [Output(group, partners.get(place)) for place, group in enumerate(groups)]
    if choices.predicted and choices.score is None:
        outputs = [output for output in outputs if output.predicted]
    return outputs + [Output(None, column) for column in left]


def _may_be_one(group: ScoreGroup, predicted: Column) -> bool:
    first, second = set(group.hints.own), set(predicted.hints.own)
    return first <= second or second <= first or bool(group.by_class)
