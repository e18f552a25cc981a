"""The one reading of a number as people type it: 0.85, 0,85, 85%, 8.5E-1 or 1.234,5.

Whole columns are read by Arrow with these same patterns, so each must suit RE2 too.
"""

import math
import re

_SPACES = "[ \u00a0\u202f]"
PLAIN = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
TIDYING = (
    (r"^(?:tensor\(|np\.float[0-9]+\(|\[) *([^,()\[\] ]+) *[)\]]$", r"\1"),
    ("−", "-"),
    (f"{_SPACES}+%$", "%"),
    (f"([0-9]){_SPACES}([0-9]{{3}})", r"\1\2"),
)
_LEAD = r"^[+-]?[1-9][0-9]{0,2}"
# With both marks, or one mark twice, there is no doubt about which groups the thousands.
GROUPED = {
    ",": _LEAD + r"((,[0-9]{3})+\.[0-9]*|(,[0-9]{3}){2,})%?$",
    ".": _LEAD + r"((\.[0-9]{3})+,[0-9]*|(\.[0-9]{3}){2,})%?$",
}
DOUBTFUL = {mark: _LEAD + re.escape(mark) + "[0-9]{3}%?$" for mark in ",."}

_IS_PLAIN = re.compile(PLAIN).fullmatch
_HAS_A_DIGIT = re.compile("[0-9]").search
_INFINITE = re.compile(r"([+−-]?)(∞|inf|infinity|infinito)", re.IGNORECASE)


def read_number(typed: str) -> float:
    """Read a number, taking a lone comma for the decimal mark. NaN if it is none.

    >>> [read_number(typed) for typed in ("0,85", "29 %", "1.234,5", "−2e-1", "high")]
    [0.85, 0.29, 1234.5, -0.2, nan]
    """
    text = typed.strip()
    if _IS_PLAIN(text):
        return float(text)
    if not _HAS_A_DIGIT(text):
        return math.nan
    for pattern, replacement in TIDYING:
        text = re.sub(pattern, replacement, text)
    for mark, pattern in GROUPED.items():
        text = text.replace(mark, "") if re.match(pattern, text) else text
    bare = text.replace(",", ".").removesuffix("%")
    if not _IS_PLAIN(bare):
        return math.nan
    if not text.endswith("%"):
        return float(bare)
    # Moving the exponent gives the double nearest to 0.29; dividing 29 by 100 need not.
    return float(bare) / 100 if "e" in bare.lower() else float(bare + "e-2")


def read_number_or_infinity(typed: str) -> float:
    """Read a threshold, which may also be inf or −∞."""
    infinite = _INFINITE.fullmatch(typed.strip())
    if infinite:
        return math.inf if infinite[1] in ("", "+") else -math.inf
    return read_number(typed)


def is_number(typed: str) -> bool:
    return not math.isnan(read_number(typed))


def is_count(typed: str) -> bool:
    """Say whether it can be a number of cases, as 37, 37.0 and 1,870 can."""
    value = read_number(typed)
    is_grouped = any(re.match(pattern, typed) for pattern in DOUBTFUL.values())
    return value >= 0 and (value.is_integer() or is_grouped) and not typed.endswith("%")


def may_group_thousands(typed: str) -> bool:
    """Say whether a comma could mark thousands as well as decimals, as in 1,250."""
    return bool(re.match(DOUBTFUL[","], typed.strip())) and "%" not in typed
