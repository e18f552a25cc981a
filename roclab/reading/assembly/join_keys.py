"""Finds the columns that tell which rows of two files are the same case."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from roclab.language.refusal import refusals_within
from roclab.predictions import Identity, Integers, Texts
from roclab.predictions.joining import partners, repeated_id
from roclab.reading.table import Table
from roclab.reading.table.column import Column

Pair: TypeAlias = tuple[Column, Column]

_MOST_PARTS = 3


@dataclass(frozen=True)
class Key:
    """An id of one or more parts, each a column of the predictions and one of the answers."""

    pairs: tuple[Pair, ...]

    @cached_property
    def ids(self) -> list[Texts]:
        """Each row's id in the predictions, and in the actual classes."""
        return [_ids(columns) for columns in zip(*self.pairs, strict=True)]

    @cached_property
    def places(self) -> Integers:
        """The place of each prediction among the actual classes, or -1."""
        return partners(*self.ids)

    @cached_property
    def share_matched(self) -> float:
        """The share of the shorter file's rows that have a partner; 0 if an id stands twice."""
        sides = zip(*self.pairs, strict=True)
        if any(map(_sample_repeats, sides)) or any(map(repeated_id, self.ids)):
            return 0
        return np.count_nonzero(self.places >= 0) / min(map(len, self.ids))


def find_key(table: Table, answers: Table, chosen: str | None) -> Key | None:
    """Give the chosen id, or the best that both tables share. None leaves the order of the rows."""
    if chosen:
        return Key(((_chosen(table, answers, chosen), _chosen(answers, table, chosen)),))
    if chosen == "" or len(table.columns) == 1 or len(answers.columns) == 1:
        return None
    pairs = _shared_ids(table, answers)
    good = [key for pair in pairs if _joins_well(key := Key((pair,)))]
    best = min(good, key=_weakness, default=None)
    if best is None or (are_running(*best.pairs[0]) and not _are_in_one_order(table, answers)):
        best = _shared_columns(table, answers) or best
    # Of keys that pair the rows alike, the one that is named as an id reads best.
    best = next((key for key in good if best and np.array_equal(key.places, best.places)), best)
    # An id that does not work must be refused with its cause, and not passed over.
    named = (Key((pair,)) for pair in pairs if _is_surely_an_id(*pair))
    return best or next(named, None)


def named_alike(mine: Column, theirs: Column) -> bool:
    return bool(mine.title) and mine.as_other().key == theirs.as_other().key


def are_running(mine: Column, theirs: Column) -> bool:
    """Numbers that run 1, 2, 3 in both files say no more than the order of the rows."""
    return mine.is_counter and theirs.is_counter


def _chosen(table: Table, other: Table, name: str) -> Column:
    """The other file may call its id otherwise, if it has just one."""
    possible = [column for column in _possible_ids(table) if column.is_distinct]
    called = [column for column in table.columns if column.hints.says_id] or possible
    if not table.named(name) and other.named(name) and len(called) == 1:
        return called[0]
    with refusals_within(table.file):
        return table.require(name, "id")[0]


def _possible_ids(table: Table) -> list[Column]:
    return [c for c in table.columns if not (c.hints.says_role or c.is_fractional or c.parent)]


def _shared_ids(table: Table, answers: Table) -> list[Pair]:
    """Pair the columns that could be one id: those named "id" first, and those named alike."""
    theirs = _possible_ids(answers)
    pairs = [(a, b) for a in _possible_ids(table) for b in theirs if _may_be_one_id(a, b)]
    return sorted(pairs, key=lambda pair: (not pair[0].hints.says_id, not named_alike(*pair)))


def _are_in_one_order(table: Table, answers: Table) -> bool:
    shared = ((a, b) for a in table.columns for b in answers.columns if named_alike(a, b))
    return all(a.cells.equals(b.cells) for a, b in shared if not a.hints.says_role)


def _shared_columns(table: Table, answers: Table) -> Key | None:
    """Take shared columns until they tell all cases apart, as a user and an item do, or a time.

    The model's answer, last in a submission, may be named like the truth. To join by it would
    make it always right.
    """
    mine = [c for c in table.columns if not (c.hints.says_role or c.parent or len(c.classes) == 2)]
    if not any(column.hints.says_role for column in table.columns):
        mine = [column for column in mine if column is not table.columns[-1]]
    pairs = [(a, b) for a in mine for b in answers.columns if named_alike(a, b)]
    pairs = [pair for pair in pairs if not are_running(*pair)]
    pairs.sort(key=lambda pair: not pair[0].hints.says_id)
    keys = (Key(tuple(pairs[: last + 1])) for last in range(min(_MOST_PARTS, len(pairs))))
    whole = (key for key in keys if key.share_matched == 1 and _leaves_classes(key, answers))
    return next(whole, None)


def _leaves_classes(key: Key, answers: Table) -> bool:
    used = [theirs for _, theirs in key.pairs]
    return any(c.classes and not c.is_distinct for c in answers.columns if c not in used)


def _may_be_one_id(mine: Column, theirs: Column) -> bool:
    # An untitled 0, 1, 2 is only the order of the rows.
    if not mine.title and mine.is_counter and not theirs.hints.says_id:
        return False
    both = (mine, theirs)
    # Any two runs of numbers match, such as a rank and the number of a row.
    are_distinct = all(column.is_distinct and not column.numbers_the_rows for column in both)
    return _are_called_ids(mine, theirs) or are_distinct or named_alike(mine, theirs)


def _are_called_ids(*pair: Column) -> bool:
    return all(c.hints.says_id or (not c.title and c.is_distinct) for c in pair)


def _is_surely_an_id(mine: Column, theirs: Column) -> bool:
    def is_one(column: Column) -> bool:
        size = len(column.sample)
        is_nearly_distinct = size > 5 and len(set(column.sample)) >= 0.8 * size
        is_named = column.hints.says_id and len(column.classes) != 2
        return is_named or (is_nearly_distinct and bool(column.title))

    is_meant = named_alike(mine, theirs) or _are_called_ids(mine, theirs) or not mine.is_numeric
    return is_meant and is_one(mine) and is_one(theirs)


def _joins_well(key: Key) -> bool:
    """Without a name in common, only ids that all match are no coincidence."""
    ((mine, theirs),) = key.pairs
    if named_alike(mine, theirs) or (mine.hints.says_id and theirs.hints.says_id):
        return key.share_matched >= 0.5
    is_a_part = len(mine.cells) != len(theirs.cells)
    if not mine.title and is_a_part and theirs.as_other().identity == Identity.ROW_NUMBER:
        return False
    return key.share_matched == 1 and bool((key.places >= 0).all())


def _weakness(key: Key) -> tuple[bool, bool, bool]:
    """Rank keys, the best lowest.

    A running number gives way to other ids, unless those match only in part or by chance.
    """
    ((mine, theirs),) = key.pairs
    is_partial_text = key.share_matched < 1 and not mine.hints.says_id
    may_be_chance = (mine.is_counter or theirs.is_counter) and not named_alike(mine, theirs)
    return is_partial_text, may_be_chance, are_running(mine, theirs)


def _sample_repeats(columns: tuple[Column, ...]) -> bool:
    """Say whether the sample has an id twice, which spares loading the whole column."""
    rows = [row for row in zip(*(column.sample for column in columns), strict=True) if any(row)]
    return len(set(rows)) < len(rows)


def _ids(columns: tuple[Column, ...]) -> Texts:
    ids, *more = (column.as_other().cells for column in columns)
    for cells in more:
        ids = ids + " · " + cells
    return ids
