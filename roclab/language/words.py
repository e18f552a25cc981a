"""The words of a name, however it is joined or accented."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import takewhile

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_Y_HAT = re.compile(r"y[\W_]hat")
_WORD = re.compile(r"[^\W\d_]+|\d+")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def words(name: str) -> list[str]:
    """Split a name however it is joined.

    >>> words("rawPrediction"), words("Puntuación_2")
    (['raw', 'prediction'], ['puntuacion', '2'])
    """
    spaced = _CAMEL_HUMP.sub(" ", without_accents(name))
    return _WORD.findall(_Y_HAT.sub("yhat", spaced.casefold()))


def without_affixes(names: list[str]) -> list[str]:
    """Take off the words that all names begin or end with.

    >>> without_affixes(["is_oak (true)", "is_olive (true)"])
    ['oak', 'olive']
    """
    pieces = [re.findall(r"[^\W\d_]+|(?<![^\W_])-\d+|\d+|.", name) for name in names]
    start = _shared_start(pieces)
    end = _shared_start(some[start:][::-1] for some in pieces)
    bare = ["".join(some[start : len(some) - end]).strip() for some in pieces]
    return bare if all(bare) else names


def _shared_start(lists: Iterable[list[str]]) -> int:
    return len(list(takewhile(lambda same: len(set(same)) == 1, zip(*lists, strict=False))))
