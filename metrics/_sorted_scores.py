"""One class's scores in rising order, which makes counting a matter of binary search."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from metrics._inputs import Amounts, Floats, Integers, are_weights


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

    def twice_beaten_by(self, scores: Floats) -> Amounts:
        """Count the cases that each score beats, twice over so that a tie can count one."""
        return self._twice_beaten(*self._bounds(scores))

    def placements(self, other: "SortedScores") -> tuple[Amounts, Amounts]:
        """Give `other.twice_beaten_by` these values, and the reverse, from one search."""
        if len(self.values) > len(other.values):
            return other.placements(self)[::-1]
        left, right = other._bounds(self.values)
        # The other's value at an index is above each of these whose bound is at most that index.
        size = len(other.values)
        reverse = (np.bincount(ends, minlength=size)[:size].cumsum() for ends in (right, left))
        return other._twice_beaten(left, right), self._twice_beaten(*reverse)

    def run_starts(self) -> Integers:
        """Give for each value the index of the first that is equal to it."""
        starts = np.arange(len(self.values))
        starts[1:] *= self.values[1:] != self.values[:-1]
        return np.maximum.accumulate(starts, out=starts)

    def _bounds(self, scores: Floats) -> tuple[Integers, Integers]:
        """Give the indexes at which the values equal to each score begin and end."""
        left = np.searchsorted(self.values, scores)
        if not len(self.values):
            return left, left
        # Only a score that is among the values needs the second search.
        tied = np.flatnonzero(self.values.take(left, mode="clip") == scores)
        right = left.copy() if len(tied) else left
        right[tied] = np.searchsorted(self.values, scores[tied], "right")
        return left, right

    def _twice_beaten(self, left: Integers, right: Integers) -> Amounts:
        return left + right if self.running is None else self.running[left] + self.running[right]

    def add_up(self, amounts: NDArray[Any]) -> float:
        """Sum an amount over the cases, given its size at each value."""
        if self.frequency is None:
            return float(amounts.sum())
        return float((amounts.astype(np.float64) * self.frequency).sum())

    def mean(self, amounts: Floats) -> float:
        """Average an amount over the cases. With none it is NaN."""
        return float(np.average(amounts, weights=self.frequency)) if len(amounts) else np.nan
