"""Excel and OpenDocument workbooks."""

import struct
import zipfile
import zlib
from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, PasswordError, SheetVisibleEnum

from roclab.language import Message
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.reading.formats.grid import Grid, Progress, check_sheet, not_a_table
from roclab.reading.formats.workbook_parts import Workbook, workbook_of

_BATCH = 10_000
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,
    struct.error,
    OSError,
    RuntimeError,
    ValueError,
)


def read_workbook(data: bytes, sheet: str | None, progress: Progress) -> Grid:
    try:
        book = workbook_of(data)
        by_visibility = sorted(
            book.open().sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible
        )
        names = tuple(about.name for about in by_visibility)
        check_sheet(sheet, names)
        found, notes = _first_table(book, names) if sheet is None else (_load(book, sheet), [])
        progress(0.5)
        grid = _grid(found)
    except PasswordError:
        raise Refusal(Message("The workbook has a password. Save a copy without one.")) from None
    except _DAMAGE:
        raise not_a_table() from None
    if len(names) > 1:
        notes.append(Note("The table was read from sheet {name}.", name=found.name))
    return replace(grid, sheets=names, sheet=found.name, notes=tuple(notes))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """Give none for a file that cannot be opened; reading it says why."""
    try:
        return tuple(about.name for about in workbook_of(data).open().sheets_metadata)
    except _DAMAGE:
        return ()


def _load(book: Workbook, sheet: str) -> CalamineSheet:
    return book.open(sheet).get_sheet_by_name(sheet)


def _first_table(book: Workbook, names: tuple[str, ...]) -> tuple[CalamineSheet, list[Note]]:
    """A cover sheet with a line or two of text is not data, and may have a stray value."""
    refusals: list[Refusal] = []
    for name in names:
        try:
            sheet = _load(book, name)
        except Refusal as refusal:
            if refusal.choice != "sheet":
                raise
            refusals.append(refusal)
            continue
        if min(sheet.height, sheet.width) >= 2 or sheet.height > 10:
            return sheet, [_passed_over(refusal) for refusal in refusals]
    if refusals:
        raise refusals[0]
    raise Refusal(Message("The workbook is empty: no sheet holds a table."))


def _passed_over(refusal: Refusal) -> Note:
    warning = WarningNote("An earlier sheet was passed over. {reason}", reason=refusal.message)
    return warning.settled_by("sheet")


def _grid(sheet: CalamineSheet) -> Grid:
    """Convert some rows at a time: as Python's objects, cells take ten times the memory."""
    if sheet.start is None:
        return Grid.of_rows([], [])
    # The loader gives the blank rows above the first value, but not the blank columns before it.
    rows = enumerate(sheet.iter_rows(), 1)
    filled = ((line, row) for line, row in rows if row.count("") < len(row))
    chunks: list[list[pa.Array]] = [[] for _ in range(sheet.width)]
    lines: list[int] = []
    while batch := dict(islice(filled, _BATCH)):
        lines += batch
        for column, cells in zip(chunks, zip(*batch.values(), strict=True), strict=True):
            column.append(pa.array(list(map(_text, cells)), pa.string()))
    blanks = [[pa.repeat("", len(lines))]] * sheet.start[1]
    columns = [pa.chunked_array(column, pa.string()) for column in (*blanks, *chunks)]
    return Grid(columns if lines else [], np.array(lines, dtype=np.int32))


def _text(cell: object) -> str:
    # A workbook stores every number as a float, the class 1 and the header 0 included.
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
