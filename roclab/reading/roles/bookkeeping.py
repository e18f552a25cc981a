"""Rules for the columns that are neither the truth nor a model's output."""

from collections.abc import Iterator

from roclab.language import Message
from roclab.reading.roles.evidence import holds_classes_of, marks_mistakes, rise_together
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.table.column import Column

_NUMBERS_THE_ROWS = Message("It numbers the rows.")
_KEEPS_RECORDS = Message("Its name is that of a record about the run, such as a fold or a loss.")


def mostly_empty(findings: Findings) -> Iterator[Finding]:
    """Set aside columns that fill only a few rows, as a summary typed beside the table does."""
    for column in findings.undecided:
        is_sparse = 4 * sum(map(bool, column.sample)) < len(column.sample)
        if is_sparse and not column.hints.truth_rank and not _is_one_of_two(findings):
            yield Finding(column, "unused", Message("It is empty in most rows."))


def tells_cases_apart(findings: Findings) -> Iterator[Finding]:
    for column in findings.undecided_anywhere:
        table = findings.table if column in findings.table.columns else findings.answers
        if (table and table.has_header and not column.title) or column.title.startswith("Unnamed:"):
            yield Finding(column, "id", Message("It is an index with no title."))
        elif column.hints.says_id and not column.is_fractional and len(column.classes) != 2:
            yield Finding(column, "id", Message("Its name is that of an id."))
        elif _may_number_rows(column) and column.numbers_the_rows and not _is_one_of_two(findings):
            yield Finding(column, "id", _NUMBERS_THE_ROWS)


def keeps_records(findings: Findings) -> Iterator[Finding]:
    """Set aside folds, losses, weights and the like.

    A name that also says "prediction" or "truth" is judged later, by its values.
    """
    for column in findings.undecided_anywhere:
        hints = column.hints
        if hints.says_output or "truth" in hints.kinds or _is_one_of_two(findings):
            continue
        is_a_record = hints.kinds & {"fold", "part", "id", "correct"} and not hints.says_class
        if (is_a_record or hints.says_measure) and not _names_a_class(column, findings):
            yield Finding(column, "unused", _KEEPS_RECORDS)


def describes_a_prediction(findings: Findings) -> Iterator[Finding]:
    """Tell "pred_correct" and "score_bin" from models such as "pred_focal_loss"."""
    for column in findings.undecided:
        hints = column.hints
        if not (hints.says_output and (hints.says_measure or hints.kinds & {"correct", "id"})):
            continue
        others = [other for other in findings.outputs if other.name != column.name]
        if not _names_a_class(column, findings) and _describes(column, others, findings.truth):
            reason = Message("It describes a prediction, and is not one itself.")
            yield Finding(column, "unused", reason)


def left_over(findings: Findings) -> Iterator[Finding]:
    for column in findings.undecided_anywhere:
        if findings.answers and column in findings.answers.columns:
            reason = Message("Only the actual class is taken from this file.")
        elif findings.choices.score is not None or findings.choices.predicted is not None:
            reason = Message("You chose other columns.")
        else:
            reason = Message("Neither its name nor its values make it a model's output.")
        yield Finding(column, "unused", reason)


def _describes(column: Column, others: list[Column], truth: Column) -> bool:
    hints = column.hints
    if "correct" in hints.kinds and not hints.says_score and not column.is_fractional:
        return not holds_classes_of(column, truth) or len(truth.classes) <= 2
    if not column.is_quantity:
        if hints.says_score and not column.may_hold_labels:
            return any(other.hints.says_score for other in others)
        return not holds_classes_of(column, truth) or any(
            marks_mistakes(column, other, truth) for other in others
        )
    if hints.says_score:
        is_a_copy = "bin" in hints.kinds and any(rise_together(column, other) for other in others)
        return is_a_copy or ("correct" in hints.kinds and bool(others))
    # "pred_forest_loss" stands beside "pred_forest", and "pred_time" beside "pred".
    return any(
        other.hints.other_words == hints.other_words and not other.hints.says_measure
        for other in others
    )


def _is_one_of_two(findings: Findings) -> bool:
    """Say whether there are only two columns, which must then be the truth and the output."""
    return len(findings.table.columns) == (1 if findings.answers else 2)


def _may_number_rows(column: Column) -> bool:
    """A count that happens to run from 1 to 4 is still a count."""
    is_a_count = "count" in column.hints.kinds or (
        column.hints.says_count and len(column.cells) < 5
    )
    return not (column.hints.says_role or is_a_count)


def _names_a_class(column: Column, findings: Findings) -> bool:
    """A class may be called "loss" or "error", and so may its column of probabilities."""
    if not column.is_fractional:
        return False
    words = [other for other in findings.table.columns if not other.is_numeric]
    name = " ".join(column.hints.model)
    return any(name in other.classes for other in words)
