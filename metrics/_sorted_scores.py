"""One class's scores in rising order, which makes counting a matter of binary search."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from metrics._inputs import Amounts, Floats, Integers, are_weights


class Bounds(NamedTuple):
    """For each of some scores, how many sorted values are below it, and how many at most it.

    Where no score ties with a value, `end` is the same array as `start`.
    """

    start: Integers
    end: Integers

    def inverse(self, size: int) -> "Bounds":
        """Give the bounds of the `size` values among the scores, which must be sorted too.

        Here the scores are 2 and 5, and the values 1, 2 and 7:

        >>> Bounds(np.array([1, 2]), np.array([2, 2])).inverse(3)
        Bounds(start=array([0, 0, 2]), end=array([0, 1, 2]))
        """

        def at_most_each_index(ends: Integers) -> Integers:
            return np.bincount(ends, minlength=size)[:size].cumsum()

        start = at_most_each_index(self.end)
        return Bounds(start, start if self.start is self.end else at_most_each_index(self.start))


@dataclass(frozen=True, eq=False)
class SortedScores:
    values: Floats
    # The cases or weight that each value stands for, and their sum before each index.
    # None: one case a row.
    frequency: Amounts | None = None
    running: Amounts | None = None
    # The weight from each index on. Subtracting `running` from the total would lose small weights.
    remaining: Floats | None = None

    @classmethod
    def of(cls, scores: Floats, chosen: NDArray[np.bool_], frequency: Amounts | None) -> Self:
        if frequency is None:
            # compress is several times faster than scores[chosen] on a shuffled mask,
            # and sorting values is several times faster than argsort.
            values = scores.compress(chosen)
            values.sort()
            return cls(values)
        rows = np.flatnonzero(chosen & (frequency > 0))
        rows = rows[np.argsort(scores[rows])]
        kept = frequency[rows]
        remaining = np.append(np.cumsum(kept[::-1])[::-1], 0) if are_weights(kept) else None
        return cls(scores[rows], kept, np.append(0, np.cumsum(kept)), remaining)

    @property
    def cases(self) -> float:
        return len(self.values) if self.running is None else self.running[-1].item()

    def either_side(self, indexes: Any) -> tuple[Any, Any]:
        """Count the cases before each index among the values, and those from it on."""
        before = indexes if self.running is None else self.running[indexes]
        return before, self.cases - before if self.remaining is None else self.remaining[indexes]

    def bounds(self, scores: Floats) -> Bounds:
        """Find where each score falls among the values."""
        start = np.searchsorted(self.values, scores)
        if not len(self.values):
            return Bounds(start, start)
        # Only a score that is among the values needs the second search.
        tied = np.flatnonzero(self.values.take(start, mode="clip") == scores)
        end = start.copy() if len(tied) else start
        end[tied] = np.searchsorted(self.values, scores[tied], "right")
        return Bounds(start, end)

    def own_starts(self) -> Integers:
        """Give the index of the first value in each value's run of ties."""
        starts = np.arange(len(self.values))
        starts[1:] *= self.values[1:] != self.values[:-1]
        return np.maximum.accumulate(starts, out=starts)

    def placements(self, bounds: Bounds) -> Amounts:
        """Count the cases that each score beats, twice over so that a tie can count one."""
        if self.running is None:
            return bounds.start + bounds.end
        return self.running[bounds.start] + self.running[bounds.end]

    def twice_beaten_by(self, scores: Floats) -> Amounts:
        """Give the `placements` of scores whose bounds are not at hand."""
        return self.placements(self.bounds(scores))

    def add_up(self, amounts: NDArray[Any]) -> float:
        """Sum an amount over the cases, given its size at each value."""
        if self.frequency is None:
            return float(amounts.sum())
        return float((amounts.astype(np.float64) * self.frequency).sum())

    def mean(self, amounts: Floats) -> float:
        """Average an amount over the cases. With none it is NaN."""
        return float(np.average(amounts, weights=self.frequency)) if len(amounts) else np.nan
