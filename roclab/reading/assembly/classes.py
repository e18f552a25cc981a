"""One list of classes for the actual and the predicted columns, and each row's index in it."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics import natural_order
from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.language.remedies import ANOTHER_COLUMN, or_choose
from roclab.predictions import Integers, Mask, labels
from roclab.predictions.conventions import MISSING_LABEL_WORDS
from roclab.reading import limits
from roclab.reading.choices import Choices
from roclab.reading.row_filter import split_setting
from roclab.reading.table import Table
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class LabelColumn:
    """A column of labels, with the key of each of its spellings. A missing label's key is ""."""

    column: Column
    keys: list[str]

    @property
    def is_filled(self) -> Mask:
        if all(self.keys):
            return np.ones(len(self.column.lines), dtype=bool)
        return np.array(list(map(bool, self.keys))).take(self.column.codes)

    def present(self, rows: Mask) -> list[int]:
        """List the indexes of the spellings that some rows have."""
        if rows.all():
            return [index for index, key in enumerate(self.keys) if key]
        found = np.flatnonzero(np.bincount(self.column.codes[rows]))
        return [int(index) for index in found if self.keys[index]]

    def encode(self, order: list[str]) -> Integers:
        """Give each row's index among some keys, or −1."""
        indexes = {key: index for index, key in enumerate(order)}
        return np.array([indexes.get(key, -1) for key in self.keys], np.int16).take(
            self.column.codes
        )


def respelled(table: Table, choices: Choices) -> Table:
    """Rewrite the classes that the user wants read as others, in the columns that hold classes."""
    if not choices.read_as:
        return table
    names = [name for name in (choices.truth, *choices.predicted) if name]
    chosen = [column for name in names for column in table.named(name)]

    def of(column: Column) -> Column:
        is_named = column.hints.says_role and not column.hints.says_score
        if not (column in chosen or is_named or not column.is_numeric) or not column.classes:
            return column
        known = column.classes
        pairs = (
            split_setting(text, lambda old: labels.key(old) in known) for text in choices.read_as
        )
        meant = {labels.key(old): new for old, new in pairs}
        cells = pa.array(list(map(meant.get, column.keys, column.spellings)), pa.string())
        return replace(column, cells=pc.take(cells, pc.index_in(column.cells, column.distinct)))

    return replace(table, columns=tuple(map(of, table.columns)))


def actual_labels(truth: Column, notes: list[Note]) -> LabelColumn:
    """Leave out what stands for no class: a blank, an NA among numbers, or PyTorch's −100."""
    real = set(truth.classes)
    others = real - {labels.IGNORE_MARK}
    is_a_class = ("100" in others and len(others) <= 2) or not all(map(str.isdigit, others))
    if others and others != real and not is_a_class:
        note = Note("In column {column}, -100 is PyTorch's mark for no class.", column=truth.name)
        notes.append(note)
        real = others
    return LabelColumn(truth, [key if key in real else "" for key in truth.keys])


def predicted_labels(column: Column, truth: Column, shift: int, notes: list[Note]) -> LabelColumn:
    """Give a column of predicted classes in the truth's terms."""
    if column.is_quantity:
        message = Message(
            "Column {column} holds quantities and not classes. Write a class in each row.",
            column=column.name,
        )
        raise Refusal(or_choose(message, Message("Or choose it as the score.")), "predicted")
    if column.distinct is None:
        raise Refusal(limits.too_many_classes(column.name), "predicted")
    real = labels.real_classes([*truth.keys, *column.keys])
    if column.classes.isdisjoint(MISSING_LABEL_WORDS) and truth.classes.isdisjoint(
        MISSING_LABEL_WORDS
    ):
        real -= MISSING_LABEL_WORDS
    keys = [key if key in real else "" for key in column.keys]
    if shift and column.classes != truth.classes:  # Another model may count as the truth does.
        keys = [str(int(key) + shift) if key.lstrip("-").isdecimal() else key for key in keys]
    # A class that the truth lacks may differ from one of its own in no more than an accent.
    unknown = {
        key for key in keys if key and key not in truth.classes and not labels.is_number(key)
    }
    meant = {key: labels.find_class(key, truth.classes) or key for key in unknown}
    return LabelColumn(column, _in_terms_of(truth, column, list(map(meant.get, keys, keys)), notes))


def name_classes(
    columns: list[LabelColumn], extra: list[str], rows: Mask, notes: list[Note]
) -> dict[str, str]:
    """Give each class's name by its key, in natural order. The first spelling is the name."""
    spellings: dict[str, list[str]] = {}
    for labelled in columns:
        for index in labelled.present(rows):
            key, spelling = labelled.keys[index], labelled.column.spellings[index]
            found = spellings.setdefault(key, [])
            if labels.key(spelling) != key:  # It was read in the truth's terms, as 1 for "yes".
                spelling = found[0] if found else key
            if spelling not in found:
                found.append(spelling)
        if len(spellings) > limits.MOST_CLASSES:
            raise Refusal(limits.too_many_classes(labelled.column.name))
    if merged := [spelling for found in spellings.values() if len(found) > 1 for spelling in found]:
        notes.append(
            Note("Spellings of the same word were taken as one class: {words}.", words=merged)
        )
    names = {key: key for key in extra} | {key: found[0] for key, found in spellings.items()}
    keys = {name: key for key, name in names.items()}
    return {keys[name]: name for name in natural_order(keys)}


def _in_terms_of(truth: Column, column: Column, keys: list[str], notes: list[Note]) -> list[str]:
    """Read 0/1 predictions of a no/yes truth as no/yes; refuse classes that are unrelated."""
    predicted_keys = set(keys) - {""}
    actual_pair = labels.conventional_pair(truth.classes)
    predicted_pair = labels.conventional_pair(predicted_keys)
    if actual_pair and predicted_pair and not predicted_keys <= set(actual_pair):
        note = Note(
            "In column {column}, {words} were read as {classes}.",
            column=column.name,
            words=predicted_pair,
            classes=actual_pair,
        )
        notes.append(note)
        return [dict(zip(predicted_pair, actual_pair, strict=True)).get(key, "") for key in keys]
    are_unrelated = predicted_keys and predicted_keys.isdisjoint(truth.classes)
    if are_unrelated and len(predicted_keys | truth.classes) > 2:
        message = Message(
            "The classes in column {column} ({predicted}) are not those in column {truth} "
            "({actual}). Write both in the same way.",
            column=column.name,
            predicted=natural_order(predicted_keys),
            truth=truth.name,
            actual=natural_order(truth.classes),
        )
        raise Refusal(or_choose(message, ANOTHER_COLUMN), "predicted")
    return keys
