"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.delimited import not_a_table
from roclab.reading.formats.grid import Grid, Progress

_BYTES_A_CELL = 8
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def read_workbook(data: bytes, sheet: str | None, progress: Progress) -> Grid:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        by_visibility = sorted(
            book.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible
        )
        names = tuple(about.name for about in by_visibility)
        if sheet is not None and sheet not in names:
            message = Message(
                "There is no sheet {name}. The sheets are: {names}.", name=sheet, names=names
            )
            raise Refusal(message, "sheet")
        # A cover sheet with a line or two of text is not data.
        for name in names if sheet is None else [sheet]:
            found = book.get_sheet_by_name(name)
            limits.check_shape(found.height, found.width)
            if sheet is not None or min(found.height, found.width) >= 2 or found.height > 10:
                break
        else:
            raise Refusal(Message("The workbook is empty: no sheet holds a table."))
        progress(0.5)
        rows = [[_text(cell) for cell in row] for row in found.to_python(skip_empty_area=False)]
    except PasswordError:
        raise Refusal(Message("The workbook has a password. Save a copy without one.")) from None
    except _DAMAGE:
        raise not_a_table() from None
    notes = [Message("The table was read from sheet {name}.", name=name)] if names[1:] else []
    return replace(Grid.of_rows(rows), sheets=names, sheet=name, notes=tuple(notes))


def _check_unpacked(data: bytes) -> None:
    """Refuse by the archive's index and each sheet's stated extent, before cells are loaded."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(sum(part.file_size for part in archive.infolist()))
        for name in archive.namelist():
            if not name.startswith("xl/worksheets/") or not name.endswith(".xml"):
                continue
            with archive.open(name) as part:
                extent = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"', part.read(4096))
            if extent:
                width = sum((c - 64) * 26**power for power, c in enumerate(extent[1][::-1]))
                limits.check_shape(columns=width)
                limits.check_bytes(width * int(extent[2]) * _BYTES_A_CELL)


def _text(cell: object) -> str:
    # A workbook stores every number as a float, the class 1 and the header 0 included.
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
