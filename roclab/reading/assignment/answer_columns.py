"""Tells a student's answer from the features beside it.

Nobody is at hand to correct a guess, so a column that could be a feature is never graded.
"""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.language.words import words
from roclab.predictions import Model, Predictions, labels
from roclab.predictions.submissions import Scale
from roclab.reading.assembly import read_predictions
from roclab.reading.choices import Choices
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.roles import evidence
from roclab.reading.roles.class_names import ClassNames, is_a_score_name
from roclab.reading.table import Table
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import ANSWER_WORDS, MODEL_WORDS, PROBABILITY_WORDS


def read_answers(table: Table, actual: Column) -> Predictions:
    """Read a table that has no ids, and whose rows are those of `actual`."""
    table = replace(table, columns=tuple(_respelled(c, actual) for c in table.columns))
    made = _read(table, actual)
    if features := _features_beside_labels(made, table, actual):
        kept = tuple(column for column in table.columns if column not in features)
        made = _read(replace(table, columns=kept), actual)
    if len(made.models) == 1 and not _is_surely_the_answer(made.models[0], table, actual):
        raise _no_answer(table)
    return made


def has_an_answer(columns: Sequence[Column], actual: Column) -> bool:
    """Say whether a table's columns, less its ids, are more than the features of the cases."""
    filled = _informative(columns)
    is_alone = len(filled) == 1 and evidence.holds_classes_of(filled[0], actual)
    return is_alone or any(_is_plainly_an_answer(column, actual) for column in columns)


def scale_of(model: Model, table: Table) -> Scale | None:
    columns = _scores(model, table)
    if any(not PROBABILITY_WORDS.isdisjoint(words(c.title)) or "%" in c.title for c in columns):
        return "probability"
    return "margin" if any("raw" in column.hints.kinds for column in columns) else None


def _read(table: Table, actual: Column) -> Predictions:
    # A column of counts would let a student choose how much each case weighs.
    choices = Choices(actual.name, predicted=_label_names(table, actual), frequency="", id="")
    try:
        return read_predictions(table, choices, Table(table.file, (actual,), has_header=True))
    except Refusal as refusal:
        # Such a message speaks of the truth's column, which the student does not have.
        if refusal.choice == "score" and "truth" in refusal.message.values:
            raise _no_answer(table) from None
        raise


def _label_names(table: Table, actual: Column) -> tuple[str, ...] | None:
    """Choose a "result" that holds classes, unless another column is named as the prediction."""
    with_classes = [column for column in table.columns if _holds_classes(column, actual)]
    if any(column.hints.says_output for column in with_classes):
        return None
    named = [column for column in with_classes if _is_plainly_an_answer(column, actual)]
    if all(column.hints.truth_rank or _is_named_alike(column, actual) for column in named):
        return None
    return tuple(column.name for column in named)


def _features_beside_labels(made: Predictions, table: Table, actual: Column) -> list[Column]:
    """Give the columns that were taken as scores only for want of better ones."""
    predicted = [column for model in made.models for column in _labels(model, table)]
    if len(predicted) != 1 or not _is_plainly_an_answer(predicted[0], actual):
        return []
    return [
        score
        for model in made.models
        for score in _scores(model, table)
        if len(model.score_columns) == 1
        and not _is_plainly_an_answer(score, actual)
        and not evidence.is_cut_as_usual(predicted[0], score)
    ]


def _is_surely_the_answer(model: Model, table: Table, actual: Column) -> bool:
    predicted, scores = _labels(model, table), _scores(model, table)
    graded = predicted or scores
    if len(scores) > 1 or _is_plainly_an_answer(graded[0], actual):
        return True
    if predicted and scores:
        is_named = _is_plainly_an_answer(scores[0], actual)
        return is_named or evidence.is_cut_as_usual(predicted[0], scores[0])
    if any(column not in graded for column in _informative(table.columns)):
        return False
    return bool(predicted) or not (scores[0].title and evidence.are_unrelated(scores[0], actual))


def _is_plainly_an_answer(column: Column, actual: Column) -> bool:
    """Say whether its name, or classes that no feature would have, make it an answer.

    0 and 1, or yes and no, are not enough: a feature may have those too.
    """
    if column.is_empty:
        return False
    hints, has_classes = column.hints, _holds_classes(column, actual)
    if hints.says_output:  # But "credit_score" and "estimated_salary" are features.
        is_a_measurement = column.is_numeric and not (has_classes or column.is_in_unit_range)
        is_plain = not PROBABILITY_WORDS.isdisjoint(words(column.title)) or "raw" in hints.kinds
        if is_plain or not (hints.other_words and is_a_measurement):
            return True
    mention = ClassNames(actual.classes).find(column)
    return bool(
        _is_named_alike(column, actual)
        or hints.truth_rank >= PLAINLY_NAMED
        or not MODEL_WORDS.isdisjoint(hints.other_words)
        or (hints.other_words and ANSWER_WORDS.issuperset(hints.other_words))
        or (mention and is_a_score_name(mention) and _is_a_class_score(column, mention.before))
        or (has_classes and not column.is_numeric and not labels.conventional_pair(column.classes))
    )


def _is_a_class_score(column: Column, words_before: tuple[str, ...]) -> bool:
    """The feature "x1" is named after the class 1 only by chance."""
    return column.is_fractional and (not words_before or column.hints.says_role)


def _is_named_alike(column: Column, actual: Column) -> bool:
    return bool(column.title) and words(column.title) == words(actual.title)


def _holds_classes(column: Column, actual: Column) -> bool:
    return not column.is_fractional and evidence.holds_classes_of(column, actual)


def _informative(columns: Sequence[Column]) -> list[Column]:
    """Leave out an index, another id, and what is the same for all, such as the student's name."""
    return [c for c in columns if not (c.is_constant or c.is_counter or c.hints.says_id)]


def _labels(model: Model, table: Table) -> list[Column]:
    return [column for column in table.columns if column.name == model.predicted_column]


def _scores(model: Model, table: Table) -> list[Column]:
    return [column for column in table.columns if column.name in model.score_columns]


def _respelled(column: Column, actual: Column) -> Column:
    """Write as the truth does the classes that differ from just one of its own in their accents."""
    if column.is_numeric or column.distinct is None or column.is_distinct:
        return column
    written = column.distinct.to_pylist()
    names = {labels.key(name): name for name in actual.spellings if name}.values()
    meant = [
        cell if labels.key(cell) in actual.classes else labels.find_class(cell, names) or cell
        for cell in written
    ]
    if meant == written:
        return column
    places = pc.index_in(column.cells, value_set=column.distinct)
    return replace(column, cells=pc.take(pa.array(meant, column.cells.type), places))


def _no_answer(table: Table) -> Refusal:
    message = Message(
        "No column is clearly the answer: {names} could be features of the cases. Name the "
        'predicted class "prediction", or the score "probability".',
        names=table.names,
    )
    return Refusal(message)
