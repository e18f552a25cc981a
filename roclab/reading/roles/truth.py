"""Finds the column of actual classes, from names and values together."""

from collections.abc import Sequence

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.roles.class_names import ClassNames
from roclab.reading.roles.evidence import is_the_highest, overlap, say_the_same
from roclab.reading.table import Table
from roclab.reading.table.column import Column

PLAINLY_NAMED = 3


def find_truth(table: Table, pool: Sequence[Column], predicted: Sequence[Column]) -> Column:
    """Choose among the `pool`, given the columns known to hold `predicted` labels."""
    candidates = [c for c in pool if c not in predicted and not c.hints.says_score]
    candidates = [column for column in candidates if "prediction" not in column.hints.kinds]
    candidates = [c for c in candidates if not (c.hints.says_output and c.is_fractional)]
    outputs = [column for column in pool if column.hints.says_output]
    named = [column for column in candidates if column.hints.truth_rank >= PLAINLY_NAMED]
    # A feature may be called "class" or "response" too, so those yield to better evidence.
    if named and all(column.hints.truth_rank == PLAINLY_NAMED for column in named):
        others = [column for column in candidates if column not in named and column.classes]
        mentioned = [c for c in others if any(_mentions(output, c) for output in outputs)]
        named = [c for c in mentioned if _fits(c, outputs)] or named
        if not predicted and len(outputs) == 1 and all(len(c.classes) > 2 for c in named):
            binary = [c for c in others if c.classes == {"0", "1"}]
            if binary and not _names_columns(named[0], pool):
                raise _several([*named, *binary])
    usable = [column for column in named or candidates if column.classes]
    if named and not usable:
        return max(named, key=lambda column: column.hints.truth_rank)  # To be refused by name.

    def merit(column: Column) -> tuple[float, ...]:
        rank = column.hints.truth_rank
        fit = max((overlap(column.classes, other.classes) for other in predicted), default=0)
        mentioned = any(_mentions(other, column) for other in outputs)
        two_classes = len(column.classes) == 2 and not predicted
        # Of two columns with the classes that the probabilities name, one is the prediction.
        with_scores = _names_columns(column, pool) * (2 - is_the_highest(column, pool))
        evidence = (fit > 0, mentioned, with_scores, rank, fit, two_classes)
        return (rank, *evidence) if named else evidence

    merits = {column: merit(column) for column in usable}
    best = [column for column in usable if merits[column] == max(merits.values())]
    if len(best) == 1 and (any(merits[best[0]]) or _is_the_only_one(best[0], usable, predicted)):
        return best[0]
    if best and any(merits[best[0]]):
        if named and all(say_the_same(best[0], other) for other in best[1:]):
            return best[0]
        raise _several(best)
    if said := [column.name for column in predicted if column.hints.truth_rank]:
        message = Message(
            "Column {name} seems to be the predicted class, since the score is a confidence that "
            "is never low, and no other column holds the actual class.",
            name=said[0],
        )
        raise Refusal(message, "truth")
    message = Message(
        "No column seems to hold the actual class, and predictions cannot be judged without it. "
        "The columns are: {names}.",
        names=table.names,
    )
    raise Refusal(message, "truth")


def check_truth(column: Column) -> None:
    if column.is_quantity:
        message = Message(
            "Column {column} holds quantities, such as {values}, and not classes. This looks like "
            "the output of a regression; a classifier is judged against actual classes.",
            column=column.name,
            values=[cell for cell in column.sample if cell][:3],
        )
        raise Refusal(message, "truth")
    if column.distinct is None or len(column.classes) > limits.MOST_CLASSES:
        raise Refusal(limits.too_many_classes(column.name), "truth")
    if not column.classes:
        raise Refusal(Message("Column {column} is empty.", column=column.name), "truth")


def _several(columns: list[Column]) -> Refusal:
    message = Message(
        "More than one column could hold the actual class: {names}.",
        names=[column.name for column in columns],
    )
    return Refusal(message, "truth")


def _fits(column: Column, outputs: list[Column]) -> bool:
    return len(column.classes) == 2 or any(overlap(column.classes, c.classes) for c in outputs)


def _mentions(output: Column, column: Column) -> bool:
    """As "Prediction (default)" mentions "default"."""
    return bool(column.hints.own) and set(column.hints.own) <= set(output.hints.own)


def _names_columns(column: Column, pool: Sequence[Column]) -> bool:
    """Its classes appear in the names of columns of probabilities."""
    names = ClassNames(column.classes)
    return any(other.is_fractional and names.find(other) for other in pool if other is not column)


def _is_the_only_one(column: Column, usable: list[Column], predicted: Sequence[Column]) -> bool:
    return len(usable) == 1 and not predicted and 2 * len(column.classes) <= len(column.cells)
