"""One student's table as predictions of every case of the truth, in the truth's order.

A student reads these refusals. They list ids in natural order and never in the truth's, which may
be sorted by class.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from metrics import natural_order
from roclab.language import Message, Verbatim, joined
from roclab.language.notes import WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Predictions, Texts, labels
from roclab.predictions.joining import partners, repeated_id
from roclab.predictions.numbering import with_renaming
from roclab.predictions.submissions import Work
from roclab.reading.assembly.join_keys import find_key
from roclab.reading.assembly.other_file import MATRIX_HAS_NO_CASES
from roclab.reading.assignment.answer_columns import has_an_answer, read_answers, scale_of
from roclab.reading.assignment.truth import Truth, repeated_ids
from roclab.reading.table import Table
from roclab.reading.table.column import Column

_ROWS_AMISS = 0.1  # The share by which a faulty answer with no ids may be too short or too long.


def read_work(table: Table, truth: Truth, source: Message) -> Work:
    if not table.columns:
        raise Refusal(MATRIX_HAS_NO_CASES)
    table = replace(table, matrix=None)
    key, doubts = _id(table, truth), []
    if truth.id and not key:
        key = _id_by_its_values(table, truth)
        doubts = [WarningNote("Column {name} was taken for the ids.", name=key.name)]
    places = _by_id(key, truth) if key else _by_order(table, truth)
    rows = np.flatnonzero(truth.cases.usable[places])
    submitted = tuple(_taken(column, rows) for column in table.columns if column is not key)
    if not submitted:
        raise Refusal(Message("The file has only ids. Add a predicted class or a score to each."))
    table = replace(table, columns=submitted)
    try:
        made = read_answers(table, _taken(truth.actual, places[rows]))
    except Refusal as refusal:
        # No setting chooses one student's columns.
        raise Refusal(_unknown_answers(submitted, truth) or refusal.message) from None
    _check_answers(made, submitted[0].lines)
    order = np.argsort(places[rows])
    of_the_truth = {note.template for note in truth.cases.notes}
    in_order = replace(
        made,
        actual=made.actual[order],
        models=(made.models[0].subset(order),),
        other_columns=(),
        notes=(*doubts, *(note for note in made.notes if note.template not in of_the_truth)),
    )
    return Work(in_order, source, scale_of(made.models[0], table))


def source_of(file: str, sheet: str | None = None) -> Message:
    if sheet is None:
        return Message("{file}", file=file)
    return Message("{file} (sheet {sheet})", file=file, sheet=sheet)


def is_an_attempt(table: Table, truth: Truth) -> bool:
    """Say whether a table tries to answer the truth's cases, unlike features or a training set."""
    if not table.columns:
        return False
    key = _id(table, truth)
    rows = len(table.lines)
    cases = len(truth.actual.lines)
    others = [column for column in table.columns if column is not key]
    if not has_an_answer(others, truth.actual):
        return False
    is_as_long = abs(rows - cases) <= _ROWS_AMISS * cases
    if key is None:
        return is_as_long
    ids = np.array([*set(key.as_other().cells)], dtype=object)
    known = int(np.count_nonzero(partners(ids, truth.ids) >= 0))
    outputs = [column for column in others if column.hints.says_output]
    if len(others) == 1 or has_an_answer(outputs, truth.actual):
        return is_as_long or 2 * known >= min(rows, cases)
    return 2 * known > len(ids)  # A training set may be numbered from the same start.


def is_meant_as_work(table: Table, truth: Truth) -> bool:
    """Say whether a file that is not named as a table has the truth's ids, or its length.

    Nearly any text can be read as a table, a program or an essay too.
    """
    if truth.id is None:
        return bool(table.columns) and len(table.lines) == len(truth.actual.lines)
    return bool(table.columns) and _id(table, truth) is not None


