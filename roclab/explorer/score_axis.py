"""The axis of scores that the slider and the scores panel share."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import metrics
from roclab.evaluation.sampling import rising_scores, round_values, score_range
from roclab.language import numerals
from roclab.predictions import Floats

_MARGIN = 0.04  # Beyond each end lie the thresholds that call every case, or none.
_LINEAR = 1e9
_END = 0.05  # Scores crowd if this share of the axis, at one end,
_CROWD = 1 / 3  # holds this share of a class.
_FEWEST_TO_STRETCH = 40  # Of distinct scores.
_LETTER = 0.025  # The width of a tick's letter, as a share of the panel's.


@dataclass(frozen=True)
class ScoreAxis:
    """An axis from `low` to `high`: linear, or stretched at an end as a logarithm is.

    `near_low` and `near_high` are the distances from each end, as shares of the span, at which the
    stretching begins. With both ends stretched it is a logit scale.
    """

    low: float
    high: float
    near_low: float = _LINEAR
    near_high: float = _LINEAR

    @classmethod
    def fitting(cls, curve: metrics.Curve) -> "ScoreAxis":
        """Stretch the ends at which a class's scores crowd."""
        low, high = score_range(curve)
        if len(curve.thresholds) <= _FEWEST_TO_STRETCH or not math.isfinite(high - low):
            return cls(low, high)
        near = [_crowding(curve, low, high), _crowding(curve, high, low)]
        return cls(low, high, *(near if _LINEAR in near else [min(near)] * 2))

    @property
    def is_stretched(self) -> bool:
        return min(self.near_low, self.near_high) < _LINEAR

    def position(self, scores: ArrayLike) -> Floats:
        """Give each score's share of the way across, margins included."""
        with np.errstate(over="ignore"):  # Halved, so that the span cannot overflow.
            share = (np.asarray(scores) / 2 - self.low / 2) / (self.high / 2 - self.low / 2)
        within = np.clip(share, 0, 1)
        start, end = self._transformed(0), self._transformed(1)
        along = (self._transformed(within) - start) / (end - start) + (share - within)
        return np.asarray(np.clip(_MARGIN + along * (1 - 2 * _MARGIN), 0, 1).round(5))

    def evenly(self, steps: int) -> Floats:
        """Give the scores that divide the axis into equal steps."""
        odds = np.exp(np.linspace(self._transformed(0), self._transformed(1), steps + 1))
        a, b = self.near_low, self.near_high
        share = (odds * (1 + 1 / b) - 1) / (1 / a + odds / b)
        return np.asarray(self.low + np.clip(share.round(12), 0, 1) * (self.high - self.low))

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Round values with their positions, as many as there is room to write."""
        found: list[tuple[float, str]] = []
        for value in self._round_values():
            x, text = float(self.position(value)), numerals.exact(value)
            gaps = (abs(x - at) / (len(text) + len(other) + 2) for at, other in found)
            if 0 < x < 1 and all(gap >= _LETTER / 2 for gap in gaps):
                found.append((x, text))
        return sorted(found)

    def _round_values(self) -> list[float]:
        """List the candidates for ticks, the best first."""
        if not self.is_stretched:
            longest = max(len(numerals.exact(v)) for v in round_values(self.low, self.high, 6))
            wanted = 6 if longest <= 6 else 3 if longest <= 10 else 1
            return list(round_values(self.low, self.high, wanted))
        most = math.floor(math.log10(max(abs(self.low), abs(self.high))))
        powers = [10.0**power for power in range(most, most - 7, -1)]
        near_top = [round(self.high - power, 12) for power in powers if self.near_high < _LINEAR]
        coarse = round_values(self.low, self.high, 2)
        values = (*coarse, *sorted([*powers, *near_top], key=lambda v: len(numerals.exact(v))))
        return [
            v
            for v in (*values, *round_values(self.low, self.high, 6))
            if self.low <= v <= self.high
        ]

    def _transformed(self, share: ArrayLike) -> Floats:
        share = np.asarray(share)
        return np.asarray(np.log1p(share / self.near_low) - np.log1p((1 - share) / self.near_high))


def _crowding(curve: metrics.Curve, end: float, other_end: float) -> float:
    """Give the power of ten within which half of the scores near an end lie, if they crowd.

    Scores that are tied at the very end do not count, since no stretching would part them.
    """
    inner = end + _END * (other_end - end)
    counts = curve.at(np.array([np.nextafter(end, other_end), inner]))
    if not any(abs(rate[1] - rate[0]) >= _CROWD for rate in (counts.tpr, counts.fpr)):
        return _LINEAR
    scores = rising_scores(curve)
    first, last = np.searchsorted(scores, sorted([end, inner]))
    median = abs(scores[min((first + last) // 2, len(scores) - 1)] - end) / abs(other_end - end)
    return float(10.0 ** np.clip(round(math.log10(median or 1e-6)), -6, -2))
