"""A file's cells as text, before anything is known of headers or roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa

from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Integers

# Hears the share of the file that has been read.
Progress: TypeAlias = Callable[[float], object]


@dataclass(frozen=True)
class Grid:
    """Arrow columns of trimmed text with no nulls, and each row's line in the file.

    `titles` are given by formats that know their header. `delimiter` is that of a text
    file, in which `uneven_lines` had not the usual number of cells. `sheets` lists the tables
    of a file that holds several.
    """

    columns: list[pa.Array]
    lines: Integers
    titles: list[str] | None = None
    delimiter: str | None = None
    uneven_lines: frozenset[int] = frozenset()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[Note, ...] = ()

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Self:
        columns = [pa.chunked_array([cells], pa.string()) for cells in zip(*rows, strict=True)]
        return cls(columns, np.array(lines, dtype=np.int32))

    def first_rows(self, count: int) -> list[list[str]]:
        columns = (cells.slice(0, count).to_pylist() for cells in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]


def not_a_table() -> Refusal:
    return Refusal(
        Message(
            "The file is damaged, or is not a table. Save it as CSV, as a workbook (.xlsx, .xls, "
            ".ods), as JSON or as Parquet."
        )
    )


def check_sheet(sheet: str | None, names: Sequence[str]) -> None:
    if sheet is not None and sheet not in names:
        message = Message(
            "There is no sheet {name}. The sheets are: {names}.", name=sheet, names=tuple(names)
        )
        raise Refusal(message, "sheet")
