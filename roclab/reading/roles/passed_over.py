"""Warnings on unused columns that could have changed the result."""

from collections.abc import Iterator

from roclab.language.notes import WarningNote
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles import evidence
from roclab.reading.roles.counts import may_be_the_frequency
from roclab.reading.roles.findings import Findings
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import MODEL_WORDS


def on_unused_columns(findings: Findings, left_over: list[Column]) -> Iterator[WarningNote]:
    """`left_over` are those that no rule had a reason against."""
    if findings.choices.score is None and findings.choices.predicted is None:
        yield from _on_other_scores(findings, left_over)
        yield from _on_other_labels(findings, left_over)
    for column in findings.having("unused"):
        weights = _on_weights(column) if findings.choices.frequency is None else None
        yield from filter(None, [_on_empty(column), weights])


def _on_other_scores(findings: Findings, left_over: list[Column]) -> Iterator[WarningNote]:
    taken = findings.having("score")
    are_guessed = all(findings.found[column].note for column in taken)
    are_doubtful = all(
        (column.hints.other_words and not column.is_in_unit_range)
        or column in findings.loosely_named
        for column in taken
    )
    names = [
        column.parent or column.name
        for column in left_over
        if column.is_numeric and len(set(column.sample)) > 2
        if column.hints.says_output
        or (taken and (are_guessed or (are_doubtful and column.is_in_unit_range)))
    ]
    if names:
        yield WarningNote(
            "Not used: {names}. Choose any that is a model's score.", names=[*dict.fromkeys(names)]
        ).settled_by("score")


def _on_other_labels(findings: Findings, left_over: list[Column]) -> Iterator[WarningNote]:
    truth, used = findings.truth, [findings.truth, *findings.having("predicted")]
    alike = [
        column
        for column in left_over
        if evidence.overlap(truth.classes, column.classes) >= 0.5
        and not any(evidence.say_the_same(column, other) for other in used)
    ]
    if rivals := [c.name for c in alike if c.hints.truth_rank >= PLAINLY_NAMED]:
        if not findings.choices.truth:
            yield WarningNote(
                "Column {name} was taken as the actual class, and not {others}, which differs.",
                name=truth.name,
                others=rivals,
            ).settled_by("truth")
    elif names := [c.name for c in alike if _may_be_a_model(c, truth)]:
        yield WarningNote(
            "Not used: {names}. Choose any that is a model's predicted class.", names=names
        ).settled_by("predicted")


def _may_be_a_model(column: Column, truth: Column) -> bool:
    """Features of two values are common, and good ones agree with the truth."""
    is_likely = len(truth.classes) > 2 or not MODEL_WORDS.isdisjoint(column.hints.other_words)
    agrees = is_likely and evidence.agree_beyond_chance(column, truth)
    return agrees or column.hints.may_name_a_model


def _on_empty(column: Column) -> WarningNote | None:
    is_empty = column.hints.says_output and column.is_empty
    return WarningNote("Column {column} is empty.", column=column.name) if is_empty else None


def _on_weights(column: Column) -> WarningNote | None:
    is_named = "weight" in column.hints.kinds or column.title.casefold() == "w"
    if not (is_named and column.is_numeric) or column.is_constant or column.hints.says_output:
        return None
    if column.is_fractional:
        return WarningNote(
            "Column {name} may hold weights. They are not used: each row counts as one case, "
            "since only whole numbers of cases can be counted.",
            name=column.name,
        )
    return may_be_the_frequency(column)
