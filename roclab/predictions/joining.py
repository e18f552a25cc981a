"""Finds the same case in two tables, by an id."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import repeat

import numpy as np

from roclab.predictions.arrays import Integers, Texts
from roclab.predictions.columns import Identity, OtherColumn

_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:\.0+)?")
_SCIENTIFIC = re.compile(r"\d\.\d{1,30}[eE]\+\d\d")
_FOLDER_OR_ENDING = re.compile(r"^.*[/\\]|\.[^\W\d_]\w{1,3}$")


def shared_ids(
    first: Sequence[OtherColumn], second: Sequence[OtherColumn]
) -> list[tuple[OtherColumn, OtherColumn]]:
    """Pair the columns that could be the same id in two tables, the likeliest first."""
    pairs = [
        (a, b)
        for a in first
        for b in second
        if Identity.NONE not in (a.identity, b.identity)
        and (a.key == b.key or a.identity == b.identity == Identity.NAMED)
    ]
    return sorted(pairs, key=lambda pair: (pair[0].key != pair[1].key, pair[0].identity))


def repeated_id(ids: Texts) -> str | None:
    """Give the first id that stands twice. A blank cell is no id."""
    cells = ids.tolist()
    if len(set(cells)) == len(cells):
        return None
    seen: set[str] = set()
    for cell in cells:
        if cell in seen:
            return str(cell)
        if cell:
            seen.add(cell)
    return None


def partners(ids: Texts, others: Texts) -> Integers:
    """Give the place of each id among the others, or -1. Neither may repeat an id.

    Ids are compared as written. If that leaves some alone, they are compared more loosely,
    unless that would merge two of them.

    >>> partners(np.array(["007", "9", "2.0"], object), np.array(["2", "7"], object)).tolist()
    [1, -1, 0]
    """
    best = _places(ids.tolist(), others.tolist())
    for loosen in (_plain_number, _bare_name):
        if np.count_nonzero(best >= 0) == min(len(ids), len(others)):
            break
        mine, theirs = _loosened(ids, loosen), _loosened(others, loosen)
        if mine and theirs:
            best = max(best, _places(mine, theirs), key=lambda found: (found >= 0).sum())
    return best


def _places(ids: list[str], others: list[str]) -> Integers:
    place_of = dict(zip(others, range(len(others)), strict=True)) | {"": -1}
    return np.fromiter(map(place_of.get, ids, repeat(-1)), np.int64, len(ids))


def _loosened(ids: Texts, loosen: Callable[[str], str]) -> list[str] | None:
    loose = list(map(loosen, ids.tolist()))
    return loose if len(set(loose)) == len(set(ids.tolist())) else None


def _plain_number(cell: str) -> str:
    """Write a whole number plainly.

    A spreadsheet turns the id 007 into 7, pandas into 7.0, and NumPy's savetxt into 7.0e+00.
    """
    number = _WHOLE_NUMBER.fullmatch(f"{Decimal(cell):f}" if _SCIENTIFIC.fullmatch(cell) else cell)
    return number[1] if number else cell


def _bare_name(cell: str) -> str:
    """Drop a file's folder, ending and capitals.

    One file lists test/Cat_1.png where the other lists cat_1.
    """
    return _plain_number(_FOLDER_OR_ENDING.sub("", cell)).casefold()
