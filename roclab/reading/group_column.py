"""Finds the column that the user named for groups, and keeps its cells with the cases."""

from dataclasses import replace

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.predictions import ColumnRole, Identity, Predictions
from roclab.reading.roles.chosen import CHOSEN
from roclab.reading.table import Table

_MOST_LIKELY_GROUPS, _COLUMNS_TRIED, _ROWS_TRIED = 20, 30, 5000


def columns_for_groups(predictions: Predictions) -> list[str]:
    """List the columns that no model uses, and then the file's others."""
    spare = [column.name for column in predictions.other_columns]
    read = [each.column for each in predictions.reading if not each.is_of_answers]
    return list(dict.fromkeys([*spare, *read]))


def likely_group_column(predictions: Predictions) -> str | None:
    """Find the first spare column with a few values that repeat, as a site's or a fold's has."""
    for column in predictions.other_columns[:_COLUMNS_TRIED]:
        cells = column.cells[:: 1 + len(column.cells) // _ROWS_TRIED]
        if 2 <= len(set(cells)) <= min(_MOST_LIKELY_GROUPS, len(cells) // 2):
            return column.name
    return None


def with_group_column(
    predictions: Predictions, name: str, table: Table, answers: Table | None
) -> tuple[Predictions, str]:
    """Give the cases, and the name under which their `column` has the groups.

    It may be any column of the table, or a spare one of the file of actual classes.
    """
    if table.matrix and not answers and len(table.lines) != len(predictions.usable):
        raise Refusal(Message("A ready-made matrix has no column to make groups from."))
    spare = [column.name for column in predictions.other_columns]
    read = [each.column for each in predictions.reading if not each.is_of_answers]
    in_table = [column for column in table.named(name) if column.name in read]
    theirs = [column for column in (answers.named(name) if answers else ()) if column.name in spare]
    if not (in_table or theirs):
        names = list(dict.fromkeys([*read, *spare]))
        raise Refusal(
            Message("There is no column {name}. The columns are: {names}.", name=name, names=names)
        )
    column, others = (in_table or theirs)[0], predictions.other_columns
    if column.name not in spare:
        others = (*others, replace(column.as_other(), identity=Identity.NONE))

    def marked(each: ColumnRole) -> ColumnRole:
        is_it = each.column == column.name and each.role in ("id", "unused")
        return replace(each, role="group", reason=CHOSEN) if is_it else each

    reading = tuple(map(marked, predictions.reading))
    return replace(predictions, other_columns=others, reading=reading), column.name
