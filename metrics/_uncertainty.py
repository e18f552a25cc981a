"""How sure a result is: confidence intervals, and paired tests of two classifiers."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from metrics import _inputs
from metrics._inputs import Integers
from metrics._labels import Labels, classes_of, encode, label_array, positive_cases
from metrics._sweep import Curve, split

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class DeLong:
    """The result of `delong`.

    Attributes
    ----------
    z
        The difference over its standard error: positive when the first AUC is higher.
    p
        The two-sided p-value.
    difference, interval
        The first AUC less the second, and its 95% interval.

    Examples
    --------
    >>> round(delong([1, 1, 0, 0], [4, 3, 2, 1], [4, 2, 3, 1]).p, 2)
    0.48
    """

    z: float
    p: float
    difference: float = math.nan
    interval: tuple[float, float] = (math.nan, math.nan)


@dataclass(frozen=True)
class McNemar:
    """The result of `mcnemar`.

    Attributes
    ----------
    only_a, only_b
        The cases that only the first, or only the second, gets right.
    p
        The two-sided p-value.

    Examples
    --------
    >>> mcnemar([1, 0], [1, 1], [0, 0]).p
    1.0
    """

    only_a: int
    only_b: int
    p: float


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Give Wilson's 95% interval for a proportion, such as recall's TP of P.

    It holds every proportion from which the observed one lies within 1.96 standard errors.
    Unlike the usual p ± 1.96·SE, it stays in [0, 1] and has a width at 0 and at 1.

    Parameters
    ----------
    successes, trials
        The proportion's numerator and denominator.

    Returns
    -------
    tuple
        The low and the high end. Undefined (NaN) with no trials, or for numbers that are not
        whole, such as sums of weights.

    References
    ----------
    Wilson (1927), Journal of the American Statistical Association 22, 209–212.

    Examples
    --------
    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """
    if not 0 <= successes <= trials:
        raise ValueError(f"successes must lie between 0 and trials: {successes} of {trials}")
    if not trials or successes % 1 or trials % 1:
        return math.nan, math.nan
    centre = successes + Z_95**2 / 2
    reach = Z_95 * math.sqrt(successes / trials * (trials - successes) + Z_95**2 / 4)
    low, high = (float(end / (trials + Z_95**2)) for end in (centre - reach, centre + reach))
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


def auc_interval(curve: Curve) -> tuple[float, float]:
    """Give DeLong's 95% interval for the AUC, clipped to [0, 1].

    A case's placement is the share of the other class that it beats, a tie counting half. The
    AUC's variance is the variance of the positives' placements over P, plus that of the
    negatives' over N. The interval is the AUC ± 1.96 times its square root.

    Parameters
    ----------
    curve
        From `sweep`.

    Returns
    -------
    tuple
        The low and the high end. Undefined (NaN) when a class has fewer than two cases, or the
        variance is zero, as for a perfect classifier: an interval of no width would claim a
        certainty that is not there. It is NaN too when the cases have weights.

    References
    ----------
    DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837–845.

    Examples
    --------
    >>> from metrics import sweep
    >>> [round(end, 2) for end in auc_interval(sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]))]
    [0.06, 1.0]
    """
    if curve.is_weighted:
        return math.nan, math.nan
    sides = curve._positives, curve._negatives
    error = _standard_error(*((curve._placements(side), side.frequency) for side in sides))
    low, high = np.clip([curve.auc - Z_95 * error, curve.auc + Z_95 * error], 0, 1)
    return float(low), float(high)


