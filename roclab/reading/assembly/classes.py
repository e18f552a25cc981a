"""One list of classes for the actual and the predicted columns, and each row's place in it."""

from dataclasses import dataclass

import numpy as np

from metrics import natural_order
from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Mask, labels
from roclab.predictions.conventions import MISSING_LABEL_WORDS
from roclab.reading import limits
from roclab.reading.names import PLAINLY_NAMED
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class LabelColumn:
    """A column of labels, with the key of each of its spellings. A missing label's key is ""."""

    column: Column
    keys: list[str]

    def rows_of(self, key: str) -> Mask:
        return np.array([each == key for each in self.keys])[self.column.codes]

    def present(self, usable: Mask) -> list[int]:
        """The places of the spellings that usable rows have."""
        codes = self.column.codes if usable.all() else self.column.codes[usable]
        return [int(place) for place in np.flatnonzero(np.bincount(codes))]

    def encode(self, order: list[str], usable: Mask) -> Integers:
        places = {key: place for place, key in enumerate(order)}
        table = np.array([places.get(key, -1) for key in self.keys], dtype=np.int16)
        return table[self.column.codes[usable]]


def label_columns(truth: Column, predicted: list[Column], notes: list[Note]) -> list[LabelColumn]:
    """Give the truth and then each predicted column, all in the truth's terms."""
    for column in predicted:
        if column.is_quantity:
            message = Message(
                "Column {column} holds quantities and not classes. Choose it as the score instead.",
                column=column.name,
            )
            raise Refusal(message, "predicted")
        if column.distinct is None:
            raise Refusal(limits.too_many_classes(column.name), "predicted")
    columns = [truth, *predicted]
    keys = [[labels.key(spelling) for spelling in column.spellings] for column in columns]
    real = labels.real_classes(key for some in keys for key in some)
    if all(column.classes.isdisjoint(MISSING_LABEL_WORDS) for column in columns):
        real -= MISSING_LABEL_WORDS
    keys = [[key if key in real else "" for key in some] for some in keys]
    return [
        LabelColumn(column, some if column is truth else _in_terms_of(truth, column, some, notes))
        for column, some in zip(columns, keys, strict=True)
    ]


def _in_terms_of(truth: Column, column: Column, keys: list[str], notes: list[Note]) -> list[str]:
    """Read 0/1 predictions of a no/yes truth as no/yes; refuse classes that are unrelated."""
    predicted_keys = set(keys) - {""}
    actual_pair = labels.conventional_pair(truth.classes)
    predicted_pair = labels.conventional_pair(predicted_keys)
    if actual_pair and predicted_pair and not predicted_keys <= set(actual_pair):
        notes.append(
            Note(
                "In column {column}, {words} were read as {classes}.",
                column=column.name,
                words=predicted_pair,
                classes=actual_pair,
            )
        )
        return [dict(zip(predicted_pair, actual_pair, strict=True)).get(key, "") for key in keys]
    if (
        predicted_keys
        and predicted_keys.isdisjoint(truth.classes)
        and len(predicted_keys | truth.classes) > 2
    ):
        message = Message(
            "The classes in column {column} ({predicted}) are not those in column {truth} "
            "({actual}). Write both in the same way, or choose another column.",
            column=column.name,
            predicted=natural_order(predicted_keys),
            truth=truth.name,
            actual=natural_order(truth.classes),
        )
        is_doubtful = truth.hints.truth_rank < PLAINLY_NAMED and column.hints.says_output
        raise Refusal(message, "truth" if is_doubtful else "predicted")
    return keys


def name_classes(
    columns: list[LabelColumn],
    extra: list[str],
    usable: Mask,
    notes: list[Note],
    order: list[str] | None,
) -> dict[str, str]:
    """Give each class's name by its key, in the order given or a natural one.

    The first spelling is the name.
    """
    spellings: dict[str, list[str]] = {}
    for labelled in columns:
        for place in labelled.present(usable):
            key, spelling = labelled.keys[place], labelled.column.spellings[place]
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
    given = [labels.key(name) for name in order or ()]
    ordered = [key for key in given if key in names] + [keys[n] for n in natural_order(keys)]
    return {key: names[key] for key in ordered}
