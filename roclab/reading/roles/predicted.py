"""Rules that find the columns of predicted classes."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from roclab.language import Message
from roclab.language.notes import WarningNote
from roclab.predictions import labels
from roclab.reading.roles import evidence
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.roles.outputs import pair
from roclab.reading.roles.score_groups import adds_up, group_scores
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import BASELINE_WORDS, MODEL_WORDS


def ranks_its_guesses(findings: Findings) -> Iterator[Finding]:
    """Recognise "Class 1, Score 1, Class 2, Score 2": the numbers are ranks, not classes."""
    numbered = [c for c in findings.may_be_predicted if re.search(r"\d", c.title) and not c.parent]
    scores = [c for c in numbered if c.hints.says_score and c.is_fractional]
    guesses = [c for c in numbered if c not in scores and c.classes and not c.is_fractional]
    ranks = [[re.findall(r"\d+", column.title) for column in some] for some in (scores, guesses)]
    if len(scores) < 2 or ranks[0] != ranks[1] or findings.choices.score is not None:
        return
    scores_fall = not (np.diff([column.sample_numbers for column in scores], axis=0) > 0).any()
    rows = zip(*(column.sample for column in guesses), strict=True)
    if scores_fall and all(len(set(row)) == len(row) for row in rows):
        first = Message("It belongs to the model's first guess.")
        yield Finding(guesses[0], "predicted", first)
        yield Finding(scores[0], "score", first)
        for column in (*guesses[1:], *scores[1:]):
            yield Finding(column, "unused", Message("It belongs to a later guess of the model."))


def answers_the_truth(findings: Findings) -> Iterator[Finding]:
    """With the truth in another file, a submission calls its output by the truth's name."""
    if not findings.answers or named_as_predictions(findings.table.columns):
        return
    truth_title = findings.truth.title.casefold()
    reason = Message("The actual classes are in another file, so this is the model's answer.")
    for column in findings.undecided:
        is_alone = len(findings.undecided) == 1 and not findings.outputs
        is_named_alike = bool(column.title) and column.title.casefold() == truth_title
        # Beside a score, "y_true" is a copy of the truth, and "label" is the prediction.
        is_a_copy = "truth" in column.hints.kinds and bool(findings.outputs)
        if column.hints.says_output or is_a_copy:
            continue
        if is_alone or is_named_alike or (column.hints.truth_rank and not column.hints.other_words):
            if _holds_labels(column, findings.truth) and column in findings.may_be_predicted:
                yield Finding(column, "predicted", reason)
            elif column.is_numeric and column in findings.may_be_score:
                yield Finding(column, "score", reason)


def named_as_predicted(findings: Findings) -> Iterator[Finding]:
    """Take the columns that are named as predictions and hold classes.

    A column named "prediction" may hold scores instead, as its values show.
    """
    truth, named = findings.truth, named_as_predictions(findings.may_be_predicted)
    # A tree's probabilities can be all 0 and 1, and would pass for labels.
    groups = group_scores([column for column in named if column.is_numeric], truth.classes)
    probabilities = [c for g in groups if g.by_class and adds_up(g.columns) for c in g.columns]
    named = [c for c in named if c not in probabilities and _holds_labels(c, truth)]
    # Where classes come both as numbers and as words, take those that match the truth.
    has_a_match = any(c.classes & truth.classes for c in (*named, *findings.having("predicted")))
    for column in named:
        if column.classes & truth.classes or not has_a_match:
            yield Finding(column, "predicted", Message("Its name says so, and it holds classes."))


def follows_a_score(findings: Findings) -> Iterator[Finding]:
    """Labels that a score gives are that model's, whatever their column is called."""
    groups = group_scores(findings.having("score"), findings.classes)
    outputs = pair(groups, findings.having("predicted"), findings.choices)
    candidates = [c for c in _alike(findings) if not evidence.say_the_same(c, findings.truth)]
    if findings.choices.score:  # Whoever names the columns of a table with no header names all.
        candidates = [column for column in candidates if column.title]
    for scores in (o.scores for o in outputs if o.scores and not o.predicted):
        followers = [column for column in candidates if evidence.follows(column, scores.columns)]
        decisions = [c for c in candidates if c.hints.says_output and not c.hints.other_words]
        if followers:
            reason = Message("Its classes follow the score {name}.", name=scores.columns[-1].name)
            yield Finding(followers[0], "predicted", reason)
        elif decisions and evidence.is_never_low(scores.columns[0], len(findings.classes)):
            reason = Message("The score beside it is the confidence in this class.")
            yield Finding(decisions[0], "predicted", reason)


