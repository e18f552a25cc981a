"""Which column is what: the actual class, each model's outputs, and the count."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roclab.language import Message
from roclab.reading import labels
from roclab.reading.choices import Choices
from roclab.reading.column import Column
from roclab.reading.score_groups import ScoreGroup, adds_up, group_scores
from roclab.reading.table import Table
from roclab.reading.truth import check_truth, find_truth, overlap, predicted_under_another_name
from roclab.refusal import Choice, Refusal


@dataclass(frozen=True)
class Output:
    """One model's columns."""

    scores: ScoreGroup | None
    predicted: Column | None

    @property
    def columns(self) -> list[Column]:
        scores = self.scores.columns if self.scores else ()
        return [*scores, *filter(None, [self.predicted])]


@dataclass(frozen=True)
class Roles:
    truth: Column
    outputs: list[Output]
    frequency: Column | None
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
    if twice := [column.name for column in truths if column in scores + predicted + counts]:
        message = Message("Column {name} cannot be the actual class and more.", name=twice[0])
        raise Refusal(message, "truth")
    free = [
        column for column in table.columns if column not in truths + scores + predicted + counts
    ]
    pool = [column for column in free if not _is_bookkeeping(column, table)]

    said = predicted or predicted_under_another_name(table, pool)
    said = said or [column for column in pool if _is_named_prediction(column) and column.classes]
    truth = truths[0] if truths else find_truth(table, pool, said)
    check_truth(truth)
    pool = [column for column in pool if column is not truth]

    groups = group_scores(scores, truth.classes.union(*(c.classes for c in predicted)))
    if choices.predicted is None:
        predicted = _predicted(truth, pool, said, has_scores=bool(scores))
    pool = [column for column in pool if column not in predicted]
    if choices.score is None:
        groups = _scores(truth, pool, predicted, table.has_header)
    outputs = _pair(groups, predicted, choices)
    if not outputs:
        message = Message(
            "Column {truth} holds the actual class, but it is not clear which holds the score or "
            "the predicted class. The columns are: {names}.",
            truth=truth.name,
            names=table.names,
        )
        raise Refusal(message, "score")

    notes = []
    if not truths and not truth.hints.truth_rank:
        notes.append(Message("Column {name} was taken as the actual class.", name=truth.name))
    used = {truth, *(column for output in outputs for column in output.columns)}
    if choices.frequency is None:
        counts = _counts([column for column in free if column not in used], table, notes)
    place = {column.name: at for at, column in enumerate(table.columns)}
    for at, name in enumerate(choices.order):
        place |= {column.name: at - len(choices.order) for column in table.named(name)}
    outputs.sort(key=lambda output: min(place[column.name] for column in output.columns))
    return Roles(truth, outputs, counts[0] if counts else None, notes)


def _chosen(table: Table, names: Sequence[str], choice: Choice) -> list[Column]:
    return list(dict.fromkeys(column for name in names for column in table.require(name, choice)))


def _is_index(column: Column, table: Table) -> bool:
    return (table.has_header and not column.title) or column.title.startswith("Unnamed:")


def _is_bookkeeping(column: Column, table: Table) -> bool:
    if column.hints.says_bookkeeping or (column.hints.says_count and not column.is_fractional):
        return True
    unexplained = not column.hints.says_role and len(table.columns) > 2
    return _is_index(column, table) or (unexplained and column.is_counter)


def _is_named_prediction(column: Column) -> bool:
    hints = column.hints
    named = "prediction" in hints.kinds and not hints.says_score
    return (named or (hints.kinds == {"raw"} and not column.is_numeric)) and not column.parent


def _predicted(
    truth: Column, pool: list[Column], said: list[Column], *, has_scores: bool
) -> list[Column]:
    """Find the columns of predicted labels. One named "prediction" may hold scores instead."""
    # A tree's probabilities can be all 0 and 1, and would pass for labels.
    groups = group_scores([column for column in said if column.is_numeric], truth.classes)
    probabilities = [c for g in groups if g.by_class and adds_up(g.columns) for c in g.columns]
    named = [c for c in said if c not in probabilities and _holds_labels(c, truth)]
    # Where classes come both as numbers and as words, take those that match the truth.
    named = [column for column in named if column.classes & truth.classes] or named
    if named:
        return named
    alike = [
        column
        for column in pool
        if not column.hints.says_output
        and not column.is_fractional
        and column.classes & truth.classes
        and overlap(truth.classes, column.classes) >= 0.5
    ]
    outputs = [column for column in pool if column.hints.says_output]
    if has_scores or outputs:
        # Beside "target", a "label" is the prediction; any other column of 0 and 1 is a feature.
        return [c for c in alike if truth.hints.truth_rank > c.hints.truth_rank >= 3]
    others = [column for column in pool if column not in alike and not column.is_fractional]
    are_words = not all(map(labels.is_number, truth.classes))
    return alike if are_words or not others else []


