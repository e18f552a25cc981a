"""A file's cells as text, before anything is known of headers or roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
import pyarrow as pa

from roclab.language import Message
from roclab.predictions import Integers

# Hears the share of the file that has been read.
Progress: TypeAlias = Callable[[float], object]


@dataclass(frozen=True)
class Grid:
    """Arrow columns of trimmed text with no nulls, and each row's line in the file.

    `titles` are given by formats that know their header. `delimiter` is that of a text
    file. `sheets` lists a workbook's sheets that hold data.
    """

    columns: list[Any]
    lines: Integers
    titles: list[str] | None = None
    delimiter: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[Message, ...] = ()

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]]) -> Self:
        columns = [pa.chunked_array([cells], pa.string()) for cells in zip(*rows, strict=True)]
        return cls(columns, np.arange(1, len(rows) + 1))

    def first_rows(self, count: int) -> list[list[str]]:
        columns = (cells.slice(0, count).to_pylist() for cells in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]
