"""What became of each of a table's columns, and the cells of those that no model uses."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal, TypeAlias

from roclab.language import Message
from roclab.predictions.arrays import Texts

Role: TypeAlias = Literal["truth", "score", "predicted", "frequency", "id", "group", "unused"]


@dataclass(frozen=True)
class ColumnRole:
    """What a file's column was taken for, and why."""

    file: str
    column: str
    role: Role
    reason: Message
    is_of_answers: bool = False  # Its file holds only the actual classes.


class Identity(IntEnum):
    """How well a column can tell cases apart across files. The best comes first."""

    NAMED = 0
    POSSIBLE = 1
    ROW_NUMBER = 2
    NONE = 3


@dataclass(frozen=True, eq=False)
class OtherColumn:
    """A column for grouping or joining. Its cells, one for each row of the table, load on demand.

    `key` is what another file's column must share to be the same one.
    """

    name: str
    load: Callable[[], Texts]
    key: str = ""
    identity: Identity = Identity.NONE

    @cached_property
    def cells(self) -> Texts:
        return self.load()
