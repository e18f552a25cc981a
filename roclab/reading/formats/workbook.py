"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from dataclasses import replace
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, PasswordError, SheetVisibleEnum

from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.reading.formats.grid import Grid, Progress, check_sheet, not_a_table
from roclab.reading.formats.workbook_parts import Extent, Workbook, workbook_of

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    KeyError,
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
        found = _first_table(book, names) if sheet is None else _load(book, sheet)
        if found.end and not data.startswith(b"PK"):
            Extent(found.end[0] + 1, found.end[1] + 1, len(data)).check(found.name)
        progress(0.5)
        grid = _grid(found)
    except PasswordError:
        raise Refusal(Message("The workbook has a password. Save a copy without one.")) from None
    except _DAMAGE:
        raise not_a_table() from None
    note = Note("The table was read from sheet {name}.", name=found.name)
    return replace(grid, sheets=names, sheet=found.name, notes=(note,) if len(names) > 1 else ())


def _load(book: Workbook, sheet: str) -> CalamineSheet:
    return book.open(sheet).get_sheet_by_name(sheet)


def _first_table(book: Workbook, names: tuple[str, ...]) -> CalamineSheet:
    """A cover sheet with a line or two of text is not data."""
    for name in names:
        sheet = _load(book, name)
        if min(sheet.height, sheet.width) >= 2 or sheet.height > 10:
            return sheet
    raise Refusal(Message("The workbook is empty: no sheet holds a table."))


def _grid(sheet: CalamineSheet) -> Grid:
    filled = {
        line: [_text(cell) for cell in row]
        for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
        if row.count("") < len(row)
    }
    return Grid.of_rows(list(filled.values()), list(filled))


def _text(cell: object) -> str:
    # A workbook stores every number as a float, the class 1 and the header 0 included.
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
