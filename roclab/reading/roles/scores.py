"""Rules that find the columns of scores."""

from collections.abc import Iterator

import numpy as np

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.language.words import words
from roclab.predictions.conventions import NEGATIONS
from roclab.reading.roles import evidence
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.roles.score_groups import ScoreGroup, adds_up, group_scores
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import DERIVED_WORDS, MODEL_WORDS

_CLEARLY_WORSE = 0.1  # In AUC.


def feature_named_like_a_score(findings: Findings) -> Iterator[Finding]:
    """Recognise "CreditScore", "EstimatedSalary" or "P", which no model of the file wrote."""
    named, predicted = _named_groups(findings), findings.having("predicted")
    for group in named:
        others = [other for other in (*named, *_taken(findings)) if other is not group]
        if len(group.columns) == 1 and _is_a_feature(group, others, predicted):
            reason = Message("It is named like a score, but its values are those of a feature.")
            yield Finding(group.columns[0], "unused", reason, _unless_constant(group.columns[0]))


def is_not_behind_the_labels(findings: Findings) -> Iterator[Finding]:
    """A "risk_score" that the plain "y_pred" does not follow must not be counted in its place."""
    named, predicted = _named_groups(findings), findings.having("predicted")
    if len(predicted) != 1 or predicted[0].hints.model or findings.having("score"):
        return
    columns = [column for group in named for column in group.columns]
    if all(len(group.columns) == 1 and _is_foreign(group, predicted[0]) for group in named):
        reason = Message("The classes in {name} do not follow it.", name=predicted[0].name)
        yield from (Finding(c, "unused", reason, _unless_constant(c)) for c in columns)


def is_worked_out_from_a_score(findings: Findings) -> Iterator[Finding]:
    """Recognise "prob_std" or "brier_score". Beside "prob_gini", "prob_entropy" may be a model."""
    named, truth = _named_groups(findings), findings.truth
    derived = [c for g in named if _is_derived(g, findings.having("predicted")) for c in g.columns]
    scores = [c for group in (*named, *_taken(findings)) for c in group.columns if c not in derived]
    if not derived or all(column.hints.may_name_a_model for column in scores):
        return
    best = max(evidence.separation(column, truth) for column in scores)
    reason = Message("It describes a prediction, and is not one itself.")
    for column in derived:
        is_named_after_one = any(set(c.hints.model) <= set(words(column.title)) for c in scores)
        is_worse = evidence.separation(column, truth) < best - _CLEARLY_WORSE
        if (is_named_after_one and is_worse) or evidence.are_unrelated(column, truth):
            yield Finding(column, "unused", reason)
        elif is_named_after_one or is_worse:
            yield Finding(column, "unused", reason, _unless_constant(column))


def is_the_rest_of_a_score(findings: Findings) -> Iterator[Finding]:
    """Recognise "prob_no_churn" beside "prob_churn", where the classes are called otherwise."""
    groups = [group for group in _groups(findings) if len(group.by_class) < 2]
    by_words = {tuple(words(c.title)): c for group in groups for c in group.columns}
    for found, column in by_words.items():
        other = by_words.get(tuple(word for word in found if word not in NEGATIONS), column)
        if other is not column and column.is_fractional and adds_up([column, other]):
            reason = Message("It says what {name} says, in another form.", name=other.name)
            yield Finding(column, "unused", reason)


def repeats_a_score(findings: Findings) -> Iterator[Finding]:
    """Logits beside their probabilities, or the highest probability once more."""
    named = _named_groups(findings)
    for group in named:
        others = (other for other in (*named, *_taken(findings)) if other is not group)
        if first := next((other for other in others if _repeats(group, other)), None):
            name = first.columns[0].parent or first.columns[0].name
            reason = Message("It says what {name} says, in another form.", name=name)
            yield from (Finding(column, "unused", reason) for column in group.columns)


def named_as_a_score(findings: Findings) -> Iterator[Finding]:
    for group in _named_groups(findings):
        if group.by_class:
            reason = Message("It is named after a class, and holds numbers.")
        elif group.hints.says_output:
            reason = Message("Its name says so, and it holds numbers.")
        else:
            reason = Message("It adds up to one with its neighbours, as probabilities do.")
        yield from (Finding(column, "score", reason) for column in group.columns)


def holds_the_only_numbers(findings: Findings) -> Iterator[Finding]:
    """With no name to go by, take what the labels follow, the probabilities, or a lone column."""
    if findings.having("score") != findings.loosely_named:
        return
    singles = [group.columns[0] for group in _groups(findings) if len(group.columns) == 1]
    singles += findings.loosely_named
    fractions = [column for column in singles if column.is_fractional]
    probabilities = [column for column in fractions if column.is_in_unit_range]
    predicted = findings.having("predicted")
    if any(c.hints.says_role and not c.hints.may_name_a_model for c in predicted):
        yield from _followed(fractions, predicted)
        return
    if predicted or len(probabilities) in (1, max(1, len(singles))):
        taken = probabilities
        reason = Message("It holds numbers from 0 to 1, as a probability does.")
    else:
        taken = (fractions or singles) if len(fractions or singles) == 1 else []
        reason = Message("It is the only column that could be a score.")
    for column in taken:
        yield Finding(
            column, "score", reason, Note("Taken as a score: {names}.", names=column.name)
        )