def _id(table: Table, truth: Truth) -> Column | None:
    if truth.id is None:
        return None
    if truth.id.title and (named := table.named(truth.id.title)):
        return named[0]
    key = find_key(table, Table(truth.file, (truth.id, truth.actual), has_header=True), None)
    if key and [theirs for _, theirs in key.pairs] == [truth.id]:
        return key.pairs[0][0]
    return None


def _id_by_its_values(table: Table, truth: Truth) -> Column:
    """Any two runs of numbers match, so this is a guess. An untitled one is only an index."""
    assert truth.id

    def has_the_ids(column: Column) -> bool:
        if not (column.title and column.is_distinct) or column.hints.says_role:
            return False
        return bool((partners(column.as_other().cells, truth.ids) >= 0).all())

    found = [*filter(has_the_ids, table.columns)]
    if len(found) == 1:
        return found[0]
    message = Message(
        "No column holds the ids of the cases. Add column {name}. The columns are: {names}.",
        name=truth.id.name,
        names=table.names,
    )
    raise Refusal(message)


def _by_id(key: Column, truth: Truth) -> Integers:
    """Give each row's place in the truth. Every case that is graded must have one row."""
    ids = key.as_other().cells
    if repeated_id(ids):
        repeated = [each for each, times in Counter(ids.tolist()).items() if each and times > 1]
        raise Refusal(repeated_ids(repeated))
    places = partners(ids, truth.ids)
    is_missing = truth.cases.usable.copy()
    is_missing[places[places >= 0]] = False
    missing = _listed(Message("Cases with no row"), truth.ids[is_missing])
    unknown = _listed(Message("Unknown ids"), ids[places < 0])
    fault = joined(missing, unknown) if missing and unknown else missing or unknown
    if fault:
        remedy = Message("Give one row to each case of the assignment.")
        raise Refusal(joined(fault, remedy))
    return places


def _listed(what: Message, ids: Texts) -> Message | None:
    if not len(ids):
        return None
    first = natural_order(sorted(ids.tolist(), key=lambda each: (len(each), each))[:20])
    return Message("{what}: {count} ({ids}).", what=what, count=len(ids), ids=first)


def _by_order(table: Table, truth: Truth) -> Integers:
    if len(table.lines) != len(truth.actual.lines):
        message = Message(
            "The file has {rows} rows, for {cases} cases. Give one row to each, in their order.",
            rows=len(table.lines),
            cases=len(truth.actual.lines),
        )
        raise Refusal(message)
    return np.arange(len(table.lines))


def _taken(column: Column, rows: Integers) -> Column:
    return replace(column, cells=column.cells.take(rows), lines=column.lines[rows])


def _unknown_answers(submitted: tuple[Column, ...], truth: Truth) -> Message | None:
    """A lone column with few values is the predicted class, whatever its name."""
    column, classes = submitted[0], natural_order(truth.cases.classes)
    if (
        len(submitted) > 1
        or column.is_fractional
        or not 0 < len(column.classes) <= 2 * len(classes)
    ):
        return None
    unknown = column.classes - {*map(labels.key, classes)}
    places = [at for at, name in enumerate(column.spellings) if labels.key(name) in unknown]
    if not places:
        return None
    fault = Message(
        "Answers that are none of the classes {classes}: {count} ({names}).",
        classes=classes,
        count=np.count_nonzero(np.isin(column.codes, places)),
        names=natural_order({column.spellings[at] for at in places}),
    )
    return with_renaming(fault, column.classes, classes)


def _check_answers(made: Predictions, lines: Integers) -> None:
    """Refuse missing answers and several models, either of which could raise a grade."""
    if len(made.models) > 1:
        message = Message(
            "The file holds more than one model: {names}. Keep just one.",
            names=[model.name for model in made.models],
        )
        raise Refusal(message)
    if made.skipped:
        message = Message(
            "Rows with a missing value: {count} (lines {lines}). Answer every case.",
            count=made.skipped,
            lines=[Verbatim(line) for line in lines[~made.usable][:20]],
        )
        raise Refusal(message)
