"""Counts pixels by score and class. Scores are rounded down to a multiple of a power of ten.

Rounding down leaves `score ≥ θ` as it was for every θ that is such a multiple, and counts at one
power can be merged into those at a higher one without the pixels.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.predictions import Floats, Integers, Mask
from roclab.reading.formats.raster import Plane, Raster

MOST_ROWS = 2_100_000  # Enough for three decimals on 1,000 images.
_FLOAT_DIGITS, _WHOLE_DIGITS = 4, 5
_FINEST_POWER = -12


@dataclass(frozen=True, eq=False)
class Histogram:
    """`counts` has a row for each score, which is `steps` × 10 ** `power`: background, object."""

    power: int
    steps: Integers
    counts: Integers

    @classmethod
    def of(cls, scores: Plane, is_object: Mask) -> Self:
        power = power_for(scores)
        steps = steps_of(scores, power)
        lowest = int(steps.min())
        steps -= lowest
        steps *= 2
        steps += is_object
        cells = np.bincount(steps.ravel())
        counts = np.pad(cells, (0, len(cells) % 2)).reshape(-1, 2)
        used = np.flatnonzero(counts.any(axis=1))
        return cls(power, used + lowest, counts[used])

    def at(self, power: int) -> Self:
        if power <= self.power:
            return self
        steps, starts = np.unique(coarser(self.steps, power - self.power), return_index=True)
        return type(self)(power, steps, np.add.reduceat(self.counts, starts))


class Histograms:
    """One for each image, all at the finest power that keeps their rows within the limit."""

    def __init__(self) -> None:
        self.each: list[Histogram] = []
        self.power = _FINEST_POWER
        self._rows = 0

    def add(self, histogram: Histogram) -> None:
        if histogram.power > self.power:
            self._round_to(histogram.power)
        self.each.append(histogram.at(self.power))
        self._rows += int(np.count_nonzero(self.each[-1].counts))
        while self._rows > MOST_ROWS:
            self._round_to(self.power + 1)

    def _round_to(self, power: int) -> None:
        self.power, self.each = power, [each.at(power) for each in self.each]
        self._rows = sum(int(np.count_nonzero(each.counts)) for each in self.each)


def read_scores(name: str, raster: Raster, invert: bool) -> Plane:
    levels = raster.levels()
    if levels.dtype.kind == "f" and not np.isfinite(levels).all():
        message = Message(
            "{file} has pixels that are NaN or infinite. Give each of them a score.", file=name
        )
        raise Refusal(message)
    if not invert:
        return levels
    holds_white = levels.dtype.kind == "f" or levels.dtype == np.uint8
    return raster.white - (levels if holds_white else levels.astype(np.int64))


def power_for(scores: Plane) -> int:
    """Keep four digits of the largest float, and every level of 16 bits."""
    largest = max(abs(float(scores.min())), abs(float(scores.max())))
    digits = math.ceil(math.log10(largest)) if largest else _FINEST_POWER
    if scores.dtype.kind == "f":
        return max(digits - _FLOAT_DIGITS, _FINEST_POWER)
    return max(digits - _WHOLE_DIGITS, 0)


def steps_of(scores: Plane, power: int) -> Integers:
    """Give the highest step that each score reaches.

    NumPy compares in the array's own type, where the float32 nearest to 0.7 reaches 0.7.

    >>> steps_of(np.array([0.7, 0.69999, 0.29], np.float32), -2).tolist()
    [70, 69, 29]
    """
    if scores.dtype.kind != "f":
        return np.array(scores // 10**power if power else scores, np.int64)
    most = 10**_FLOAT_DIGITS
    with np.errstate(over="ignore", under="ignore"):
        edges = values_of(np.arange(-most, most + 1), power).astype(scores.dtype)
    if scores.dtype == np.float16:  # Several edges are the same number in so narrow a type.
        return np.asarray(np.searchsorted(edges.astype(np.float32), scores, "right") - 1 - most)
    steps: Integers = np.rint(scores * 10.0**-power).astype(np.int64)
    steps -= scores < edges[steps + most]
    return steps


def coarser(steps: Integers, powers: int) -> Integers:
    return np.asarray(steps // 10 ** min(powers, _WHOLE_DIGITS + 1))


def values_of(steps: Integers, power: int) -> Floats:
    """Dividing gives the very float that the decimal is read as; multiplying by 0.1 does not."""
    return np.asarray(steps / 10.0**-power if power < 0 else steps * 10.0**power)


def rounded(scores: Plane, counted_power: int, power: int) -> Floats:
    """Give scores as they are counted in a set at `power`."""
    return values_of(coarser(steps_of(scores, counted_power), power - counted_power), power)
