"""The sweep of a threshold over all scores, from which the ROC curve and its area come."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _inputs
from metrics._counts import Counts, ratio
from metrics._inputs import Amounts, Floats, Precision
from metrics._labels import Labels, positive_cases
from metrics._sorted_scores import Bounds, SortedScores


class Curve:
    """What a score does at every threshold. Get one from `sweep`.

    Attributes
    ----------
    lower
        Whether a case is positive when its score is at most the threshold.

    Examples
    --------
    >>> curve = sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    >>> curve.counts.fpr.tolist(), curve.counts.tpr.tolist()
    ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])
    """

    def __init__(
        self,
        positives: SortedScores,
        negatives: SortedScores,
        *,
        lower: bool = False,
        precision: Precision = np.float64,
    ) -> None:
        self.lower = lower
        self._precision = precision
        # With `lower` these are the negated scores, so that all the counting runs one way.
        self._positives = positives
        self._negatives = negatives

    def __repr__(self) -> str:
        return f"<Curve of {self._positives.cases} positives, {self._negatives.cases} negatives>"

    @property
    def is_weighted(self) -> bool:
        """Whether the counts are sums of weights, which have no intervals.

        >>> sweep([1, 0], [0.8, 0.5], weight=[2, 1]).is_weighted
        True
        """
        return _inputs.are_weights(self._positives.frequency)

    def at(self, threshold: ArrayLike) -> Counts:
        """Count the cases when score ≥ threshold is positive, or ≤ with `lower`.

        Takes one threshold or many. Each is compared as NumPy would compare it: with float32
        scores, a Python 0.7 is float32's 0.7.

        >>> sweep([1, 0, 1], [0.8, 0.5, 0.5]).at(0.5)
        Counts(tp=2, fp=1, fn=0, tn=0)
        """
        threshold = _inputs.thresholds(threshold, self._precision)
        return self._at(-threshold if self.lower else threshold)

    def exchanged(self) -> "Curve":
        """Give the curve of the same scores when the other cases are the positive ones.

        >>> sweep([1, 0, 1], [0.8, 0.5, 0.5]).exchanged().auc
        0.25
        """
        return Curve(self._negatives, self._positives, lower=self.lower, precision=self._precision)

    @cached_property
    def auc(self) -> float:
        """Area under the ROC curve: the share of positive-negative pairs ranked rightly.

        A tied pair counts half. That equals the sum of the trapezoids under the curve (Hanley and
        McNeil, 1982). The pairs are not listed: a binary search in one class's sorted scores
        counts how many of them a case of the other beats. Undefined (NaN) when either class is
        absent.

        >>> sweep([1, 0, 1], [0.8, 0.5, 0.5]).auc
        0.75
        """
        positives, negatives = self._positives, self._negatives
        if self.is_weighted:
            # Both kinds of pair are added up, so that rounding cannot lead outside [0, 1].
            right = positives.add_up(self._placements(positives))
            return float(ratio(right, right + negatives.add_up(self._placements(negatives))))
        twice_the_pairs = 2.0 * positives.cases * negatives.cases
        won = self._smaller.add_up(self._placements(self._smaller))
        right = won if self._smaller is positives else twice_the_pairs - won
        return float(ratio(right, twice_the_pairs))

    def partial_auc(self, max_fpr: float) -> float:
        """Give the area up to an FPR of `max_fpr`, scaled so that chance is 0.5 and the ideal 1.

        That is McClish's (1989) standardisation. Undefined (NaN) when either class is absent.

        >>> sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).partial_auc(0.5)
        0.6666666666666666
        """
        if not 0 < max_fpr <= 1:
            raise ValueError(f"max_fpr must be above 0 and at most 1, not {max_fpr}")
        if np.isnan(self.auc):
            return self.auc
        fpr, tpr = self.counts.fpr, self.counts.tpr
        before = np.searchsorted(fpr, max_fpr)
        near = slice(before - 1, before + 1)
        x = np.append(fpr[:before], max_fpr)
        y = np.append(tpr[:before], np.interp(max_fpr, fpr[near], tpr[near]))
        height, chance = (np.diff(x / max_fpr) * (y[1:] + y[:-1])).sum() / 2, max_fpr / 2
        return float((1 + (height - chance) / (1 - chance)) / 2)

    @cached_property
    def average_precision(self) -> float:
        """Area under the precision-recall steps: the mean precision at each positive's score.

        Undefined (NaN) when there are no positives.

        >>> sweep([1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6]).average_precision
        0.75
        """
        positives = self._positives
        counts = self._counts(positives.own_starts(), self._bounds(positives).start)
        return positives.mean(counts.ppv)

    @property
    def thresholds(self) -> Floats:
        """Infinity, where nothing is positive, and then each distinct score, falling.

        With `lower`, minus infinity and then each distinct score, rising.

        >>> sweep([1, 0, 1], [0.8, 0.5, 0.5]).thresholds.tolist()
        [inf, 0.8, 0.5]
        """
        return self._points[0]

    @property
    def counts(self) -> Counts:
        """The counts at each of `thresholds`. Their `fpr` and `tpr` are the ROC curve.

        >>> sweep([1, 0, 1], [0.8, 0.5, 0.5]).counts.tpr.tolist()
        [0.0, 0.5, 1.0]
        """
        return self._points[1]

    def release(self) -> None:
        """Free what can be worked out again, such as `counts`: most of a curve's memory.

        >>> curve = sweep([1, 0], [0.8, 0.5])
        >>> curve.release()
        >>> curve.thresholds.tolist()
        [inf, 0.8, 0.5]
        """
        for name in ("_points", "_search"):
            vars(self).pop(name, None)

    @property
    def _smaller(self) -> SortedScores:
        return min(self._positives, self._negatives, key=lambda side: len(side.values))

    def _other(self, side: SortedScores) -> SortedScores:
        return self._negatives if side is self._positives else self._positives

    @cached_property
    def _search(self) -> Bounds:
        """The one search behind both areas and DeLong's interval: the smaller class's."""
        return self._other(self._smaller).bounds(self._smaller.values)

    def _bounds(self, side: SortedScores) -> Bounds:
        """Give the bounds of one class's scores among the other's."""
        return self._search if side is self._smaller else self._search.inverse(len(side.values))

    def _placements(self, side: SortedScores) -> Amounts:
        """Count twice the cases of the other class that each score of one beats."""
        return self._other(side).placements(self._bounds(side))

    @cached_property
    def _points(self) -> tuple[Floats, Counts]:
        positives, negatives = self._positives, self._negatives
        scores = np.concatenate([positives.values, negatives.values, [np.inf]])
        # A stable sort finds the two sorted runs and only has to merge them.
        order = np.argsort(scores, kind="stable")
        scores = scores.take(order)
        # With θ at a row, the rows below it are called negative: positives FN, negatives TN.
        fn = np.zeros(len(scores), dtype=np.int64)
        np.cumsum(order[:-1] < len(positives.values), out=fn[1:])
        del order
        # Tied scores cross the threshold together, so only the first of a run is a point.
        is_first = np.append(True, scores[1:] != scores[:-1])
        tn = np.flatnonzero(is_first)
        if len(tn) < len(scores):
            scores, fn = scores.take(tn), fn.take(tn)
        tn -= fn
        thresholds = -scores[::-1] if self.lower else scores[::-1]
        counts = self._counts(fn[::-1], tn[::-1])
        # Every caller gets these same arrays, and the rules read them too.
        for shared in (thresholds, *vars(counts).values()):
            shared.flags.writeable = False
        return thresholds, counts

    def _at(self, threshold: Floats) -> Counts:
        sides = (self._positives, self._negatives)
        return self._counts(*(np.searchsorted(side.values, threshold) for side in sides))

    def _counts(self, positive_rows: Any, negative_rows: Any) -> Counts:
        """Count the outcomes when so many rows of each class lie below the threshold."""
        fn, tp = self._positives.either_side(positive_rows)
        tn, fp = self._negatives.either_side(negative_rows)
        return Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def sweep(
    y_true: Labels,
    y_score: ArrayLike,
    *,
    positive: Hashable = None,
    frequency: ArrayLike | None = None,
    weight: ArrayLike | None = None,
    lower: bool = False,
) -> Curve:
    """Prepare to count the outcomes at any threshold.

    By hand, one lowers the threshold past each distinct score and counts TP and FP again. Here
    each class's scores are sorted once, so that a binary search gives those counts.

    Parameters
    ----------
    y_true
        The actual class of each case.
    y_score
        Each case's score. A case is predicted positive when score ≥ threshold.
    positive
        The class that the score stands for; all others count as negative. It may be left out
        for the labels 0/1, -1/1 and False/True.
    frequency
        The whole number of cases that each row stands for; by default one.
    weight
        Each case's weight, zero or more, as scikit-learn's `sample_weight`. Counts are then sums
        of weights, and a row with a frequency counts for the product of the two.
    lower
        Predict positive when score ≤ threshold, as for a distance. Thresholds keep the scores'
        units.

    Returns
    -------
    Curve
        The counts at every threshold, and the areas under their curves.

    Raises
    ------
    ValueError
        For unequal lengths, missing labels, scores that are not finite, bad frequencies or
        weights, or a positive class that is not among two or more classes.

    References
    ----------
    Fawcett (2006), "An introduction to ROC analysis".

    Examples
    --------
    >>> sweep(["ill", "well", "ill"], [3, 2, 1], positive="ill", frequency=[3, 5, 1]).auc
    0.75
    >>> sweep([1, 1, 0], [6.2, 11.0, 16.1], lower=True).at(11)
    Counts(tp=2, fp=0, fn=0, tn=1)
    >>> sweep([1, 0, 1], [3, 2, 1], weight=[0.5, 2, 1.5]).at(2)
    Counts(tp=0.5, fp=2.0, fn=1.5, tn=0.0)
    """
    is_positive = positive_cases(y_true, positive)
    scores = _inputs.scores(y_score, "y_score", len(is_positive))
    cases = _inputs.weighted(_inputs.frequencies(frequency, len(scores)), weight, len(scores))
    return split(is_positive, scores, cases, lower=lower, precision=_inputs.precision(y_score))


def split(
    is_positive: NDArray[np.bool_],
    scores: Floats,
    frequency: Amounts | None,
    *,
    lower: bool = False,
    precision: Precision = np.float64,
) -> Curve:
    """Make the curve of input that is already checked."""
    scores = -scores if lower else scores
    return Curve(
        SortedScores.of(scores, is_positive, frequency),
        SortedScores.of(scores, ~is_positive, frequency),
        lower=lower,
        precision=precision,
    )
