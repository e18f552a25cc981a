"""Warnings on columns in use whose values do not bear out the role that they were given."""

from collections.abc import Iterator

import numpy as np

from roclab.language.notes import WarningNote
from roclab.language.words import words
from roclab.predictions import labels
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles import evidence
from roclab.reading.roles.chosen import CHOSEN
from roclab.reading.roles.findings import Findings
from roclab.reading.roles.outputs import Output
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import HIGHEST_WORDS, MODEL_WORDS

# So many rows of three or more scores are not all in descending order by chance.
_SORTED_ROWS = 5
# A class that is this common may well be the likeliest for every case.
_DOMINANT = 0.8


def on_guesses(
    findings: Findings, outputs: list[Output], left_over: list[Column]
) -> Iterator[WarningNote]:
    checks = [_on_unrelated_truth(findings, outputs, left_over)]
    for output in outputs:
        checks.append(
            _on_sorted_scores(findings, output)
            or _on_labels_that_stray(findings, output)
            or _on_unrelated_model(findings, output, outputs)
        )
    yield from filter(None, checks)


def _on_unrelated_truth(
    findings: Findings, outputs: list[Output], left_over: list[Column]
) -> WarningNote | None:
    """Warn of a guessed truth that the outputs have little to do with.

    A plain "class" or "Response" is doubted only if the models speak for another column.
    """
    truth = findings.truth
    is_plain = truth.hints.truth_rank >= PLAINLY_NAMED
    if not _is_open_to_doubt(truth, findings) or (is_plain and truth.hints.kinds != {"topic"}):
        return None

    def is_unrelated(column: Column) -> bool:
        return all(evidence.are_unrelated(c, column) for each in outputs for c in each.columns)

    rivals = (column for column in left_over if len(column.classes) in (2, len(truth.classes)))
    if not is_unrelated(truth) or (is_plain and all(map(is_unrelated, rivals))):
        return None
    return WarningNote(
        "Column {name} was taken as the actual class, but the predictions have little to do with "
        "it. It may be a feature.",
        name=truth.name,
    ).settled_by("truth" if findings.answers else "truth_from")


def _on_unrelated_model(
    findings: Findings, output: Output, outputs: list[Output]
) -> WarningNote | None:
    """Warn of an output that has little to do with the truth, if it is named like a feature.

    "humidity" is named so, and so is "risk_score" beside a plain "y_prob".
    """
    column, *more = output.columns
    if (
        more
        or not _is_open_to_doubt(column, findings)
        or (output.scores and output.scores.by_class)
    ):
        return None
    has_a_plain_model = any(not c.hints.model for other in outputs for c in other.columns)
    is_named = (
        not column.hints.other_words
        or not MODEL_WORDS.isdisjoint(column.hints.other_words)
        or (column.hints.says_output and not has_a_plain_model)
        or (findings.answers and words(column.title) == words(findings.truth.title))
    )
    if is_named or not evidence.are_unrelated(column, findings.truth):
        return None
    return WarningNote(
        "Column {name} was taken as a model's output, but it has little to do with the actual "
        "class. It may be a feature.",
        name=column.name,
    ).settled_by("score" if output.scores else "predicted")


def _on_labels_that_stray(findings: Findings, output: Output) -> WarningNote | None:
    """Warn of predicted classes that do not follow their score.

    With two classes the counts follow the score, and so overrule the labels beside it.
    """
    if not (output.scores and output.predicted) or len(findings.classes) != 2:
        return None
    (score, *more), predicted = output.scores.columns, output.predicted
    if more or not _is_open_to_doubt(score, findings):
        return None
    is_a_confidence = "confidence" in score.hints.kinds or (
        _is_never_low(score)
        and set(score.hints.other_words) <= {*HIGHEST_WORDS, *predicted.hints.other_words}
    )
    if is_a_confidence or not evidence.separation(score, predicted) < evidence.NEARLY_FOLLOWS:
        return None
    return WarningNote(
        "The classes in column {labels} do not follow column {name}, which was taken as their "
        "score. If it is not, these results are wrong.",
        labels=predicted.name,
        name=score.name,
    ).settled_by("score")


def _on_sorted_scores(findings: Findings, output: Output) -> WarningNote | None:
    """Warn of score columns that fall from first to last in every row.

    A model's top guesses list their probabilities by size, and not by class.
    """
    group = output.scores
    if group is None or len(group.columns) < 2:
        return None
    is_by_rank = "top" in words(group.stem) or (group.is_unplaced and not output.predicted)
    steps = np.diff([column.sample_numbers for column in group.columns], axis=0)
    first = min(findings.truth.classes)
    share = np.mean([labels.key(cell) == first for cell in findings.truth.sample])
    if len(group.columns) == 2:
        is_convincing = steps.shape[1] >= evidence.CONVINCING_CASES and share < _DOMINANT
    else:
        is_convincing = steps.shape[1] >= _SORTED_ROWS and share < 1
    if not (is_by_rank and is_convincing) or (steps > 0).any():
        return None
    return WarningNote(
        "In every row, the scores in {columns} fall from first to last. If they are sorted by "
        "size and not by class, these results are wrong: write one column for each class.",
        columns=[*dict.fromkeys(column.parent or column.name for column in group.columns)],
    ).settled_by("predicted")


def _is_open_to_doubt(column: Column, findings: Findings) -> bool:
    """It has a name that could be a feature's, was not chosen, and has no warning yet."""
    finding = findings.found[column]
    has_a_warning = isinstance(finding.note, WarningNote)
    return bool(column.title) and finding.reason is not CHOSEN and not has_a_warning


def _is_never_low(score: Column) -> bool:
    """Say whether it stays from 0.5 to 1, or 50 to 100, as a confidence in one of two classes."""
    whole = 1 if score.is_in_unit_range else 100
    return bool(
        np.nanmin(score.sample_numbers) >= 0.495 * whole
        and np.nanmax(score.sample_numbers) <= whole
    )
