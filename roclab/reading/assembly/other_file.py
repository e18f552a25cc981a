"""Lines up the rows of a file of actual classes with those of the predictions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Mask, labels
from roclab.predictions.joining import repeated_id
from roclab.reading.assembly.join_keys import Key, are_running, find_key, named_alike
from roclab.reading.roles.findings import Findings
from roclab.reading.table import Table
from roclab.reading.table.column import Column

MATRIX_HAS_NO_CASES = Message("A ready-made matrix has no cases to join with another file.")
_STRAY_CELLS = 0.02  # The share of a column that may have been corrected in only one file.
_USAGES = {"public", "private", "ignored"}


@dataclass(frozen=True)
class Join:
    """Two tables, row for row.

    `answers` has a row for each of the predictions' rows, which is blank unless `matched`.

    `ids` are the columns that joined them, if not their order. `unanswered` counts the actual
    classes that have no prediction.
    """

    answers: Table
    matched: Mask
    ids: tuple[Column, ...]
    unanswered: int
    notes: tuple[Note, ...]


def join(table: Table, answers: Table, chosen: str | None) -> Join:
    """Join by the chosen id, by one that both tables share, or else by the order of the rows."""
    if answers.matrix or table.matrix:
        raise Refusal(MATRIX_HAS_NO_CASES)
    key = find_key(table, answers, chosen)
    return _without_ignored(_by_id(table, answers, key) if key else _by_order(table, answers))


def on_disagreement(findings: Findings, joined: Join) -> Iterator[WarningNote]:
    """What both files say of a case must agree, if their rows were paired rightly."""
    spare = {*findings.having("unused"), *findings.having("id")} - set(joined.ids)
    if joined.ids:  # Each file may have numbered its own rows.
        spare -= {column for column in findings.table.columns if column.is_counter}
    mine, theirs = (
        [column for column in each.columns if column in spare]
        for each in (findings.table, joined.answers)
    )
    for first, second in product(mine, theirs):
        if _disagree(first, second):
            yield WarningNote(
                "Once the files are joined, column {column} does not agree with column {other} of "
                "{file}. The rows may be paired with the wrong cases.",
                column=first.name,
                other=second.name,
                file=joined.answers.file,
            ).settled_by("id")
            return


def _disagree(mine: Column, theirs: Column) -> bool:
    """Say whether two columns have the same cells in different rows.

    A cell that the other column lacks altogether does not count: it may only be coded otherwise.
    """
    is_alike = named_alike(mine, theirs)
    are_ids = all(c.is_distinct and c.title and not c.is_fractional for c in (mine, theirs))
    if are_running(mine, theirs) or not (is_alike or are_ids):
        return False
    rows = zip(mine.sample, theirs.sample, strict=True)
    differing = [a for a, b in rows if a and b and labels.key(a) != labels.key(b)]
    if not differing:
        return False
    is_elsewhere = pc.is_in(pa.array(differing), value_set=theirs.cells)
    share: float = pc.sum(is_elsewhere).as_py() / len(mine.sample)
    return share > (_STRAY_CELLS if is_alike else 0.5)


def _without_ignored(joined: Join) -> Join:
    """Kaggle's solutions fill in any class, often -1, for the rows whose Usage is Ignored."""
    usage = [c for c in joined.answers.named("Usage") if "ignored" in c.classes]
    if not usage or not usage[0].classes <= _USAGES:
        return joined
    is_ignored = pc.equal(pc.utf8_lower(usage[0].cells), "ignored")
    columns = [
        c if c in joined.ids else replace(c, cells=pc.if_else(is_ignored, "", c.cells))
        for c in joined.answers.columns
    ]
    ignored = np.asarray(is_ignored)
    note = Note(
        "Rows skipped because column {column} marks them as ignored: {count}.",
        column=usage[0].name,
        count=np.count_nonzero(ignored),
    )
    return replace(
        joined,
        answers=replace(joined.answers, columns=tuple(columns)),
        matched=joined.matched & ~ignored,
        notes=(*joined.notes, note),
    )


def _by_id(table: Table, answers: Table, key: Key) -> Join:
    (mine, theirs), (ids, others) = key.pairs[0], key.ids
    for each, column, cells in ((table, mine, ids), (answers, theirs, others)):
        if repeated := repeated_id(cells):
            message = Message(
                "In {file}, the id {id} stands more than once in column {column}. Each case "
                "needs an id of its own.",
                file=each.file,
                id=repeated,
                column=column.name,
            )
            raise Refusal(message, "id")
    places = key.places
    _check_ids_match(mine, theirs, places)
    is_answered = np.zeros(len(others), dtype=bool)
    is_answered[places[places >= 0]] = True
    names = [column.name for column, _ in key.pairs]
    notes = [
        Note("The files were joined by columns {names}.", names=names)
        if len(names) > 1
        else Note("The files were joined by column {name}.", name=mine.name)
    ]
    for each, alone in ((table, ids[places < 0]), (answers, others[~is_answered])):
        if len(alone):
            warning = WarningNote(
                "Cases that are only in {file} were skipped: {count}. Their ids: {ids}.",
                file=each.file,
                count=len(alone),
                ids=alone[:20].tolist(),
            )
            notes.append(warning)
    taken = pa.array(places, mask=places < 0)
    lines = answers.lines[places]
    columns = {
        column: replace(column, cells=column.cells.take(taken).fill_null(""), lines=lines)
        for column in answers.columns
    }
    lined_up = replace(answers, columns=tuple(columns.values()))
    unanswered = int(np.count_nonzero(~is_answered))
    used = tuple(column for a, b in key.pairs for column in (a, columns[b]))
    return Join(lined_up, places >= 0, used, unanswered, tuple(notes))


def _check_ids_match(mine: Column, theirs: Column, places: Integers) -> None:
    """Ids that count from 0 in one file and from 1 in the other would all be off by one."""
    are_shifted = are_running(mine, theirs) and mine.sample_numbers[0] != theirs.sample_numbers[0]
    if (places < 0).all() or (are_shifted and len(mine.cells) == len(theirs.cells)):
        message = Message(
            "The ids in column {column} ({ids}) are not those of the actual classes ({others}). "
            "Write them alike, or join the files by the order of their rows.",
            column=mine.name,
            ids=mine.sample[:3],
            others=theirs.sample[:3],
        )
        raise Refusal(message, "id")


def _by_order(table: Table, answers: Table) -> Join:
    if len(table.lines) != len(answers.lines):
        message = Message(
            "{file} has {rows} rows and {other} has {other_rows}. With no id in common, they can "
            "be joined only if they list the same cases in the same order.",
            file=table.file,
            rows=len(table.lines),
            other=answers.file,
            other_rows=len(answers.lines),
        )
        raise Refusal(message, "id" if len(table.columns) > 1 else None)
    note = Note("The files were joined by the order of their rows.")
    return Join(answers, np.ones(len(table.lines), dtype=bool), (), 0, (note,))
