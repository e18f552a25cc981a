"""JSON and JSON Lines: a list of cases, or a list for each column."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from roclab.language import Message, Verbatim
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Array
from roclab.reading import limits
from roclab.reading.formats.grid import Grid, Progress, check_sheet, not_a_table
from roclab.reading.formats.named_arrays import arrange, confusion_grid
from roclab.reading.formats.sheet_choice import held_out_sheets, only_sheet
from roclab.reading.formats.text import start_of
from roclab.reading.names import hints

# Numbers stay as they were written, so that a long id keeps its digits.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_HAS_OBJECTS = re.compile(r'[\s\[]*\{\s*"')
_OPENS_A_LIST = re.compile(r"\s*\[")
_IS_ONE_LIST_A_LINE = re.compile(r"\s*\[[^\[\]\n]*\] *\n\s*\[")
_ROW_OPENING = re.compile(r'\[\s*+(\{\s*+"[^"]{0,200}"|\[)')
_GAP = re.compile(r"\s*,?\s*")
_BATCH = 20_000
_BYTES_A_CELL = 4
_MOST_EMPTY_FOR_EACH_VALUE = 10


def read_json(text: bytes, sheet: str | None, progress: Progress) -> Grid | None:
    """Give None for text that is not JSON, though it may begin with a bracket as NumPy's does."""
    start = start_of(text)
    has_objects = _HAS_OBJECTS.match(start)
    if not (has_objects or _OPENS_A_LIST.match(start)):
        return None
    try:
        return _grid(text.decode(), sheet, progress)
    except json.JSONDecodeError as error:
        if not has_objects:
            return None
        message = Message(
            "Line {line}: the JSON is damaged or cut short there.", line=Verbatim(error.lineno)
        )
        raise Refusal(message) from None
    except (RecursionError, UnicodeError):
        raise not_a_table() from None


def _grid(text: str, sheet: str | None, progress: Progress) -> Grid:
    _check_rows(text)
    opening = _OPENS_A_LIST.match(text)
    if opening and not _IS_ONE_LIST_A_LINE.match(text):
        end = len(text.rstrip()) - 1
        if text[end] != "]":
            raise json.JSONDecodeError("", text, end)
        return _of_cases(_values(text, opening.end(), end, progress))
    values = _values(text, 0, len(text), progress)
    first = list(islice(values, 2))
    if len(first) == 1 and isinstance(first[0], dict):
        return _of_object(first[0], sheet)
    limits.check_shape(rows=text.count("}\n") + text.count("]\n"))
    return _of_cases(value for some in (first, values) for value in some)


def _check_rows(text: str) -> None:
    """Refuse too many rows before any is decoded: they open alike, or are values of one list."""
    if row := _ROW_OPENING.search(text):
        limits.check_shape(rows=text.count(row[1], row.start(1)))
    for values in re.finditer(rf"\[[^\[\]{{}}]{{{limits.MOST_ROWS},}}+", text):
        limits.check_shape(rows=text.count(",", *values.span()))


def _values(text: str, start: int, end: int, progress: Progress) -> Iterator[object]:
    """Decode one value at a time: all at once would take ten times the text's memory."""
    count = 0
    while (start := _GAP.match(text, start).end()) < end:  # type: ignore[union-attr]
        value, start = _DECODER.raw_decode(text, start)
        yield value
        if (count := count + 1) % _BATCH == 0:
            progress(start / end)


def _of_object(whole: dict[str, Any], sheet: str | None) -> Grid:
    lists = {key: value for key, value in whole.items() if isinstance(value, list) and value}
    if {"columns", "data"} <= lists.keys():  # The "split" form of pandas.
        grid = _of_cases(lists["data"])
        if len(lists["columns"]) != len(grid.columns):
            raise not_a_table()
        return replace(grid, titles=list(map(_text, lists["columns"])))
    tables = [key for key, value in lists.items() if isinstance(value[0], dict)]
    # A list called "labels" beside records may be only their legend; "y_true" cannot.
    plain = (each for each in map(hints, lists.keys() - tables) if each.says_only_truth)
    if tables and not any(each.kinds & {"truth", "correct"} for each in plain):
        return _of_tables(whole, sorted(tables, key=lambda key: -len(lists[key])), sheet)
    of_columns = [key for key, value in whole.items() if _has_lists(value)]
    if held_out_sheets(of_columns):
        return _of_tables(whole, of_columns, sheet)
    if lists:
        return _of_lists(lists, sheet)
    if whole and all(isinstance(value, dict) for value in whole.values()):
        return _of_objects(whole)
    return _of_cases({"id": key, "value": value} for key, value in whole.items())


def _has_lists(value: object) -> bool:
    return isinstance(value, dict) and any(isinstance(each, list) for each in value.values())


