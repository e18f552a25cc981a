"""Warns of a table that stacks the rows of several models or splits, which are then pooled."""

from collections.abc import Iterator

import numpy as np

from roclab.language.notes import WarningNote
from roclab.language.words import words
from roclab.predictions.conventions import FOLD_WORDS
from roclab.reading.roles.evidence import CONVINCING_CASES
from roclab.reading.roles.findings import Findings
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import SPLIT_WORDS, STACKING_WORDS


def on_stacked_rows(findings: Findings) -> Iterator[WarningNote]:
    for column in (*findings.having("unused"), *findings.having("id")):
        if len(column.classes) > 1 and (
            _is_named_so(column) or _holds_splits(column) or _repeats_cases(column, findings.truth)
        ):
            yield WarningNote(
                "Column {name} has several values ({values}), and all their rows are counted "
                "together.",
                name=column.name,
                values=column.spellings,
            )


def _is_named_so(column: Column) -> bool:
    """As "model_name", "is_train" and "data_split" are, but not "payment_method"."""
    hints = column.hints
    if hints.kinds - {"filler", "id", "part"} or len(column.classes) == len(column.cells):
        return False
    is_a_split = not SPLIT_WORDS.isdisjoint(words(column.title)) and "is" in words(column.title)
    names_a_stack = bool(hints.other_words) and STACKING_WORDS.issuperset(hints.other_words)
    return "part" in hints.kinds or is_a_split or names_a_stack


def _holds_splits(column: Column) -> bool:
    return column.classes <= SPLIT_WORDS


def _repeats_cases(column: Column, truth: Column) -> bool:
    """Each of its values has the same actual classes in the same order, which is no mere sort."""
    sizes = np.bincount(column.codes)
    # Folds hold different cases, and are meant to be counted together.
    if np.ptp(sizes) or not FOLD_WORDS.isdisjoint(words(column.title)):
        return False
    parts = truth.codes[np.argsort(column.codes, kind="stable")].reshape(len(sizes), -1)
    is_mixed = np.count_nonzero(np.diff(parts[0])) >= len(truth.classes) + CONVINCING_CASES
    return bool(is_mixed and (parts == parts[0]).all())
