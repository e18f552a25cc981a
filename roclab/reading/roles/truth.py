"""Rules that find the column of actual classes."""

from collections.abc import Iterator
from typing import NamedTuple

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import labels
from roclab.reading import limits
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles import evidence
from roclab.reading.roles.class_names import ClassNames
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.roles.predicted import named_as_predictions
from roclab.reading.table.column import Column


class _Merit(NamedTuple):
    """What speaks for a column as the truth, the weightiest first."""

    is_answered: bool  # The other file has a column of the same name.
    has_predicted_classes: bool
    is_mentioned: bool
    names_scores: int
    name_rank: int
    overlap: float
    has_two_classes: bool


def named_as_the_truth(findings: Findings) -> Iterator[Finding]:
    candidates = _candidates(findings)
    named = [column for column in candidates if column.hints.truth_rank >= PLAINLY_NAMED]
    others = [column for column in candidates if column not in named and column.classes]
    if not named or all(_may_be_a_feature(column, others, findings) for column in named):
        return
    _ask_if_only_another_fits(named, others, findings)
    usable = [column for column in named if column.classes] or named[:1]
    highest = max(column.hints.truth_rank for column in usable)
    best = _best([column for column in usable if column.hints.truth_rank == highest], findings)
    if not all(evidence.say_the_same(best[0], other) for other in best[1:]):
        raise _several(best)
    yield Finding(best[0], "truth", Message("Its name says so."))


def has_the_classes_of_the_outputs(findings: Findings) -> Iterator[Finding]:
    """With no plain name, take the column that the rest of the table speaks for, or ask."""
    if findings.having("truth"):
        return
    usable = [column for column in _candidates(findings) if column.classes]
    best = _best(usable, findings)
    if len(best) == 1 and (any(_merit(best[0], findings)) or _is_the_only_one(usable, findings)):
        note = Note("Column {name} was taken as the actual class.", name=best[0].name)
        yield Finding(best[0], "truth", _reason(_merit(best[0], findings)), note)
    elif len(best) == 2 and (truth := _beside_a_follower(best, findings)):
        doubt = WarningNote(
            "Column {name} was taken as the actual class, since {other} only follows the score.",
            name=truth.name,
            other=next(column.name for column in best if column is not truth),
        )
        reason = Message("The other column of classes only follows the score.")
        yield Finding(truth, "truth", reason, doubt.settled_by("truth"))
    elif best and any(_merit(best[0], findings)):
        raise _several(best)
    else:
        raise _no_truth(findings)


def check_truth(column: Column) -> None:
    if column.is_quantity:
        message = Message(
            "Column {column} holds quantities, such as {values}, and not classes. This looks like "
            "the output of a regression; a classifier is judged against actual classes.",
            column=column.name,
            values=[cell for cell in column.sample if cell][:3],
        )
        raise Refusal(message, "truth")
    if column.distinct is None or len(column.classes) > limits.MOST_CLASSES:
        raise Refusal(limits.too_many_classes(column.name), "truth")
    if not column.classes:
        raise Refusal(Message("Column {column} is empty.", column=column.name), "truth")


def _candidates(findings: Findings) -> list[Column]:
    if findings.answers:  # There, "output" or "prediction" can only be what was expected.
        return findings.may_be_truth
    predicted = _predicted(findings)
    return [
        column
        for column in findings.may_be_truth
        if column not in predicted
        and not column.hints.says_count
        and not (column.hints.says_score or "prediction" in column.hints.kinds)
        and not (column.hints.says_output and column.is_fractional)
    ]


def _predicted(findings: Findings) -> list[Column]:
    """The columns that are known, or are named, as predicted labels."""
    return findings.having("predicted") or named_as_predictions(findings.undecided)


def _may_be_a_feature(column: Column, others: list[Column], findings: Findings) -> bool:
    """Beside "churn_prob", "Response" yields to "churn". "Label" does only if it cannot fit."""
    kinds = column.hints.kinds
    if "truth" in kinds or ("class" in kinds and _fits(column, findings)):
        return False
    return any(_is_mentioned(other, findings) and _fits(other, findings) for other in others)


def _ask_if_only_another_fits(
    named: list[Column], others: list[Column], findings: Findings
) -> None:
    """A feature may be called "class" or "Response", while the truth has a name of its own."""
    if any("truth" in column.hints.kinds for column in named):
        return
    if predicted := _predicted(findings):
        shared = {c: max(evidence.overlap(c.classes, p.classes) for p in predicted) for c in others}
        fit = any(
            _shares_a_class(column, prediction) for column in named for prediction in predicted
        )
        rivals = [] if fit else [column for column in others if shared[column]]
    else:
        rivals = _fit_the_one_score(named, others, findings)
    if rivals:
        raise _several([*named, *rivals])


