"""Tells which of several files holds only the actual classes."""

from collections.abc import Sequence

from roclab.language.words import words
from roclab.predictions.cases import stem
from roclab.reading.names import hints
from roclab.reading.table import Table

_FILE_WORDS = {"solution", "solucion", "answers", "respuestas", "key", "hidden"}


def evident_answers(tables: Sequence[Table]) -> Table | None:
    """Of tables that cannot be evaluated alone, give the one that has classes and no output."""
    candidates = [table for table in tables if _may_hold_answers(table)]
    if len(candidates) > 1:
        candidates = [table for table in candidates if _is_named_so(stem(table.file))]
    return candidates[0] if len(candidates) == 1 and len(tables) > 1 else None


def _may_hold_answers(table: Table) -> bool:
    has_classes = any(column.classes and not column.is_distinct for column in table.columns)
    has_outputs = any(
        column.hints.says_output or (column.is_quantity and column.hints.truth_rank)
        for column in table.columns
    )
    is_a_list_of_scores = all(column.is_fractional for column in table.columns)
    return has_classes and not (has_outputs or is_a_list_of_scores or table.matrix)


def _is_named_so(name: str) -> bool:
    return "truth" in hints(name).kinds or not _FILE_WORDS.isdisjoint(words(name))
