"""Which group each case is in, by the values of one column."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

import metrics
from roclab.language import Message, numerals
from roclab.language.refusal import Refusal
from roclab.language.typed_numbers import read_number
from roclab.predictions import Floats, Integers, Predictions, labels
from roclab.predictions.conventions import MISSING_WORDS
from roclab.predictions.pixels import IMAGE_COLUMN

MOST_GROUPS = 1000
MOST_UNBANDED = 20
BANDS = 5


@dataclass(frozen=True, eq=False)
class Grouping:
    """`codes` holds each row's place in `names`. The last name is None if values are missing."""

    column: str
    names: tuple[str | None, ...]
    codes: Integers
    is_banded: bool = False


def group_by(predictions: Predictions, column: str, *, bands: bool = False) -> Grouping:
    """With `bands`, more than 20 numbers are cut into five bands of about as many cases."""
    if predictions.pixels:
        return _by_image(predictions, predictions.pixels.images, column)
    cells = predictions.column(column).tolist()
    place = {value: at for at, value in enumerate(dict.fromkeys(cells))}
    values, codes = list(place), np.fromiter(map(place.__getitem__, cells), np.intp, len(cells))
    if bands and (numbers := _many_numbers(values)) is not None:
        return _banded(column, numbers[codes], predictions.frequency)
    # Spelling out every value of a column of ids would only delay its refusal.
    named = _named(values) if len(values) <= 2 * MOST_GROUPS else values
    if (count := len(named) + (len(named) < len(values))) > MOST_GROUPS:
        message = Message(
            "Column {column} has {count} different values, and the limit is {limit} groups. "
            "Choose a column with fewer, or put its values into bands.",
            column=column,
            count=count,
            limit=MOST_GROUPS,
        )
        raise Refusal(message)
    order = {name: at for at, name in enumerate(metrics.natural_order(named))}
    places = np.array([order.get(value, len(order)) for value in values], dtype=np.int16)
    return Grouping(column, (*order, None)[:count], places[codes])


def _by_image(predictions: Predictions, images: tuple[str, ...], column: str) -> Grouping:
    """An image's name is only a name: NA is not a missing value, and numbers form no bands."""
    if column.casefold() != IMAGE_COLUMN:
        message = Message(
            "Pixels can be grouped only by {image}, not by {column}.",
            image=IMAGE_COLUMN,
            column=column,
        )
        raise Refusal(message)
    place = {name: at for at, name in enumerate(images)}
    cells = predictions.column(IMAGE_COLUMN).tolist()
    codes = np.fromiter(map(place.__getitem__, cells), np.int16, len(cells))
    return Grouping(IMAGE_COLUMN, images, codes)


def _named(values: list[str]) -> list[str]:
    """Leave out what stands for a missing value. Among words, NA may be North America."""
    keys = {value: labels.key(value) for value in values}
    real = labels.real_classes(keys.values())
    return [value for value in values if keys[value] in real]


def _many_numbers(values: list[str]) -> Floats | None:
    """Read each value, with NaN for a missing one, if all are numbers and they are many."""
    numbers = np.full(len(values), math.nan)
    for at, value in enumerate(values):
        if value and value.casefold() not in MISSING_WORDS:
            numbers[at] = read_number(value)
            if not math.isfinite(numbers[at]):
                return None
    return numbers if np.isfinite(numbers).sum() > MOST_UNBANDED else None


def _banded(column: str, numbers: Floats, frequency: Integers | None) -> Grouping:
    """Equal values stay together, and a band is named by the lowest and highest that it holds."""
    known = ~np.isnan(numbers)
    values, places = np.unique(numbers[known], return_inverse=True)
    reached = np.bincount(places, None if frequency is None else frequency[known]).cumsum()
    tops = np.searchsorted(reached, reached[-1] * np.arange(1, BANDS) / BANDS)
    tops = np.unique([*tops, len(values) - 1])
    spans = [dict.fromkeys(values[[below + 1, top]]) for below, top in pairwise([-1, *tops])]
    names: list[str | None] = [" – ".join(map(numerals.exact, span)) for span in spans]
    # NaN sorts last, so a missing value falls after the highest band.
    codes = np.searchsorted(values[tops], numbers).astype(np.int16)
    return Grouping(column, tuple(names if known.all() else [*names, None]), codes, is_banded=True)
