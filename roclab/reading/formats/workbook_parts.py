"""Measures a workbook's sheet before it is loaded.

The loader fills the whole rectangle that a sheet's values span, so one far cell could take
gigabytes. Cells that are only coloured, and the sheets that are not in use, do not count.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, PasswordError

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.binary_sheets import XlsSheets, xlsb_links, xlsb_reach

_BYTES_A_CELL = 8  # The least that a format needs to store one.
_MOST_REPEATED_TEXT = 50 * limits.MEGABYTE  # The loader holds several copies of it.
_CHUNK, _OVERLAP = 4 * limits.MEGABYTE, 512
_FILLED = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]{1,3})(\d+)[^>]*+(?<!/)>\s*+<(?!/)""")
_ODS_TABLE = re.compile(rb"(<table:table\s[^>]*+(?<!/)>)(.*?)(?=</table:table>)", re.DOTALL)
_ODS_ELEMENT = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)(\s[^>]*|/?)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


@dataclass(frozen=True)
class Extent:
    """The last row and column that hold a value, and the bytes in which the sheet is stored.

    `repeated_text` counts the bytes that an .ods leaves out by saying that a cell repeats.
    """

    rows: int
    columns: int
    stored: int
    repeated_text: int = 0

    def check(self, sheet: str) -> None:
        if self.rows * self.columns > limits.MOST_EMPTY_CELLS + self.stored // _BYTES_A_CELL:
            message = Message(
                "The values of sheet {name} reach as far as {cell}, which leaves more than the "
                "limit of {limit} empty or repeated cells. Delete the stray value, or copy the "
                "table to a new sheet.",
                name=sheet,
                cell=Verbatim(f"{_letters(self.columns)}{self.rows}"),
                limit=limits.MOST_EMPTY_CELLS,
            )
            raise Refusal(message, "sheet")
        limits.check_shape(self.rows, self.columns)
        if self.repeated_text > _MOST_REPEATED_TEXT:
            message = Message(
                "Sheet {name} repeats the same text as far as row {row}, which is more than the "
                "limit of {limit} MB. Delete the repeated rows, or save the table as CSV.",
                name=sheet,
                row=Verbatim(self.rows),
                limit=_MOST_REPEATED_TEXT // limits.MEGABYTE,
            )
            raise Refusal(message, "sheet")


class Workbook(Protocol):
    def open(self, sheet: str | None = None) -> CalamineWorkbook:
        """Open it for the names of its sheets, or to load one that is within the limits."""


