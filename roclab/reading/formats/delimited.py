"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from roclab.language import Message, Verbatim
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.formats import printed
from roclab.reading.formats.grid import Grid, Progress, not_a_table
from roclab.reading.formats.text import START_CHARACTERS, start_of

_DELIMITERS = [",", ";", "\t", "|"]
_SAMPLE_LINES = 200
_BLOCK = 4 * limits.MEGABYTE
_QUICK = 16 * _BLOCK  # Parsed too soon for progress to show.
_COUNT_BLOCK = 2**17  # Bytes that stay in the processor's cache.
_SLACK = 100  # Lines that a header, titles and blank rows may add to the limit on rows.
_AFTER_THE_END = b" \n\x1a"
_LINE = re.compile(rb".*\n|.+")
_DECLARED = re.compile(rb'"?sep=([,;\t| ])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_Options = tuple[pyarrow.csv.ReadOptions, pyarrow.csv.ParseOptions, pyarrow.csv.ConvertOptions]

csv.field_size_limit(limits.MOST_BYTES)


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    quote: str = '"'
    escape: str | None = None

    def rows(self, text: bytes) -> list[list[str]]:
        """Split the first rows of a text."""
        reader = csv.reader(
            (line[0].decode(errors="ignore") for line in _LINE.finditer(text, endpos=_BLOCK)),
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )
        return list(islice(reader, 1000))

    def width(self, text: bytes) -> int:
        """Give the usual number of cells, which titles and typing slips need not have."""
        widths = Counter(len(row) for row in self.rows(text) if any(row))
        return max(widths, key=lambda width: (widths[width], width), default=1)


def read_delimited(text: bytes, progress: Progress) -> Grid:
    """Read UTF-8. Too many rows are refused before any is parsed."""
    limits.check_shape(rows=_count(text, np.equal, "\n") - _SLACK)
    if declared := _DECLARED.match(text):  # Excel's way to state the delimiter.
        text = text[declared.end() :]
    for layout in printed.layouts_of(start_of(text)):
        text = layout.prepare(text.decode()).encode()
    try:
        dialect = _Dialect(declared[1].decode()) if declared else _dialect(text)
        if dialect.delimiter == " ":
            text = printed.single_spaced(text.decode()).encode()
        elif f'{dialect.delimiter} "' in start_of(text) and not dialect.escape:
            text = printed.without_padding(text.decode(), dialect.delimiter).encode()
        width = dialect.width(text)
        limits.check_shape(columns=width)
        return _parse(_with_one_line_end(text), dialect, width, progress)
    except (csv.Error, pa.ArrowInvalid):
        raise not_a_table() from None


def _count(text: bytes, compare: np.ufunc, character: str) -> int:
    """Count the bytes for which `compare(byte, character)` holds. Non-ASCII ones are negative."""
    signed = np.frombuffer(text, np.int8)
    blocks = (signed[start : start + _COUNT_BLOCK] for start in range(0, len(text), _COUNT_BLOCK))
    return sum(int(np.count_nonzero(compare(block, ord(character)))) for block in blocks)


def _with_one_line_end(text: bytes) -> bytes:
    """End the text with exactly one line feed, without copying a text that already does."""
    is_so = text.endswith(b"\n") and text[-2:-1] not in _AFTER_THE_END
    return text if is_so else text.rstrip(_AFTER_THE_END) + b"\n"


def _dialect(text: bytes) -> _Dialect:
    """Find the dialect from the first lines. Rows with no delimiter are split at spaces."""
    lines = (start := start_of(text)).split("\n")
    if len(start) == START_CHARACTERS and len(lines) > 1:
        del lines[-1]
    lines = [line for line in lines if line.strip()][:_SAMPLE_LINES]
    dialect = _detect("\n".join(lines) + "\n")
    if dialect.width(text) == 1:
        return dialect if printed.is_a_list_of_words(lines) else replace(dialect, delimiter=" ")
    if dialect.delimiter == "," and printed.has_only_decimal_commas(lines):
        return replace(dialect, delimiter=" ")
    return dialect


def _detect(sample: str) -> _Dialect:
    """Let CleverCSV choose, if the sample has any character that another dialect would use."""
    default = _Dialect(",")
    if {*_DELIMITERS, "'", "\\"}.intersection(sample) <= {default.delimiter}:
        return default
    from clevercsv import Detector  # Its import takes longer than parsing a million rows.

    found = Detector().detect(sample, delimiters=_DELIMITERS)
    if found is None:
        return default
    return _Dialect(
        delimiter=found.delimiter or default.delimiter,
        quote="'" if found.quotechar == "'" else default.quote,
        escape="\\" if found.escapechar == "\\" else None,
    )


def _parse(data: bytes, dialect: _Dialect, width: int, progress: Progress) -> Grid:
    names = [str(index) for index in range(width)]
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    def options(is_parallel: bool) -> _Options:
        return (
            pyarrow.csv.ReadOptions(column_names=names, use_threads=is_parallel, block_size=_BLOCK),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter,
                quote_char=dialect.quote,
                escape_char=dialect.escape or False,
                newlines_in_values=dialect.quote.encode() in data,
                ignore_empty_lines=False,
                invalid_row_handler=None if is_parallel else set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )

    columns = _read(data, options, progress).columns
    if uneven:
        cells = {row: next(iter(dialect.rows(text.encode())), []) for row, text in uneven.items()}
        columns = _put_back(columns, cells)
    # The line on which each row starts, and then the line after the last.
    lines = np.arange(1, len(columns[0]) + 2, dtype=np.int32)
    notes: tuple[Note, ...] = ()
    if _may_have_whitespace(columns, data):
        lines[1:] += _extra_lines(columns, data)
        notes = _check_quotes(lines, data, dialect.quote)
        for index, cells in enumerate(columns):
            columns[index] = pc.utf8_trim_whitespace(cells)
    uneven_lines = frozenset(lines[list(uneven)].tolist())
    return Grid(columns, lines[:-1], None, dialect.delimiter, uneven_lines, notes=notes)


def _read(data: bytes, options: Callable[[bool], _Options], progress: Progress) -> pa.Table:
    """Parse a small text in this thread and a larger one in parallel, and stream the rest.

    Arrow tidies up on its own threads, which aborts a process that is leaving at that moment, as
    the command may be just after a small file. A larger one keeps it at work for long enough.
    """
    if len(data) <= _BLOCK:
        return pyarrow.csv.read_csv(pa.BufferReader(data), *options(False))
    if len(data) <= _QUICK:
        with suppress(pa.ArrowInvalid):  # An uneven row, which only one thread can number.
            return pyarrow.csv.read_csv(pa.BufferReader(data), *options(True))
    reader = pyarrow.csv.open_csv(pa.BufferReader(data), *options(False))
    batches = []
    for done, batch in enumerate(reader, 1):
        batches.append(batch)
        progress(min(1.0, done * _BLOCK / len(data)))
    return pa.Table.from_batches(batches, reader.schema)


def _put_back(columns: list[pa.Array], uneven: dict[int, list[str]]) -> list[pa.Array]:
    """Return rows with too few or too many cells to their places, padding what is short."""
    even = len(columns[0])
    width = max(len(columns), *map(len, uneven.values()))
    limits.check_shape(columns=width)
    limits.check_bytes(4 * (width - len(columns)) * (even + len(uneven)))
    is_uneven = np.zeros(even + len(uneven), dtype=bool)
    is_uneven[list(uneven)] = True
    order = np.where(is_uneven, even + is_uneven.cumsum(), (~is_uneven).cumsum()) - 1
    merged = []
    for index in range(width):
        chunks = columns[index].chunks if index < len(columns) else [pa.repeat("", even)]
        added = [row[index] if index < len(row) else "" for row in uneven.values()]
        merged.append(pa.chunked_array([*chunks, pa.array(added, pa.string())]).take(order))
    return merged


def _may_have_whitespace(columns: list[pa.Array], data: bytes) -> bool:
    """Say whether any cell may hold a space or a line feed, far more quickly than trimming them."""
    if _count(data, np.less_equal, " ") != len(columns[0]):
        return True
    # Each of those ends a row, unless a quote that is never closed has taken the last.
    return any(cells[-1].as_py().endswith("\n") for cells in columns)


def _extra_lines(columns: list[pa.Array], data: bytes) -> Integers:
    """Count the line feeds within cells, up to the end of each row."""
    extra = np.zeros(len(columns[0]), dtype=np.int32)
    if len(extra) != _count(data, np.equal, "\n"):
        for cells in columns:
            extra += np.asarray(pc.count_substring(cells, "\n")).cumsum(dtype=np.int32)
    return extra


def _check_quotes(lines: Integers, data: bytes, quote: str) -> tuple[Note, ...]:
    """Refuse a quotation mark that is never closed, and note cells that span several lines."""
    if lines[-1] == len(lines):
        return ()
    long = lines[:-1][np.diff(lines) > 1]
    if long[-1] == lines[-2] and data.count(quote.encode()) % 2:
        raise Refusal(
            Message(
                "Line {line}: a quotation mark opens a cell and nothing closes it. Close it or "
                "remove it.",
                line=Verbatim(long[-1]),
            )
        )
    note = Note(
        "Quoted cells run over several lines, starting at these: {lines}. Each counts as part "
        "of one row.",
        lines=[Verbatim(line) for line in long[:20]],
    )
    return (note,)