def delong(
    y_true: Labels,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    positive: Hashable = None,
    frequency: ArrayLike | None = None,
) -> DeLong:
    """Test whether two scores of the same cases differ in AUC.

    Each case has a placement under each score, as in `auc_interval`. The variance of the
    difference is found in the same way, from the differences of those placements.

    Parameters
    ----------
    y_true, positive, frequency
        As in `sweep`.
    score_a, score_b
        Each case's two scores. Higher means more positive.

    Returns
    -------
    DeLong
        Undefined (NaN) when a class has fewer than two cases or the difference has no variance.
        The difference itself needs only one case of each class.

    References
    ----------
    DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837–845.

    Examples
    --------
    >>> delong([1, 1, 0, 0], [4, 3, 2, 1], [4, 2, 3, 1]).difference
    0.25
    """
    is_positive = positive_cases(y_true, positive)
    a = _inputs.scores(score_a, "score_a", len(is_positive))
    b = _inputs.scores(score_b, "score_b", len(is_positive))
    cases = _inputs.frequencies(frequency, len(is_positive))
    if cases is not None:
        kept = cases > 0
        is_positive, a, b, cases = is_positive[kept], a[kept], b[kept], cases[kept]
    curve_a, curve_b = split(is_positive, a, cases), split(is_positive, b, cases)
    differences = [
        (
            others_a.twice_beaten_by(a[rows]) - others_b.twice_beaten_by(b[rows]),
            None if cases is None else cases[rows],
        )
        for rows, others_a, others_b in (
            (is_positive, curve_a._negatives, curve_b._negatives),
            (~is_positive, curve_a._positives, curve_b._positives),
        )
    ]
    difference, error = curve_a.auc - curve_b.auc, _standard_error(*differences)
    low, high = np.clip([difference - Z_95 * error, difference + Z_95 * error], -1, 1).tolist()
    z = difference / error
    return DeLong(z, math.erfc(abs(z) / math.sqrt(2)), difference, (low, high))


def _standard_error(*classes: tuple[Integers, Integers | None]) -> float:
    """Combine each class's placements (twice the rivals that a case beats) and frequencies."""
    sizes = [len(beaten) if cases is None else int(cases.sum()) for beaten, cases in classes]
    # Placements are whole numbers, so "no variance" is exact and not a matter of rounding.
    if min(sizes) < 2 or all(np.ptp(beaten) == 0 for beaten, _ in classes):
        return math.nan
    variance = 0.0
    for (beaten, cases), size, rivals in zip(classes, sizes, sizes[::-1], strict=True):
        placements = beaten / (2 * rivals)
        placements -= np.average(placements, weights=cases)
        variance += np.average(placements**2, weights=cases) / (size - 1)
    return math.sqrt(variance)


def mcnemar(
    y_true: Labels, pred_a: Labels, pred_b: Labels, *, frequency: ArrayLike | None = None
) -> McNemar:
    """Test exactly whether two classifiers of the same cases differ in accuracy.

    Only the cases that just one of them gets right count. If the two were equally good, each of
    those would go to either like the toss of a coin, and p is the chance of a split at least as
    uneven as the one seen.

    Parameters
    ----------
    y_true
        The actual class of each case.
    pred_a, pred_b
        Each case's class as each classifier predicts it.
    frequency
        The whole number of cases that each row stands for; by default one.

    Returns
    -------
    McNemar
        With no case that just one of them gets right, p is 1.

    References
    ----------
    McNemar (1947), Psychometrika 12, 153–157.

    Examples
    --------
    >>> mcnemar([1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0])
    McNemar(only_a=3, only_b=0, p=0.25)
    """
    # Imported here because SciPy takes longer to load than most files take to evaluate.
    from scipy.special import betainc

    actual = label_array(y_true, "y_true")
    a = _inputs.same_length(label_array(pred_a, "pred_a"), "pred_a", len(actual))
    b = _inputs.same_length(label_array(pred_b, "pred_b"), "pred_b", len(actual))
    classes = classes_of(actual, pred_a=a, pred_b=b)
    truth, first, second = (encode(labels, classes, "labels") for labels in (actual, a, b))
    outcome = (first == truth) + 2 * (second == truth)
    _, only_a, only_b, _ = _inputs.tally(outcome, _inputs.frequencies(frequency, len(truth)), 4)
    fewer, more = sorted((int(only_a), int(only_b)))
    # The binomial tail P(X ≤ fewer) at one half, as an incomplete beta function.
    p = 1.0 if fewer == more else min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))
    return McNemar(int(only_a), int(only_b), p)
