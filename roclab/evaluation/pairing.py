"""Lines up the cases of two files, so that paired tests compare like with like."""

from dataclasses import dataclass

import numpy as np

from roclab.language.notes import Note, WarningNote
from roclab.predictions import Identity, Integers, OtherColumn, Predictions, labels
from roclab.predictions.joining import partners, repeated_id, shared_ids
from roclab.predictions.ordering import is_sorted_by_output


@dataclass(frozen=True)
class Alignment:
    """The places, among each file's usable rows, of the cases that both have."""

    a: Integers | slice
    b: Integers | slice
    how: Note | None = None


def align(a: Predictions, b: Predictions) -> Alignment | Note:
    """Pair by an id column, else by row order; or say why the files cannot be paired."""
    if a is b:
        return Alignment(slice(None), slice(None))
    shared = [
        pair
        for pair in shared_ids(a.other_columns, b.other_columns)
        if not any(repeated_id(column.cells) for column in pair)
    ]
    # Only a column that is called an id proves, by failing, that the cases differ.
    named = [pair for pair in shared if pair[0].identity == Identity.NAMED]
    for pair in shared:
        if isinstance(found := _by_id(a, b, *pair), Alignment):
            return found
    return _by_id(a, b, *named[0]) if named else _by_order(a, b)


def _by_id(
    a: Predictions, b: Predictions, ids: OtherColumn, others: OtherColumn
) -> Alignment | Note:
    partner = partners(ids.cells, others.cells)
    if (partner < 0).any() or len(partner) != len(b.usable):
        return Note("column {name} does not list the same cases in both", name=ids.name)
    is_only_the_order = ids.cells[:3].tolist() in (["0", "1", "2"], ["1", "2", "3"])
    if is_only_the_order and (partner == np.arange(len(partner))).all() and _are_sorted(a, b):
        return _sorted()
    how = (
        Note("The cases were paired by column {name}.", name=ids.name)
        if ids.key
        else Note("The cases were paired by the index column.")
    )
    return _checked(a, b, partner, how)


def _by_order(a: Predictions, b: Predictions) -> Alignment | Note:
    if len(a.usable) != len(b.usable):
        return Note(
            "they have {a} and {b} rows, and no id column in common",
            a=len(a.usable),
            b=len(b.usable),
        )
    if _are_sorted(a, b):
        return _sorted()
    return _checked(a, b, np.arange(len(b.usable)), Note("The cases were paired by row order."))


def _are_sorted(a: Predictions, b: Predictions) -> bool:
    """Rows that stand for many cases are in order by their nature, and are refused later."""
    return all(file.frequency is None and is_sorted_by_output(file) for file in (a, b))


def _sorted() -> Note:
    return WarningNote(
        "each file is sorted by its own output and has no id, so the same row is not the same case"
    )


def _checked(a: Predictions, b: Predictions, partner: Integers, how: Note) -> Alignment | Note:
    """`partner` gives, for each row of a's table, the row of b's."""
    shared = a.usable & b.usable[partner]
    rows_a, rows_b = (a.usable.cumsum() - 1)[shared], (b.usable.cumsum() - 1)[partner[shared]]
    if not len(rows_a):
        return Note("no case is usable in both")
    as_in_a = np.array([a.place(same_class(name, a.classes) or "") for name in b.classes])
    if differ := np.count_nonzero(a.actual[rows_a] != as_in_a[b.actual[rows_b]]):
        return Note("their actual classes disagree (rows: {count})", count=differ)
    weights = [1 if f.frequency is None else f.frequency[r] for f, r in ((a, rows_a), (b, rows_b))]
    # Groups of equal size in two files need not be groups of the same cases.
    if np.any(weights[0] != weights[1]) or (np.any(weights[0] != 1) and not how.values):
        return Note("their rows are counts of cases, which cannot be matched one to one")
    if not shared.all():
        how = Note(
            "{how} The tests use the {count} rows that are complete in both.",
            how=how,
            count=len(rows_a),
        )
    return Alignment(rows_a, rows_b, how)


def same_class(name: str, classes: tuple[str, ...]) -> str | None:
    """Find a class in another file, which may write it in another case, or yes as 1."""
    found = next((other for other in classes if labels.key(other) == labels.key(name)), None)
    pair, side = labels.conventional_pair(classes), labels.polarity(name)
    return pair[side] if found is None and pair and side is not None else found
