"""Counts pixels by score and class, in a bounded number of rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Self

import numpy as np

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.predictions import Floats, Integers, Mask
from roclab.reading.formats.raster import Plane, Raster
from roclab.reading.segmentation.rounding import Precision, are_levels

MOST_ROWS = 2_100_000
# What is given up in turn to stay within that: (powers of ten, significant digits).
_SAVINGS = ((0, 1), (1, 0), (0, 1), (1, 0), (0, 1))


@dataclass(frozen=True, eq=False)
class Histogram:
    """`counts` has a row for each of the rising `scores`: background, object.

    A row's pixels had scores from its `lows` to its `highs`. Whole levels that have not been
    rounded have no `precision`.
    """

    precision: Precision | None
    scores: Floats
    counts: Integers
    lows: Floats
    highs: Floats

    @classmethod
    def of(cls, scores: Plane, is_object: Mask) -> Self:
        lowest = float(scores.min())
        largest = max(-lowest, float(scores.max()))
        if are_levels(scores.dtype, largest):
            return cls._of_levels(scores, is_object, int(lowest))
        return cls._rounded(scores, is_object, Precision.reaching(largest))

    @classmethod
    def _of_levels(cls, scores: Plane, is_object: Mask, lowest: int) -> Self:
        places = scores.astype(np.int64)
        places -= lowest
        places *= 2
        places += is_object
        cells = np.bincount(places.ravel())
        counts = np.pad(cells, (0, len(cells) % 2)).reshape(-1, 2)
        used = np.flatnonzero(counts.any(axis=1))
        levels = (used + lowest).astype(np.float64)
        return cls(None, levels, counts[used], levels, levels)

    @classmethod
    def _rounded(cls, scores: Plane, is_object: Mask, precision: Precision) -> Self:
        """Finding the edges among sorted pixels is far quicker than each pixel among the edges."""
        decimals, edges = precision.edges(scores.dtype)
        counts = np.empty((len(edges), 2), np.int64)
        lows, highs = np.full(len(edges), np.inf), np.full(len(edges), -np.inf)
        for column, chosen in enumerate((~is_object, is_object)):
            pixels = scores[chosen].astype(np.promote_types(edges.dtype, np.float32), copy=False)
            pixels.sort()
            bounds = np.append(np.searchsorted(pixels, edges), len(pixels))
            counts[:, column] = np.diff(bounds)
            rows = np.flatnonzero(counts[:, column])
            lows[rows] = np.minimum(lows[rows], pixels[bounds[rows]])
            highs[rows] = np.maximum(highs[rows], pixels[bounds[rows + 1] - 1])
        used = np.flatnonzero(counts.any(axis=1))
        return cls(precision, decimals[used], counts[used], lows[used], highs[used])

    @property
    def rows(self) -> int:
        return int(np.count_nonzero(self.counts))

    def at(self, precision: Precision) -> Self:
        if precision == self.precision or (not self.precision and precision.keeps_whole_numbers):
            return self
        scores, starts = np.unique(precision.rounded(self.scores), return_index=True)
        counts = np.add.reduceat(self.counts, starts)
        highs = np.maximum.reduceat(self.highs, starts)
        return type(self)(precision, scores, counts, self.lows[starts], highs)


class Histograms:
    """One for each image, all at the finest precision that keeps their rows within the limit."""

    def __init__(self) -> None:
        self.each: list[Histogram] = []
        self.precision = Precision()
        self._savings = chain(_SAVINGS, repeat((1, 0)))
        self._rows = 0

    def add(self, histogram: Histogram) -> None:
        if histogram.precision and histogram.precision.power > self.precision.power:
            self._round_to(replace(self.precision, power=histogram.precision.power))
        self.each.append(histogram.at(self.precision))
        self._rows += self.each[-1].rows
        while self._rows > MOST_ROWS:
            powers, digits = next(self._savings)
            self._round_to(Precision(self.precision.power + powers, self.precision.digits - digits))

    def _round_to(self, precision: Precision) -> None:
        self.precision = precision
        for place, histogram in enumerate(self.each):
            self.each[place] = histogram.at(precision)
        self._rows = sum(each.rows for each in self.each)


def doubt_in_auc(histograms: Sequence[Histogram]) -> float:
    """Give the most that rounding can have moved the AUC: Σ positives · negatives / 2PN.

    The sum is over the scores into which different ones were rounded; other ties are the maps' own.
    """
    scores = np.unique(np.concatenate([each.scores for each in histograms]))
    counts = np.zeros((len(scores), 2))
    lows, highs = np.full(len(scores), np.inf), np.full(len(scores), -np.inf)
    for each in histograms:
        rows = np.searchsorted(scores, each.scores)
        counts[rows] += each.counts
        lows[rows] = np.minimum(lows[rows], each.lows)
        highs[rows] = np.maximum(highs[rows], each.highs)
    pairs = counts.sum(axis=0).prod()
    return float(counts[lows < highs].prod(axis=1).sum() / (2 * pairs)) if pairs else 0.0


def read_scores(name: str, raster: Raster) -> Plane:
    levels = raster.levels()
    if levels.dtype.kind == "f" and not np.isfinite(levels).all():
        message = Message(
            "{file} has pixels that are NaN or infinite. Give each of them a score.", file=name
        )
        raise Refusal(message)
    return levels


def inverted(levels: Plane, top: float) -> Plane:
    """Subtract in a wide type: in float32, 1 − level is 1 for every small level."""
    if levels.dtype.kind != "f" and top % 1 == 0 and are_levels(levels.dtype, top):
        return np.asarray(int(top) - levels.astype(np.int64))
    return np.asarray(top - levels.astype(np.float64))