def has_the_classes_of_the_truth(findings: Findings) -> Iterator[Finding]:
    """Where no column is named like an output, those with the truth's classes are the models."""
    alike = _alike(findings)
    if _has_a_named_output(findings, alike):
        return
    unnamed = (*findings.undecided, *findings.named_only_as_lower)
    numbers = [c for c in unnamed if c.is_numeric and c not in alike]
    are_words = not all(map(labels.is_number, findings.truth.classes))
    # Beside a score or a measurement, a column of zeros and ones is a feature.
    has_features = any(not (c.is_in_unit_range or c.is_constant) for c in numbers)
    if has_features and not are_words:
        alike = [column for column in alike if column.hints.says_output]
    scores = [column for column in numbers if column.is_fractional]
    # A bare "decision" is more likely the only model than one of several.
    has_a_decision = any(c.hints.says_output and not c.hints.other_words for c in alike)
    for column in alike:
        doubt = WarningNote(
            "Column {name} was taken as a model's prediction, though it may be a feature.",
            name=column.name,
        ).settled_by("predicted")
        is_followed = any(evidence.follows(column, [score]) for score in scores)
        is_named = column.hints.says_output or not MODEL_WORDS.isdisjoint(column.hints.other_words)
        is_sure = is_named or (not has_a_decision and (are_words or not scores or is_followed))
        reason = Message("It has the same classes as the actual class.")
        yield Finding(column, "predicted", reason, None if is_sure else doubt)


def is_a_constant_baseline(findings: Findings) -> Iterator[Finding]:
    """Among other models' labels, a column that always gives one class is a model too."""
    models = findings.having("predicted")
    if not models:
        return
    are_unnamed = all(c.hints.may_name_a_model or not c.hints.says_output for c in models)
    for column in findings.may_be_predicted:
        is_a_class = len(column.classes) == 1 and column.classes <= findings.truth.classes
        is_named = not BASELINE_WORDS.isdisjoint(column.hints.other_words)
        if is_a_class and (are_unnamed or is_named):
            reason = Message("It always gives one class, as a baseline among the models does.")
            yield Finding(column, "predicted", reason)


def named_as_predictions(columns: Sequence[Column]) -> list[Column]:
    usable = [column for column in columns if column.may_hold_labels and column.classes]
    by_kind = ([c for c in usable if kind in c.hints.kinds] for kind in ("prediction", "output"))
    return next(filter(None, by_kind), [])


def _alike(findings: Findings) -> list[Column]:
    return [
        column
        for column in findings.may_be_predicted
        if not column.is_fractional
        and (not column.hints.says_score or evidence.holds_a_models_labels(column, findings.truth))
        and evidence.overlap(findings.truth.classes, column.classes) >= 0.5
        and not (findings.answers and "truth" in column.hints.kinds)
    ]


def _has_a_named_output(findings: Findings, alike: list[Column]) -> bool:
    """Neither "Decision Tree" over classes nor "raw_text" says that the others are no models."""
    texts = [c for c in findings.undecided if c.hints.may_name_a_model and not c.is_numeric]
    return bool(set(findings.outputs) - {*alike, *texts, *findings.named_only_as_lower})


def _holds_labels(column: Column, truth: Column) -> bool:
    if not column.is_numeric:
        return True
    if column.is_fractional:
        return bool(column.classes) and column.classes <= truth.classes
    if len(truth.classes) <= 2:  # Whole numbers of many values are a rating.
        return 0 < len(column.classes) <= 2 or len(column.classes - truth.classes) == 1
    return True