def _of_tables(whole: dict[str, Any], tables: list[str], sheet: str | None) -> Grid:
    """Read one of several tables: the one named, else that of the test rows, else the first."""
    check_sheet(sheet, tables)
    if sheet is None and (held_out := held_out_sheets(tables)):
        name, note = only_sheet(held_out[0])
    else:
        name = sheet or tables[0]
        note = Note("The table was read from {name}.", name=name)
    table = whole[name]
    grid = _of_cases(table) if isinstance(table, list) else _of_object(table, None)
    notes = (note, *grid.notes) if len(tables) > 1 else grid.notes
    return replace(grid, sheets=tuple(tables), sheet=name, notes=notes)


def _of_lists(lists: dict[str, list[object]], sheet: str | None) -> Grid:
    arrays = {key: _array(values) for key, values in lists.items()}
    if grid := confusion_grid(arrays):
        return grid
    arranged = arrange(arrays, sheet)
    columns = {key: values.tolist() for key, values in arranged.arrays.items()}
    for key, values in arranged.arrays.items():
        if values.shape[1:] == (len(arranged.classes),):
            columns[key] = [dict(zip(arranged.classes, row, strict=True)) for row in columns[key]]
    cases = zip(*columns.values(), strict=True)
    grid = _of_cases(dict(zip(columns, case, strict=True)) for case in cases)
    return replace(grid, notes=arranged.notes, sheets=arranged.sheets, sheet=sheet)


def _array(values: list[Any]) -> Array:
    """Make a matrix of lists that have one length, and a vector of anything else."""
    widths = {len(value) if isinstance(value, list) else 0 for value in values}
    if len(widths) > 1 or max(widths) < 2:
        return np.fromiter(values, object, len(values))
    return np.fromiter(chain.from_iterable(values), object).reshape(len(values), -1)


def _of_objects(outer: dict[str, dict[str, object]]) -> Grid:
    """Read {column: {id: cell}}, as pandas writes by default, or {id: {column: cell}}."""
    inner = next(iter(outer.values()))
    outer_names, inner_names = (
        any(hints(key).says_role for key in islice(keys, 50)) for keys in (outer, inner)
    )
    # The columns are on the side whose keys name roles; failing that, on the side with fewer keys.
    if (inner_names, len(outer)) > (outer_names, len(inner)):
        return _of_cases({"": key, **case} for key, case in outer.items())
    limits.check_shape(columns=len(outer))
    cases: dict[str, dict[str, object]] = {}
    for name, column in outer.items():
        for key, cell in column.items():
            cases.setdefault(key, {"": key})[name] = cell
    return _of_cases(cases.values())


def _of_cases(cases: Iterable[object]) -> Grid:
    """Make a column of each key. Cases that are lists or single values have no header."""
    chunks: dict[str | int, list[pa.Array]] = {}
    rows = 0
    filled = 0
    remaining = iter(cases)
    while batch := [dict(_cells(case)) for case in islice(remaining, _BATCH)]:
        keys = dict.fromkeys([*chunks, *(key for case in batch for key in case)])
        limits.check_shape(rows + len(batch), len(keys))
        limits.check_bytes(_BYTES_A_CELL * len(keys) * (rows + len(batch)))
        filled += sum(map(len, batch))
        _check_filling(rows + len(batch), len(keys), filled)
        for key in keys:
            if key not in chunks:
                chunks[key] = [pa.repeat("", rows)]
            chunks[key].append(pa.array([case.get(key, "") for case in batch], pa.string()))
        rows += len(batch)
    has_header = any(isinstance(key, str) for key in chunks)
    return Grid(
        [pa.chunked_array(column, pa.string()) for column in chunks.values()],
        np.arange(1, rows + 1, dtype=np.int32),
        titles=list(map(str, chunks)) if has_header else None,
    )


def _check_filling(rows: int, keys: int, filled: int) -> None:
    if rows * keys - filled > limits.MOST_EMPTY_CELLS + _MOST_EMPTY_FOR_EACH_VALUE * filled:
        message = Message(
            "The records have {keys} different keys, and each has only a few, which leaves more "
            "than the limit of {limit} empty cells. Give every record the same keys.",
            keys=keys,
            limit=limits.MOST_EMPTY_CELLS,
        )
        raise Refusal(message)


def _cells(case: object, within: str = "") -> Iterator[tuple[str | int, str]]:
    if not isinstance(case, dict):
        yield from enumerate(map(_text, case if isinstance(case, list) else [case]))
        return
    for key, value in case.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{within}{key}.")
        else:
            yield within + key, _text(value)


def _text(value: object) -> str:
    """Write a value as a CSV would hold it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "" if value is None else json.dumps(value, ensure_ascii=False)
