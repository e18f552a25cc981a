"""Which rows are cases: those with an actual class and a value in every column in use."""

import numpy as np

from roclab.language import Message, Verbatim
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Mask
from roclab.reading.assembly.classes import LabelColumn
from roclab.reading.roles import Roles
from roclab.reading.table import Table

IGNORE_MARK = "-100"


def without_ignored(truth: LabelColumn, notes: list[Note]) -> Mask:
    """Leave out what PyTorch marks as having no class, unless −100 is a class like the others."""
    others = set(truth.keys) - {IGNORE_MARK, ""}
    is_a_class = ("100" in others and len(others) <= 2) or not all(map(str.isdigit, others))
    if IGNORE_MARK not in truth.keys or not others or is_a_class:
        return np.ones(len(truth.column.cells), dtype=bool)
    ignored = truth.rows_of(IGNORE_MARK)
    notes.append(
        WarningNote(
            "Rows skipped because column {column} has -100, PyTorch's mark for a case to "
            "ignore: {count}.",
            column=truth.column.name,
            count=np.count_nonzero(ignored),
        )
    )
    return ~ignored


def complete(
    table: Table, roles: Roles, labelled: list[LabelColumn], wanted: Mask, notes: list[Note]
) -> Mask:
    """Give the wanted rows that have a value in every column in use."""
    scores = [c for output in roles.outputs if output.scores for c in output.scores.columns]
    missing = [(some.column, some.rows_of("")) for some in labelled]
    missing += [(column, np.isnan(column.scores)) for column in scores]
    missing += [(column, np.isnan(column.counts)) for column in filter(None, [roles.frequency])]
    skipped: Mask = np.logical_or.reduce([rows for _, rows in missing]) & wanted
    at_fault = [*dict.fromkeys(c.parent or c.name for c, rows in missing if (rows & wanted).any())]
    if not (wanted & ~skipped).any():
        raise Refusal(
            Message("No rows are left: each lacks a value in one of {columns}.", columns=at_fault)
        )
    if at_fault:
        notes.append(
            Note(
                "Rows skipped for a missing value in {columns}: {count}. Lines: {lines}.",
                columns=at_fault,
                count=np.count_nonzero(skipped),
                lines=[Verbatim(line) for line in table.lines[skipped][:20]],
            )
        )
    return wanted & ~skipped
