"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import logging
import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from bs4 import UnicodeDammit
from clevercsv import Detector

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.formats.grid import Grid, Progress

_DELIMITERS = ",;\t| "
_SAMPLE = 16 * 1024
_BLOCK = 4 * limits.MEGABYTE
_SLACK = 100  # Lines that a header, titles and blank rows may add to the limit on rows.
# The line under the header of a table from Markdown, SQL or Spark's show(), or a code fence.
_RULE = re.compile(r"^(?:[|+:,;\t -]*---[|+:,;\t -]*|```+\w* *)$", re.MULTILINE)
# Weka's plain text has a column that is blank wherever the prediction is right.
_WEKA_TEXT = re.compile(r"inst# +actual +predicted +error ")
_DECLARED = re.compile(r'"?sep=([,;\t| ])"?[,;\t ]*(?=\n)', re.IGNORECASE)

# It would warn on standard error about bytes that we go on to refuse.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_delimited(data: bytes, progress: Progress) -> Grid:
    limits.check_shape(rows=max(data.count(b"\n"), data.count(b"\r")) - _SLACK)
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or re.match(r'\[?\s*\{\s*"', text):  # Binary data, or JSON.
        raise not_a_table()
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    if _RULE.search(text, 0, _SAMPLE):
        text = _RULE.sub("", text)
    if _WEKA_TEXT.search(text, 0, _SAMPLE):
        text = re.sub(r" (error|\+) ", " ", text)
    delimiter, quote = _dialect(text, declared[1] if declared else _DELIMITERS)
    if re.search(r'[^\\"]\\"[^,;\t\n]', text[:_SAMPLE]):  # Spark escapes quotes with a backslash.
        text = text.replace('\\"', '""')
    if delimiter == " ":
        text = re.sub(r"(?m)^(?:# |[ \t])+|[ \t]+$", "", text)
        text = re.sub(r"[ \t]{2,}|\t", " ", text)
    elif f"{delimiter} {quote}" in text[:_SAMPLE]:
        text = re.sub(f"(?<={re.escape(delimiter)}) +(?={quote})", "", text)
    try:
        head = _split(text[: 64 * _SAMPLE].split("\n", 1000)[:1000], delimiter, quote)
        width = _width(head)
        limits.check_shape(columns=width)
        encoded = text.rstrip(" \n\x1a").encode(errors="replace") + b"\n"
        del text
        return _parse(encoded, delimiter, quote, width, progress)
    except (csv.Error, pa.ArrowInvalid):
        raise not_a_table() from None


def not_a_table() -> Refusal:
    return Refusal(
        Message(
            "The file is damaged, or is not a table. Save it as CSV, as a workbook (.xlsx, .xls, "
            ".ods) or as Parquet."
        )
    )


def _dialect(text: str, delimiters: str) -> tuple[str, str]:
    sample = text[:_SAMPLE]
    if len(text) > _SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    # Padding and remarks would pass for cells that are separated by spaces.
    lines = [line.strip(" ") for line in sample.split("\n") if line.strip()]
    sample = re.sub(" *([,;\t|]) *", r"\1", re.sub(" +", " ", "\n".join(lines[-200:])))
    # Names have spaces in them far more often than they have any other separator.
    bare = re.sub(r'"[^"\n]*"|\[[^\]\n]*\]', "x", sample).split("\n")
    for other, outside_numbers in ((",", r"\D,|,\D"), (";", ";"), ("\t", "\t"), ("|", r"\|")):
        is_everywhere = sum(other in line for line in bare) >= 0.9 * len(bare)
        if (
            is_everywhere
            and len(delimiters) > 1
            and re.search(outside_numbers, "".join(bare[-20:]))
        ):
            delimiters = delimiters.replace(" ", "")
    found = Detector().detect(sample + "\n", delimiters=list(delimiters))
    delimiter = found.delimiter if found and found.delimiter else delimiters[0]
    return delimiter, "'" if found and found.quotechar == "'" else '"'


def _split(lines: list[str], delimiter: str, quote: str) -> list[list[str]]:
    return list(csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True))


def _width(rows: list[list[str]]) -> int:
    """Give the usual number of cells, which titles and typing slips need not have."""
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _parse(data: bytes, delimiter: str, quote: str, width: int, progress: Progress) -> Grid:
    names = [str(place) for place in range(width)]
    uneven: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    reader = pyarrow.csv.open_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            quote_char=quote,
            newlines_in_values=quote.encode() in data,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    batches = []
    for done, batch in enumerate(reader, 1):
        batches.append(batch)
        progress(min(1.0, done * _BLOCK / len(data)))
    columns = pa.Table.from_batches(batches, reader.schema).columns
    del batches
    if uneven:
        cells = {row: _split([text], delimiter, quote)[0] for row, text in uneven.items()}
        columns = _put_back(columns, cells)
    lines = _lines(columns, data)
    notes = _check_quotes(lines, data, quote)
    for place, cells in enumerate(columns):
        columns[place] = pc.utf8_trim_whitespace(cells)
    return Grid(columns, lines[:-1], delimiter=delimiter, notes=notes)


def _put_back(columns: list[Any], uneven: dict[int, list[str]]) -> list[Any]:
    """Return rows with too few or too many cells to their places, padding what is short."""
    even = len(columns[0])
    width = max(len(columns), *map(len, uneven.values()))
    limits.check_shape(columns=width)
    limits.check_bytes(4 * (width - len(columns)) * (even + len(uneven)))
    is_uneven = np.zeros(even + len(uneven), dtype=bool)
    is_uneven[list(uneven)] = True
    order = np.where(is_uneven, even + is_uneven.cumsum(), (~is_uneven).cumsum()) - 1
    merged = []
    for place in range(width):
        chunks = columns[place].chunks if place < len(columns) else [pa.repeat("", even)]
        added = [row[place] if place < len(row) else "" for row in uneven.values()]
        merged.append(pa.chunked_array([*chunks, pa.array(added, pa.string())]).take(order))
    return merged


def _lines(columns: list[Any], data: bytes) -> Integers:
    """Give the line on which each row starts, and then the line after the last."""
    lines = np.arange(1, len(columns[0]) + 2, dtype=np.int32)
    if len(columns[0]) != data.count(b"\n"):
        for cells in columns:
            lines[1:] += np.asarray(pc.count_substring(cells, "\n")).cumsum(dtype=np.int32)
    return lines


def _check_quotes(lines: Integers, data: bytes, quote: str) -> tuple[Message, ...]:
    """A quotation mark that is not closed swallows rows, which must not go unnoticed."""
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
    note = Message(
        "Quoted cells run over several lines, starting at these: {lines}. Each counts as part "
        "of one row.",
        lines=[Verbatim(line) for line in long[:20]],
    )
    return (note,)
