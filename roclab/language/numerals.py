"""How numbers are written. Both languages use a decimal point, as the files mostly do."""

import math
from decimal import Decimal


def _rounded(value: float, places: int) -> str:
    # Halves go up, as by hand: unnudged, format() would give 0.062 for 1/16.
    return f"{value * (1 + 1e-14):.{places}f}"


def _places(distance: float, least: int) -> int:
    """Add decimals until a value near its bound no longer looks like the bound itself."""
    return least if distance == 0 else max(least, min(-math.floor(math.log10(distance)), 9))


def rate(value: float) -> str:
    """Write a rate with three decimals, or more where 0.000 or 1.000 would be untrue.

    >>> rate(1 / 16), rate(1.0), rate(0.00004), rate(0.99996)
    ('0.063', '1.000', '0.00004', '0.99996')
    """
    if math.isinf(value):
        return exact(value)
    distance = min(abs(value), abs(1 - abs(value)))
    places = _places(distance, 3) if distance <= 0.0005 else 3
    return _rounded(value, places)


def percent(share: float) -> str:
    """Write a share as a percentage.

    >>> percent(0.125), percent(0.9999)
    ('12.5%', '99.99%')
    """
    distance = round(100 * min(share, abs(1 - share)), 12)
    places = _places(distance, 1) if distance <= 0.05 else 1
    return _rounded(100 * share, places) + "%"


def exact(number: float) -> str:
    """Write a threshold or a score so that it reads back as the same number.

    >>> exact(0.5), exact(3.0), exact(6e-05), exact(math.inf)
    ('0.5', '3', '0.00006', '∞')
    """
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = repr(float(number) + 0.0).removesuffix(".0")
    return f"{Decimal(text):f}" if 1e-7 <= abs(number) < 1e-4 else text


def p_value(p: float) -> str:
    """Write a p-value with its relation.

    >>> p_value(0.0321), p_value(1e-9)
    ('p = 0.032', 'p < 0.001')
    """
    return "p < 0.001" if p < 0.001 else f"p = {p:.4f}" if 0.049 < p < 0.051 else f"p = {p:.3f}"
