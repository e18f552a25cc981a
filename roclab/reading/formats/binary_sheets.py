"""Finds the sheets of an .xls or an .xlsb, and how far their values reach, without loading them.

Both formats are series of records, as Microsoft's [MS-XLS] and [MS-XLSB] describe. An .xls keeps
them in a compound file, [MS-CFB].
"""

import struct
from collections.abc import Iterator

import numpy as np

_END, _SHEET, _MANY_NUMBERS = 0x0A, 0x85, 0xBD
_VALUES = frozenset({0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _MANY_NUMBERS})
_XLSB_ROW, _XLSB_VALUES, _XLSB_SHEET = 0, range(2, 12), 156
_PIECE, _ENTRY, _SMALL_STREAM, _NO_SECTOR = 64, 128, 4096, 0xFFFFFFFA


class XlsSheets:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._pieces = _workbook_pieces(data)
        self._stream = _joined(data, self._pieces)
        index = list(self._records(0))
        # Each sheet's entry in the index begins with the place of its records.
        self._entries = [at for kind, at, _ in index if kind == _SHEET]
        self._end_of_index = index[-1][1] - 4

    def reach(self, sheet: int) -> tuple[int, int]:
        """Give the last row and the last column that hold a value, counted from 1."""
        rows = columns = 0
        (start,) = struct.unpack_from("<I", self._stream, self._entries[sheet])
        for kind, at, size in self._records(start):
            if kind in _VALUES:
                row, column = struct.unpack_from("<HH", self._stream, at)
                if kind == _MANY_NUMBERS:
                    (column,) = struct.unpack_from("<H", self._stream, at + size - 2)
                rows, columns = max(rows, row + 1), max(columns, column + 1)
        return rows, columns

    def with_only(self, sheet: int | None) -> bytearray:
        """Give a copy of the file in which each other sheet ends where it begins."""
        copy, nothing = bytearray(self._data), struct.pack("<I", self._end_of_index)
        for entry in (at for place, at in enumerate(self._entries) if place != sheet):
            for at, byte in enumerate(nothing, entry):
                copy[self._pieces[at // _PIECE] + at % _PIECE] = byte
        return copy

    def _records(self, at: int) -> Iterator[tuple[int, int, int]]:
        """Give the kind, the place and the size of each record, as far as the closing one."""
        kind = None
        while kind != _END and at + 4 <= len(self._stream):
            kind, size = struct.unpack_from("<HH", self._stream, at)
            yield kind, at + 4, size
            at += 4 + size


def _workbook_pieces(data: bytes) -> list[int]:
    """Give the place in a compound file of each 64 bytes of its workbook."""
    size = 1 << data[30]
    directory, _, _, small_table, _, more = struct.unpack_from("<6I", data, 48)

    def pieces(sectors: list[int]) -> list[int]:
        return [at for s in sectors for at in range((s + 1) * size, (s + 2) * size, _PIECE)]

    def numbers(sectors: list[int]) -> list[int]:
        return list(np.frombuffer(_joined(data, pieces(sectors)), "<u4").tolist())

    listed = list(struct.unpack_from("<109I", data, 76))
    while more < _NO_SECTOR and len(listed) < len(data) // size:
        *others, more = numbers([more])
        listed += others
    table = numbers([sector for sector in listed if sector < _NO_SECTOR])
    entries = _joined(data, pieces(_chain(table, directory)))
    streams = {
        name.decode("utf-16-le", "replace").partition("\0")[0].casefold(): (start, length)
        for name, start, length in struct.iter_unpack("<64s52xII4x", entries)
    }
    start, length = streams.get("workbook") or streams["book"]
    if length >= _SMALL_STREAM:
        return pieces(_chain(table, start))
    # Small streams share the sectors of the first entry.
    shared = pieces(_chain(table, struct.unpack_from("<I", entries, _ENTRY - 12)[0]))
    return [shared[piece] for piece in _chain(numbers(_chain(table, small_table)), start)]


def _chain(table: list[int], sector: int) -> list[int]:
    chain: list[int] = []
    while sector < len(table) and len(chain) < len(table):
        chain.append(sector)
        sector = table[sector]
    return chain


def _joined(data: bytes, pieces: list[int]) -> bytes:
    return b"".join(data[at : at + _PIECE] for at in pieces)


def xlsb_links(index: bytes) -> dict[str, str]:
    """Give each sheet's name, with the id of the link to its part."""
    links = {}
    for kind, at in _xlsb_records(index):
        if kind == _XLSB_SHEET:
            link, at = _xlsb_text(index, at + 8)
            links[_xlsb_text(index, at)[0]] = link
    return links


def xlsb_reach(sheet: bytes) -> tuple[int, int]:
    """Give the last row and the last column that hold a value, counted from 1."""
    row = rows = columns = 0
    for kind, at in _xlsb_records(sheet):
        if kind == _XLSB_ROW:
            (row,) = struct.unpack_from("<I", sheet, at)
        elif kind in _XLSB_VALUES:
            (column,) = struct.unpack_from("<I", sheet, at)
            rows, columns = max(rows, row + 1), max(columns, column + 1)
    return rows, columns


def _xlsb_records(part: bytes) -> Iterator[tuple[int, int]]:
    at = 0
    while at < len(part):
        kind, at = _xlsb_number(part, at)
        size, at = _xlsb_number(part, at)
        yield kind, at
        at += size


def _xlsb_number(part: bytes, at: int) -> tuple[int, int]:
    """Read seven bits from each byte, for as long as the eighth says that more follow."""
    if part[at] < 128:
        return part[at], at + 1
    higher, end = _xlsb_number(part, at + 1)
    return part[at] - 128 + 128 * higher, end


def _xlsb_text(part: bytes, at: int) -> tuple[str, int]:
    (length,) = struct.unpack_from("<i", part, at)
    end = at + 4 + 2 * max(0, length)
    return part[at + 4 : end].decode("utf-16-le"), end
