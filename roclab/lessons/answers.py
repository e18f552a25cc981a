"""A student's answer: its value, and how exactly it was written."""

import math
import re
from dataclasses import dataclass

from roclab.language.typed_numbers import read_number

_NUMBER = r"[\d.,]{1,40}%?"
_TERM = rf"{_NUMBER}(?:[*·×]{_NUMBER})?|\({_NUMBER}(?:[+*·×]{_NUMBER})*\)"
_NOISE = 1e-9
_FEWEST_DECIMALS = 2


@dataclass(frozen=True)
class Answer:
    """`decimals` is None for an exact answer: a fraction or a count."""

    value: float
    decimals: int | None

    def fits(self, value: float) -> bool:
        """Say whether this is the value, rounded or cut off where the writing ends."""
        if self.decimals is None:
            return math.isclose(self.value, value)
        unit, lost = 10.0 ** -max(self.decimals, _FEWEST_DECIMALS), value - self.value
        return -unit / 2 - _NOISE <= lost < unit - _NOISE

    def is_near(self, value: float) -> bool:
        """Be less strict, since rounding on the way spoils the third decimal."""
        is_close = self.decimals is not None and abs(value - self.value) < 0.005 - _NOISE
        return is_close or self.fits(value)


def read_answer(typed: str) -> Answer:
    """Read 3/4, 75%, 0.75 or 0,75, or working such as 3/(3+1) = 0.75. NaN for anything else.

    >>> [read_answer(typed).value for typed in ("3 / 4", "75 %", ",75", "2·3/(2·3+1+1)")]
    [0.75, 0.75, 0.75, 0.75]
    >>> [read_answer(typed).decimals for typed in ("3/4", "75.0%", "0,750", "3/4=0.75")]
    [None, 3, 3, 2]
    """
    text = re.sub(r"\s*([/+%*·×()])\s*", r"\1", typed.rpartition("=")[2].strip())
    found = re.fullmatch(rf"(?P<top>{_TERM})(?:/(?P<bottom>{_TERM}))?", text)
    if not found:
        return Answer(math.nan, None)
    top = _sum_of_products(found["top"])
    if found["bottom"]:
        bottom = _sum_of_products(found["bottom"])
        return Answer(top / bottom if bottom else math.nan, None)
    digits = max(map(len, re.findall(r"[.,](\d+)", text)), default=0)
    return Answer(top, digits + 2 * ("%" in text))


def _sum_of_products(term: str) -> float:
    products = (re.split("[*·×]", part) for part in term.strip("()").split("+"))
    return sum(math.prod(map(read_number, factors)) for factors in products)