def workbook_of(data: bytes) -> Workbook:
    if not data.startswith(b"PK"):
        return _OldExcel(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    return _OpenDocument(archive) if "content.xml" in archive.namelist() else _Excel(data, archive)


class _OldExcel:
    """An .xls. The loader takes all its sheets at once, so it is given just the one in use."""

    def __init__(self, data: bytes) -> None:
        if "EncryptedPackage".encode("utf-16-le") in data:  # An .xlsx, locked in an .xls's wrapper.
            raise PasswordError
        self._sheets, self._size = XlsSheets(data), len(data)
        self._index = self._with_only(None)

    def open(self, sheet: str | None = None) -> CalamineWorkbook:
        if sheet is None:
            return self._index
        place = self._index.sheet_names.index(sheet)
        Extent(*self._sheets.reach(place), self._size).check(sheet)
        return self._with_only(place)

    def _with_only(self, place: int | None) -> CalamineWorkbook:
        return CalamineWorkbook.from_filelike(io.BytesIO(self._sheets.with_only(place)))


class _Excel:
    """An .xlsx or an .xlsb, whose sheets are loaded one at a time."""

    def __init__(self, data: bytes, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        shared = (
            part for part in archive.infolist() if re.match(r"xl/(_rels/)?[^/]+$", part.filename)
        )
        self._shared_bytes = sum(part.file_size for part in shared)
        limits.check_bytes(self._shared_bytes)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def open(self, sheet: str | None = None) -> CalamineWorkbook:
        if sheet is not None:
            for part in self._parts(sheet):
                limits.check_bytes(self._shared_bytes + part.file_size)
                self._extent(part).check(sheet)
        return self._book

    def _parts(self, sheet: str) -> list[zipfile.ZipInfo]:
        """Find the sheet's part; where the index does not name it, take every sheet's."""
        parts = [part for part in self._archive.infolist() if "sheets/" in part.filename]
        ids = {
            value
            for entry in self._entries("xl/workbook.xml")
            for key, value in entry.items()
            if key.endswith("}id") and entry.get("name") == sheet
        }
        links = self._entries("xl/_rels/workbook.xml.rels")
        if "xl/workbook.bin" in self._archive.namelist():
            ids = {xlsb_links(self._archive.read("xl/workbook.bin")).get(sheet, "")}
            links = self._entries("xl/_rels/workbook.bin.rels")
        targets = tuple(link["Target"].lstrip("/") for link in links if link.get("Id") in ids)
        return [part for part in parts if part.filename.endswith(targets)] or parts

    def _entries(self, name: str) -> Iterator[dict[str, str]]:
        if name in self._archive.namelist():
            for element in ElementTree.fromstring(self._archive.read(name)).iter():
                yield element.attrib

    def _extent(self, part: zipfile.ZipInfo) -> Extent:
        if part.filename.endswith(".bin"):
            return Extent(*xlsb_reach(self._archive.read(part)), part.file_size)
        rows = 0
        letters = set()
        text = b""
        with self._archive.open(part) as file:
            while chunk := file.read(_CHUNK):
                text = text[-_OVERLAP:] + chunk
                if cells := _FILLED.findall(text):
                    columns, numbers = zip(*cells, strict=True)
                    letters |= set(columns)
                    rows = max(rows, *map(int, set(numbers)))
        return Extent(rows, max(map(_number, letters), default=0), part.file_size)


class _OpenDocument:
    """An .ods. The loader takes all its sheets at once, so it is given just the one in use."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        names = [n for n in archive.namelist() if n in ("mimetype", "META-INF/manifest.xml")]
        limits.check_bytes(sum(archive.getinfo(n).file_size for n in [*names, "content.xml"]))
        self._others = {name: archive.read(name) for name in names}
        self._content = archive.read("content.xml")

    def open(self, sheet: str | None = None) -> CalamineWorkbook:
        def kept(table: re.Match[bytes]) -> bytes:
            name = re.search(rb"""table:name=(["'])(.*?)\1""", table[1])
            if sheet is None or not name or html.unescape(name[2].decode()) != sheet:
                return table[1]
            _open_document_extent(table[2]).check(sheet)
            return table[0]

        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in self._others.items():
                archive.writestr(name, data)
            archive.writestr("content.xml", _ODS_TABLE.sub(kept, self._content))
        file.seek(0)
        return CalamineWorkbook.from_filelike(file)


def _open_document_extent(table: bytes) -> Extent:
    """Rows and cells have no address here, but say how often they repeat."""
    row = column = last_row = last_column = repeated_text = row_repeats = 0
    for element in _ODS_ELEMENT.finditer(table):
        repeated = _ODS_REPEATS.search(element[2])
        repeats = int(repeated[1]) if repeated else 1
        if element[1] == b"table-row":
            row, column, row_repeats = row + repeats, 0, repeats
            continue
        column += repeats
        if b"value" in element[2] or b"formula" in element[2]:
            last_row, last_column = row, max(last_column, column)
        if b"string" in element[2] and row_repeats * repeats > 1:
            following = _ODS_ELEMENT.search(table, element.end())
            size = (following.start() if following else len(table)) - element.start()
            repeated_text += size * (row_repeats * repeats - 1)
    return Extent(last_row, last_column, len(table), repeated_text)


def _number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))


def _letters(number: int) -> str:
    """Name a column as a spreadsheet does.

    >>> _letters(26), _letters(60)
    ('Z', 'BH')
    """
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(65 + last)
