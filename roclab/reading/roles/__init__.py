"""Which column is what: the actual class, each model's outputs, and the count."""

from collections.abc import Sequence
from dataclasses import dataclass

from roclab.language import Message
from roclab.language.refusal import Choice, Refusal
from roclab.reading.choices import Choices
from roclab.reading.roles.counts import find_count
from roclab.reading.roles.outputs import Output, find_predicted, find_scores, pair, said_predictions
from roclab.reading.roles.score_groups import group_scores
from roclab.reading.roles.truth import PLAINLY_NAMED, check_truth, find_truth
from roclab.reading.table import Table
from roclab.reading.table.column import Column
from roclab.reading.vocabulary import MODEL_COLUMNS


@dataclass(frozen=True)
class Roles:
    truth: Column
    outputs: list[Output]
    frequency: Column | None
    spare: list[Column]
    notes: list[Message]


def find_roles(table: Table, choices: Choices) -> Roles:
    if len(table.columns) < 2:
        message = Message(
            "The table has only one column, {name}. It needs the actual class and, beside it, a "
            "score or the predicted class.",
            name=table.names[0],
        )
        raise Refusal(message)
    truths = _chosen(table, [choices.truth] if choices.truth else [], "truth")
    scores = _chosen(table, choices.score or (), "score")
    predicted = _chosen(table, choices.predicted or (), "predicted")
    counts = _chosen(table, [choices.frequency] if choices.frequency else [], "frequency")
    plain = [c for c in scores if c.hints.truth_rank >= PLAINLY_NAMED and len(c.classes) == 2]
    if twice := [c.name for c in truths or plain if c in scores + predicted + counts]:
        message = Message(
            "Column {name} is the actual class, so it cannot have another role too.", name=twice[0]
        )
        raise Refusal(message, "truth")
    free = [c for c in table.columns if c not in truths + scores + predicted + counts]
    pool = [column for column in free if not _is_bookkeeping(column, table)]

    said = predicted or said_predictions(pool, scores, truths)
    truth = truths[0] if truths else find_truth(table, pool, said)
    check_truth(truth)
    pool = [column for column in pool if column is not truth]

    groups = group_scores(scores, truth.classes.union(*(c.classes for c in predicted)))
    if choices.predicted is None:
        predicted = find_predicted(truth, pool, said, has_scores=bool(scores))
    if choices.score is None:
        # A class may be called "loss" or "error", and so may its column of probabilities.
        wanted = [c for c in free if c in pool or c.title.casefold() in truth.classes]
        groups = find_scores(truth, [c for c in wanted if c not in predicted], predicted)
    outputs = pair(groups, predicted, choices)
    empty = [
        Message("Column {column} is empty.", column=column.name)
        for column in free
        if column.hints.says_output and column.is_empty
    ]
    if not outputs and empty:
        raise Refusal(empty[0], "score")
    if not outputs:
        message = Message(
            "Column {truth} holds the actual class, but it is not clear which holds the score or "
            "the predicted class. The columns are: {names}.",
            truth=truth.name,
            names=table.names,
        )
        raise Refusal(message, "score")
    place = {column.name: at for at, column in enumerate(table.columns)}
    for at, name in enumerate(choices.order):
        place |= {column.name: at - len(choices.order) for column in table.named(name)}
    outputs.sort(key=lambda output: min(place[column.name] for column in output.columns))

    used = [truth, *(column for output in outputs for column in output.columns)]
    spare = [column for column in free if column not in used]
    notes = empty + _on_guesses(truth, outputs, spare, choices)
    frequency = counts[0] if counts else None
    if choices.frequency is None:
        frequency = find_count(used, [c for c in spare if not _is_index(c, table)], notes)
    return Roles(truth, outputs, frequency, [c for c in spare if c is not frequency], notes)


def _chosen(table: Table, names: Sequence[str], choice: Choice) -> list[Column]:
    return list(dict.fromkeys(column for name in names for column in table.require(name, choice)))


def _is_index(column: Column, table: Table) -> bool:
    return (table.has_header and not column.title) or column.title.startswith("Unnamed:")


def _is_bookkeeping(column: Column, table: Table) -> bool:
    hints = column.hints
    if _is_index(column, table):
        return True
    if len(table.columns) == 2:  # Whatever they are called, there is nothing else.
        return hints.says_id and column.is_counter
    # A summary typed beside the table fills only a few rows.
    if 4 * sum(map(bool, column.sample)) < len(column.sample) and not hints.truth_rank:
        return True
    if hints.says_score and column.is_quantity:  # "match_score", "prob_focal_loss"
        return "correct" in hints.kinds
    if hints.says_bookkeeping or (hints.says_count and not column.is_fractional):
        return True
    return not hints.says_role and column.is_counter


def _on_guesses(
    truth: Column, outputs: list[Output], spare: list[Column], choices: Choices
) -> list[Message]:
    """Say what was taken without a name to go by, and what was passed over despite its name."""
    notes = []
    if not choices.truth and truth.hints.truth_rank < PLAINLY_NAMED:
        notes.append(Message("Column {name} was taken as the actual class.", name=truth.name))
    if choices.score is None and choices.predicted is None:
        lone = [o.scores for o in outputs if o.scores and not o.scores.by_class]
        guessed = [g.columns[0].name for g in lone if not (g.hints.says_output or g.columns[1:])]
        if guessed:
            notes.append(Message("Taken as a score: {names}.", names=guessed))
        left = [c for c in spare if c.hints.says_score or (guessed and c.is_quantity)]
        if names := list(dict.fromkeys(c.parent or c.name for c in left if c.is_numeric)):
            notes.append(
                Message("Not used: {names}. Choose any that is a model's score.", names=names)
            )
    notes += [
        Message(
            "Column {name} has several values ({values}), and all their rows are counted together.",
            name=column.name,
            values=column.spellings,
        )
        for column in spare
        if (column.hints.kinds == {"part"} or column.title.casefold() in MODEL_COLUMNS)
        and len(column.classes) > 1
    ]
    return notes
