"""Gives each column of a table a role and a reason."""

from dataclasses import dataclass

from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.reading.roles import bookkeeping, predicted, scores, truth
from roclab.reading.roles.chosen import chosen_by_the_user
from roclab.reading.roles.counts import counts_the_cases
from roclab.reading.roles.findings import Finding, Findings, Rule
from roclab.reading.roles.guesses import on_guesses
from roclab.reading.roles.label_column import label_beside_its_score
from roclab.reading.roles.layouts import written_by_a_known_tool
from roclab.reading.roles.one_hot import one_hot_truth
from roclab.reading.roles.outputs import Output, pair
from roclab.reading.roles.passed_over import on_unused_columns
from roclab.reading.roles.score_groups import group_scores
from roclab.reading.roles.stacked import on_stacked_rows
from roclab.reading.table.column import Column

# In the order in which they win: a rule sees only the columns that no earlier one has taken.
UP_TO_THE_TRUTH: tuple[Rule, ...] = (
    chosen_by_the_user,
    written_by_a_known_tool,
    bookkeeping.mostly_empty,
    bookkeeping.tells_cases_apart,
    bookkeeping.keeps_records,
    predicted.ranks_its_guesses,
    label_beside_its_score,
    one_hot_truth,
    truth.named_as_the_truth,
    truth.has_the_classes_of_the_outputs,
)
AFTER_THE_TRUTH: tuple[Rule, ...] = (
    bookkeeping.describes_a_prediction,
    predicted.answers_the_truth,
    predicted.named_as_predicted,
    predicted.has_the_classes_of_the_truth,
    predicted.is_a_constant_baseline,
    scores.is_the_rest_of_a_score,
    scores.feature_named_like_a_score,
    scores.repeats_a_score,
    scores.is_worked_out_from_a_score,
    scores.is_not_behind_the_labels,
    scores.named_as_a_score,
    scores.holds_the_only_numbers,
    predicted.follows_a_score,
    counts_the_cases,
)


@dataclass(frozen=True)
class Roles:
    truth: Column
    outputs: list[Output]
    frequency: Column | None
    found: dict[Column, Finding]
    notes: list[Note]


def find_roles(findings: Findings) -> Roles:
    for rule in UP_TO_THE_TRUTH:
        findings.add(rule(findings))
    truth.check_truth(findings.truth)
    for rule in AFTER_THE_TRUTH:
        findings.add(rule(findings))
    outputs = _outputs(findings)
    left_over = findings.undecided
    findings.add(bookkeeping.left_over(findings))
    notes = [finding.note for finding in findings.found.values() if finding.note]
    notes += on_guesses(findings, outputs, left_over)
    notes += on_unused_columns(findings, left_over)
    notes += on_stacked_rows(findings)
    frequency = next(iter(findings.having("frequency")), None)
    return Roles(findings.truth, outputs, frequency, findings.found, notes)


def _outputs(findings: Findings) -> list[Output]:
    """List the models in the order of the user's choices, or else of the table."""
    table = findings.table
    scored, labelled = findings.having("score"), findings.having("predicted")
    if not findings.choices.score:
        scored.sort(key=table.columns.index)
    outputs = pair(group_scores(scored, findings.classes), labelled, findings.choices)
    if not outputs:
        raise _no_output(findings)
    kept = {column for output in outputs for column in output.columns}
    for column in {*scored, *labelled} - kept:
        del findings.found[column]
    chosen = [column for name in findings.choices.order for column in table.named(name)]
    place = {column: at for at, column in enumerate(dict.fromkeys([*chosen, *table.columns]))}
    return sorted(outputs, key=lambda output: min(map(place.__getitem__, output.columns)))


def _no_output(findings: Findings) -> Refusal:
    for column in findings.table.columns:
        if column.hints.says_output and column.is_empty:
            return Refusal(Message("Column {column} is empty.", column=column.name), "score")
    message = Message(
        "Column {truth} holds the actual class, but it is not clear which holds the score or "
        "the predicted class. The columns are: {names}.",
        truth=findings.truth.name,
        names=findings.table.names,
    )
    return Refusal(message, "score")