def _followed(fractions: list[Column], predicted: list[Column]) -> Iterator[Finding]:
    for column in fractions:
        for labels in (c for c in predicted if evidence.separation(column, c) == 1):
            reason = Message("The classes in {name} follow it.", name=labels.name)
            doubt = WarningNote(
                "Column {name} was taken as a score because the predicted classes follow it, "
                "though it may be a feature.",
                name=column.name,
            ).settled_by("score")
            if evidence.is_cut_as_usual(labels, column):
                note = Note("Taken as a score: {names}.", names=column.name)
                yield Finding(column, "score", reason, note)
            elif len(column.sample) >= evidence.CONVINCING_CASES:
                yield Finding(column, "score", reason, doubt)


def _groups(findings: Findings) -> list[ScoreGroup]:
    # A score that is mostly words is kept, to be refused with the line at fault.
    numeric = [
        column
        for column in findings.may_be_score
        if column.is_numeric
        or (_is_plainly_a_score(column) and np.isfinite(column.sample_numbers).any())
    ]
    numeric = [column for column in numeric if not column.hints.says_count or column.is_fractional]
    numeric = [c for c in numeric if not evidence.holds_a_models_labels(c, findings.truth)]
    return group_scores(numeric, findings.classes)


def _taken(findings: Findings) -> list[ScoreGroup]:
    return group_scores(findings.having("score"), findings.classes)


def _named_groups(findings: Findings) -> list[ScoreGroup]:
    """Those named like scores or after the classes; failing these, any that add up to one."""
    groups = _groups(findings)
    has_named = bool(findings.having("score")) or any(g.hints.says_output for g in groups)
    has_labels = bool(findings.having("predicted") and findings.truth.title)

    def is_named(group: ScoreGroup) -> bool:
        if group.hints.says_output:
            return True
        has_fractions = any(column.is_fractional for column in group.columns)
        if not group.by_class:
            return group.is_unplaced and not (has_named or has_labels) and _may_be_whole(group)
        if len(group.columns) > 1 and adds_up(group.columns):
            return has_fractions or not (has_named or (has_labels and group.hints.other_words))
        # "x1" is named after the class 1 only by chance.
        is_by_chance = (has_named or has_labels) and group.stem and group.hints.kinds == {"filler"}
        return (has_fractions or len(group.columns) > 1) and not is_by_chance

    return list(filter(is_named, groups))


def _may_be_whole(group: ScoreGroup) -> bool:
    """Columns of 0 and 1 that add up to one are a one-hot feature, unless they have no names."""
    return any(column.is_fractional or not column.title for column in group.columns)


def _is_plainly_a_score(column: Column) -> bool:
    says_score = bool(column.hints.kinds & {"score", "p", "activation"})
    return says_score and not column.hints.other_words and len(column.title) > 2


def _is_a_feature(group: ScoreGroup, others: list[ScoreGroup], predicted: list[Column]) -> bool:
    (column,) = group.columns
    if not (predicted or others):
        return False
    if "truth" in column.hints.kinds and column.hints.says_class and "true" not in group.by_class:
        return True  # "prob_true_class" belongs to no one class.
    is_a_probability = group.is_probability and (column.is_fractional or len(column.title) > 2)
    if group.by_class or _is_plainly_a_score(column) or is_a_probability:
        return False
    if any(_goes_with(column, labels) for labels in predicted):
        return False
    if not others:
        return "confidence" not in column.hints.kinds
    # Another model's margins have both signs, and a measurement seldom has.
    is_margin = np.nanmin(column.sample_numbers, initial=0) < 0 and column.is_fractional
    return not is_margin and any(other.is_probability for other in others)


def _is_foreign(group: ScoreGroup, labels: Column) -> bool:
    """Its name speaks of something else, and its values are neither a score nor a confidence."""
    (column,) = group.columns
    is_of_another = "truth" in column.hints.kinds or (
        column.hints.other_words and not group.by_class
    )
    may_be_a_confidence = "confidence" in column.hints.kinds or evidence.is_never_low(
        column, len(labels.classes)
    )
    strays = evidence.separation(column, labels) < evidence.NEARLY_FOLLOWS
    return bool(is_of_another) and strays and not may_be_a_confidence


def _is_derived(group: ScoreGroup, predicted: list[Column]) -> bool:
    found = set(words(group.stem))
    if DERIVED_WORDS.isdisjoint(found) or found & MODEL_WORDS or adds_up(group.columns):
        return False
    has_labels = any(found & DERIVED_WORDS & set(words(column.title)) for column in predicted)
    return not has_labels and not any((column.sample_numbers < 0).any() for column in group.columns)


def _goes_with(score: Column, labels: Column) -> bool:
    is_named_alike = bool(score.hints.model) and score.hints.model == labels.hints.model
    return is_named_alike or evidence.separation(score, labels) >= evidence.NEARLY_FOLLOWS


def _repeats(group: ScoreGroup, other: ScoreGroup) -> bool:
    if group.is_raw and "raw" not in other.hints.kinds:
        return group.hints.other_words == other.hints.other_words
    if len(group.columns) > 1 or not other.is_probability:
        return False
    scores = [column.sample_numbers for column in other.columns]
    if len(scores) == 1 and np.nanmin(scores, initial=1) >= 0.5:
        return False
    highest = np.max(scores if len(scores) > 1 else [scores[0], 1 - scores[0]], axis=0)
    return np.allclose(group.columns[0].sample_numbers, highest, atol=0.006, equal_nan=True)


def _unless_constant(column: Column) -> WarningNote | None:
    doubt = WarningNote("Not used: {names}. Choose any that is a model's score.", names=column.name)
    return None if column.is_constant else doubt.settled_by("score")
