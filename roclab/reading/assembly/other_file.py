"""Lines up the rows of a file of actual classes with those of the predictions."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Identity, Integers, Mask, OtherColumn
from roclab.predictions.joining import partners, repeated_id
from roclab.reading.table import Table
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class Join:
    """`answers` has a row for each of the predictions' rows, which is blank unless `matched`.

    `ids` are the two columns that joined them, if not their order. `unanswered` counts the
    actual classes that have no prediction.
    """

    answers: Table
    matched: Mask
    ids: tuple[Column, ...]
    unanswered: int
    notes: tuple[Note, ...]


def join(table: Table, answers: Table, chosen: str | None) -> Join:
    """Join by the chosen id, by one that both tables share, or else by the order of the rows."""
    if answers.matrix or table.matrix:
        message = Message("A ready-made matrix has no cases to join with another file.")
        raise Refusal(message)
    if chosen:
        return _by_id(table, answers, *_chosen_ids(table, answers, chosen))
    pairs = [] if chosen == "" else _shared_ids(table, answers)
    for mine, theirs in pairs:
        if _joins_well(mine.as_other(), theirs.as_other()):
            return _by_id(table, answers, mine, theirs)
    # An id that does not work must be refused with its cause, and not passed over.
    named = [pair for pair in pairs if all(map(_is_surely_an_id, pair))]
    return _by_id(table, answers, *named[0]) if named else _by_order(table, answers)


def _chosen_ids(table: Table, answers: Table, name: str) -> tuple[Column, Column]:
    """The other file may call its id otherwise, if it has just one."""

    def id_of(each: Table, other: Table) -> Column:
        called = [column for column in each.columns if column.hints.says_id]
        if not each.named(name) and other.named(name) and len(called) == 1:
            return called[0]
        try:
            return each.require(name, "id")[0]
        except Refusal as refusal:
            raise refusal.within(each.file) from None

    return id_of(table, answers), id_of(answers, table)


def _shared_ids(table: Table, answers: Table) -> list[tuple[Column, Column]]:
    """Pair the columns that could be one id: those named alike first, and those named "id"."""
    mine, theirs = (
        [c for c in each.columns if not (c.hints.says_role or c.is_fractional or c.parent)]
        for each in (table, answers)
    )
    if len(table.columns) == 1 or len(answers.columns) == 1:
        return []
    pairs = [(a, b) for a in mine for b in theirs if _may_be_one_id(a, b)]
    return sorted(pairs, key=lambda pair: (not pair[0].hints.says_id, not _named_alike(*pair)))


def _may_be_one_id(mine: Column, theirs: Column) -> bool:
    # An untitled 0, 1, 2 is only the order of the rows.
    if not mine.title and mine.is_counter and not theirs.hints.says_id:
        return False
    are_ids = all(c.hints.says_id or (not c.title and c.is_distinct) for c in (mine, theirs))
    is_distinct = mine.is_distinct and theirs.is_distinct and not mine.is_numeric
    return are_ids or is_distinct or (_named_alike(mine, theirs) and bool(mine.title))


def _named_alike(mine: Column, theirs: Column) -> bool:
    return mine.as_other().key == theirs.as_other().key


def _is_surely_an_id(column: Column) -> bool:
    is_nearly_distinct = len(set(column.sample)) >= 0.8 * len(column.sample) > 4
    is_named = column.hints.says_id and len(column.classes) != 2
    return is_named or (is_nearly_distinct and bool(column.title))


def _joins_well(mine: OtherColumn, theirs: OtherColumn) -> bool:
    """Without a name in common, only ids that all match are no coincidence."""
    if repeated_id(mine.cells) or repeated_id(theirs.cells):
        return False
    found = partners(mine.cells, theirs.cells) >= 0
    if mine.key and (mine.key == theirs.key or mine.identity == theirs.identity == Identity.NAMED):
        return 2 * int(found.sum()) >= min(len(mine.cells), len(theirs.cells))
    return bool(found.all()) and (
        bool(mine.key)
        or len(mine.cells) == len(theirs.cells)
        or theirs.identity != Identity.ROW_NUMBER
    )


def _by_id(table: Table, answers: Table, mine: Column, theirs: Column) -> Join:
    ids, others = mine.as_other().cells, theirs.as_other().cells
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
    places = partners(ids, others)
    _check_ids_match(mine, theirs, places)
    is_answered = np.zeros(len(others), dtype=bool)
    is_answered[places[places >= 0]] = True
    notes = [Note("The files were joined by column {name}.", name=mine.name)]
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
    return Join(lined_up, places >= 0, (mine, columns[theirs]), unanswered, tuple(notes))


def _check_ids_match(mine: Column, theirs: Column, places: Integers) -> None:
    """Ids that count from 0 in one file and from 1 in the other would all be off by one."""
    are_shifted = mine.is_counter and theirs.is_counter and mine.glimpse[0] != theirs.glimpse[0]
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