def _holds_labels(column: Column, truth: Column) -> bool:
    if not column.is_numeric:
        return True
    if column.is_fractional:
        return column.classes <= truth.classes
    if len(truth.classes) <= 2:  # Whole numbers of many values are a rating.
        return len(column.classes) <= 2 or len(column.classes - truth.classes) <= 1
    return True


def _scores(
    truth: Column, pool: list[Column], predicted: list[Column], has_header: bool
) -> list[ScoreGroup]:
    classes = truth.classes.union(*(c.classes for c in predicted if c.classes & truth.classes))
    numeric = [
        column
        for column in pool
        # A score of words is kept, to be refused with the line at fault.
        if (
            column.is_numeric
            or (column.hints.says_score and not column.hints.own and not predicted)
        )
        and "id" not in column.hints.kinds
    ]
    groups = group_scores(numeric, classes)
    named = [
        group
        for group in groups
        if group.hints.says_output
        or (group.by_class and any(c.is_fractional for c in group.columns))
        or (len(group.columns) > 1 and (group.by_class or not predicted or not has_header))
    ]
    if named:
        return _without_lesser(named)
    if predicted:
        return [group for group in groups if _separates(group.columns[0], predicted)]
    fractions = [group for group in groups if group.columns[0].is_fractional]
    probabilities = [group for group in fractions if group.columns[0].is_in_unit_range]
    if len(probabilities) == 1 or (probabilities and len(probabilities) == len(pool)):
        return probabilities
    return next((some for some in (fractions, groups) if len(some) == 1 and not fractions[1:]), [])


def _without_lesser(groups: list[ScoreGroup]) -> list[ScoreGroup]:
    """Drop logits beside their probabilities, and features such as "credit_score"."""

    def is_probability(group: ScoreGroup) -> bool:
        return all(column.is_in_unit_range for column in group.columns)

    def gives_way(group: ScoreGroup, other: ScoreGroup) -> bool:
        same_model = group.hints.own == other.hints.own
        if "raw" in group.hints.kinds and "raw" not in other.hints.kinds:
            return same_model
        if len(group.columns) == 1 < len(other.columns):  # The highest probability, repeated.
            highest = np.max([column.glimpse for column in other.columns], axis=0)
            if np.allclose(group.columns[0].glimpse, highest, atol=0.006, equal_nan=True):
                return True
        is_feature = bool(group.hints.own) and not is_probability(group)
        return is_feature and not other.hints.own and is_probability(other)

    return [g for g in groups if not any(gives_way(g, other) for other in groups if other is not g)]


def _separates(column: Column, predicted: list[Column]) -> bool:
    """An unnamed number is a score if some threshold on it gives the predicted labels."""
    known = ~np.isnan(column.glimpse)
    for other in predicted:
        in_order = np.array(other.sample)[known][np.argsort(column.glimpse[known])]
        if column.is_fractional and np.count_nonzero(in_order[1:] != in_order[:-1]) == 1:
            return True
    return False


def _pair(groups: list[ScoreGroup], predicted: list[Column], choices: Choices) -> list[Output]:
    """Make one model of a score and the predicted labels that go with it."""
    left = list(predicted)
    partners: dict[int, Column] = {}
    for place, group in enumerate(groups):
        same = [column for column in left if column.hints.own == group.hints.own]
        if same:
            partners[place] = same[0]
            left.remove(same[0])
    lonely = [place for place in range(len(groups)) if place not in partners]
    both_chosen = bool(choices.score and choices.predicted)
    if len(lonely) == len(left):
        for place, column in zip(lonely, list(left), strict=True):
            if both_chosen or (len(lonely) == 1 and _may_be_one(groups[place], column)):
                partners[place] = column
                left.remove(column)
    # Choosing a model's column leaves out the models that were not chosen.
    if choices.score and choices.predicted is None:
        left = []
    outputs = [Output(group, partners.get(place)) for place, group in enumerate(groups)]
    if choices.predicted and choices.score is None:
        outputs = [output for output in outputs if output.predicted]
    return outputs + [Output(None, column) for column in left]


def _may_be_one(group: ScoreGroup, predicted: Column) -> bool:
    first, second = set(group.hints.own), set(predicted.hints.own)
    return first <= second or second <= first or not group.columns[0].title or bool(group.by_class)


def _counts(spare: list[Column], table: Table, notes: list[Message]) -> list[Column]:
    """Take a count unasked only where nothing suggests that each row is one case."""
    spare = [column for column in spare if not _is_index(column, table)]
    counts = [column for column in spare if column.hints.says_count and column.is_numeric]
    if counts and len(spare) == 1:
        notes.append(
            Message("Each row counts as many cases as column {name} says.", name=counts[0].name)
        )
        return counts
    if counts:
        notes.append(
            Message(
                "Each row counts as one case. If column {name} is the number of cases, choose it "
                "as the frequency.",
                name=counts[0].name,
            )
        )
    return []
