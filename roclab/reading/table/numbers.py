"""Reads a whole column of numbers, whose cells show each other what a mark means."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from roclab.language.typed_numbers import DOUBTFUL, GROUPED, PLAIN, TIDYING
from roclab.predictions import Floats
from roclab.predictions.conventions import MISSING_WORDS
from roclab.reading.table.chunks import to_numpy

_BATCH = 2**20


class BadNumber(Exception):
    """A cell that is not a number, or (`doubtful`) that could be either of two."""

    def __init__(self, row: int, *, doubtful: bool = False) -> None:
        self.row = row
        self.doubtful = doubtful


def is_missing(cell: str) -> bool:
    return not cell or cell.casefold() in MISSING_WORDS


def check_thousands(cells: pa.Array, sample: list[str], delimiter: str) -> None:
    """Refuse 1.643 among numbers such as 143: if the mark groups thousands, their order changes."""
    for pattern in DOUBTFUL.values():
        either = f"{pattern}|^[+-]?[0-9]{{1,3}}$"
        if not all(is_missing(cell) or re.match(either, cell) for cell in sample):
            continue
        marked = pc.match_substring_regex(cells, pattern)
        if not pc.any(marked).as_py() or not _any(cells, "^[+-]?[0-9]+$"):
            continue
        # A program that writes 2 for 2.0 would not write 1.250 for 1.25.
        is_padded = _any(pc.filter(cells, marked), "0$")
        if is_padded or _any(cells, "^[+-]?[0-9]{3}$") or (delimiter == ";" and _any(cells, r"\.")):
            raise BadNumber(pc.index(marked, True).as_py(), doubtful=True)


def parse(cells: pa.Array, *, decimal_comma: bool, whole: bool = False) -> Floats:
    """Read a column to the nearest doubles, with NaN for missing cells.

    `decimal_comma` says that the file's layout suggests one. `whole` says that the cells are
    counts, so that 1,234 and 1.234 can only be thousands.
    """
    if not whole:
        try:
            return _doubles(cells)
        except pa.ArrowInvalid:
            pass
    missing = pc.is_in(pc.utf8_lower(cells), pa.array([*MISSING_WORDS, ""]))
    text = pc.if_else(missing, "nan", cells)
    if _any(text, r"[^0-9.,eE+\-%na]"):
        for pattern, replacement in TIDYING:
            text = pc.replace_substring_regex(text, pattern, replacement)
    text = _with_decimal_points(text, decimal_comma, whole)

    percents = pc.ends_with(text, "%")
    wrong = pc.invert(pc.or_(missing, pc.match_substring_regex(text, f"^{PLAIN}%?$")))
    if (row := pc.index(wrong, True).as_py()) >= 0:
        raise BadNumber(row)
    if not pc.any(percents).as_py():
        return _doubles(text)
    text = pc.utf8_rtrim(text, "%")
    # Moving the exponent gives the double nearest to 0.29; dividing 29 by 100 need not.
    shifted = pc.and_(percents, pc.invert(pc.match_substring_regex(text, "[eE]")))
    values = _doubles(pc.if_else(shifted, pc.binary_join_element_wise(text, "e-2", ""), text))
    values = np.where(np.asarray(pc.xor(percents, shifted)), values / 100, values)
    # Beside 88%, 0.4 is 40%; but 40 may be 40% that lost its sign.
    if (bare := ~np.asarray(percents) & (np.abs(values) > 1)).any():
        raise BadNumber(int(bare.argmax()), doubtful=True)
    return values


def as_written(values: NDArray[np.floating[Any]]) -> Floats:
    """Widen floats to the doubles that their shortest decimals stand for.

    >>> as_written(np.array([0.7], np.float32)).tolist()
    [0.7]
    """
    if values.dtype == np.float16:
        distinct, indexes = np.unique(values, return_inverse=True)
        return distinct.astype(str).astype(np.float64)[indexes]
    if values.dtype != np.float32:
        return values.astype(np.float64, copy=False)
    flat, wide = values.ravel(), np.empty(values.size)
    for start in range(0, values.size, _BATCH):
        written = pa.chunked_array([flat[start : start + _BATCH]]).cast(pa.string())
        wide[start : start + _BATCH] = _doubles(written)
    return wide.reshape(values.shape)


def _with_decimal_points(text: pa.Array, decimal_comma: bool, whole: bool) -> pa.Array:
    """Take out the marks that group thousands, and turn decimal commas into points."""
    grouping = {mark: pc.match_substring_regex(text, GROUPED[mark]) for mark in ",."}
    groups = {mark: pc.any(grouping[mark]).as_py() for mark in ",."}
    doubtful = {mark: pc.match_substring_regex(text, DOUBTFUL[mark]) for mark in ",."}
    decimal = {
        mark: pc.any(
            pc.and_not(pc.match_substring(text, mark), pc.or_(grouping[mark], doubtful[mark]))
        ).as_py()
        for mark in ",."
    }
    for mark, other in (",.", ".,"):
        if whole:
            # Counts written with three decimals all end in 000.
            groups[mark] |= _any(pc.filter(text, doubtful[mark]), "[1-9][0-9]{0,2}$")
            groups[mark] |= not decimal[mark] and _any(text, "^[0-9]+$")
        if groups[mark]:
            chosen = pc.or_(grouping[mark], doubtful[mark])
            text = pc.if_else(chosen, pc.replace_substring(text, mark, ""), text)
        elif not decimal[mark] and (row := pc.index(doubtful[mark], True).as_py()) >= 0:
            usual = decimal_comma if mark == "," else True
            if decimal[other] or not usual:
                raise BadNumber(row, doubtful=True)
    return pc.replace_substring(text, ",", ".")


def _any(text: pa.Array, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(text, pattern)).as_py())


def _doubles(text: pa.Array) -> Floats:
    return to_numpy(text, lambda cells: cells.cast(pa.float64()))