def _shares_a_class(column: Column, prediction: Column) -> bool:
    return bool(
        column.classes & prediction.classes or evidence.overlap(column.classes, prediction.classes)
    )


def _fit_the_one_score(
    named: list[Column], others: list[Column], findings: Findings
) -> list[Column]:
    """Give the columns of two classes that a lone score may be for, if the named have many."""
    have_many = all(len(column.classes) > 2 for column in named)
    if len(findings.outputs) != 1 or not have_many or _names_scores(named[0], findings):
        return []
    return [
        column
        for column in others
        if len(column.classes) == 2 and labels.conventional_pair(column.classes)
        if column.is_numeric or not evidence.are_unrelated(findings.outputs[0], column)
    ]


def _best(columns: list[Column], findings: Findings) -> list[Column]:
    if len(columns) < 2:
        return columns
    merits = {column: _merit(column, findings) for column in columns}
    return [column for column in columns if merits[column] == max(merits.values())]


def _merit(column: Column, findings: Findings) -> _Merit:
    predicted = _predicted(findings)
    overlap = max((evidence.overlap(column.classes, c.classes) for c in predicted), default=0)
    titles = {other.title.casefold() for other in findings.undecided if other.title}
    # Of two columns with the classes that the probabilities name, one is the prediction.
    names_scores = 0
    if _names_scores(column, findings):
        names_scores = 1 if evidence.is_the_highest(column, findings.table.columns) else 2
    return _Merit(
        is_answered=bool(findings.answers) and column.title.casefold() in titles,
        has_predicted_classes=overlap > 0,
        is_mentioned=_is_mentioned(column, findings),
        names_scores=names_scores,
        name_rank=column.hints.truth_rank,
        overlap=overlap,
        has_two_classes=len(column.classes) == 2 and not predicted,
    )


def _reason(merit: _Merit) -> Message:
    reasons = (
        (merit.is_answered, Message("The predictions have a column of the same name.")),
        (merit.has_predicted_classes, Message("It has the same classes as the prediction.")),
        (merit.is_mentioned, Message("A model's column is named after it.")),
        (merit.names_scores, Message("The columns of scores are named after its classes.")),
        (merit.name_rank, Message("Its name suggests so.")),
        (merit.has_two_classes, Message("It is the only column of two classes.")),
    )
    only = Message("It is the only column of classes.")
    return next((reason for holds, reason in reasons if holds), only)


def _beside_a_follower(pair: list[Column], findings: Findings) -> Column | None:
    """Of two columns of classes, give the one that is not the score cut in the usual place."""
    scores = [column for column in findings.table.columns if column.is_fractional]
    for follower, other in (pair, pair[::-1]):
        if len(follower.sample) < evidence.CONVINCING_CASES:
            continue
        for score in scores:
            is_related = 0.6 < evidence.separation(score, other) < 1
            if is_related and evidence.is_cut_as_usual(follower, score):
                return other
    return None


def _fits(column: Column, findings: Findings) -> bool:
    shared = (evidence.overlap(column.classes, other.classes) for other in findings.outputs)
    return len(column.classes) == 2 or any(shared) or _names_scores(column, findings)


def _is_mentioned(column: Column, findings: Findings) -> bool:
    """As "Prediction (default)" mentions "default"."""
    other_words = set(column.hints.other_words)
    has_a_word = not all(map(str.isdigit, other_words))
    return has_a_word and any(
        other_words <= set(output.hints.other_words) for output in findings.outputs
    )


def _names_scores(column: Column, findings: Findings) -> bool:
    """Its classes appear in the names of columns of probabilities."""
    names = ClassNames(column.classes)
    others = (other for other in findings.table.columns if other is not column)
    return any(other.is_fractional and names.find(other) for other in others)


def _is_the_only_one(usable: list[Column], findings: Findings) -> bool:
    repeats = 2 * len(usable[0].classes) <= len(usable[0].cells)
    return len(usable) == 1 and bool(findings.answers or (repeats and not _predicted(findings)))


def _several(columns: list[Column]) -> Refusal:
    message = Message(
        "More than one column could hold the actual class: {names}.",
        names=[column.name for column in columns],
    )
    return Refusal(message, "truth")


def _no_truth(findings: Findings) -> Refusal:
    if named := [c.name for c in findings.having("predicted") if c.hints.truth_rank]:
        message = Message(
            "Column {name} seems to be the predicted class, since the score is a confidence that "
            "is never low, and no other column holds the actual class.",
            name=named[0],
        )
        return Refusal(message, "truth_from")
    message = Message(
        "No column seems to hold the actual class, and predictions cannot be judged without it. "
        "The columns are: {names}.",
        names=(findings.answers or findings.table).names,
    )
    return Refusal(message, "truth" if findings.answers else "truth_from")
