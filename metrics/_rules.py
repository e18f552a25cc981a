"""Rules that pick one of a sweep's thresholds. Of equals, the earliest in the sweep wins."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from metrics._counts import Counts, Rate, ratio
from metrics._sweep import Curve

# Sums of weights carry rounding errors, so those within this share of each other are equal.
_WEIGHT_TOLERANCE = 1e-10


def best_threshold(
    curve: Curve,
    rule: Literal["youden", "f1", "accuracy", "corner", "cost"],
    *,
    cost_fp: float = 1,
    cost_fn: float = 1,
    prevalence: float | None = None,
) -> float:
    """Pick the threshold that is best by a rule, of all those in `curve.thresholds`.

    Parameters
    ----------
    curve
        From `sweep`, with cases of both classes.
    rule
        "youden" has the highest TPR − FPR, "f1" and "accuracy" the highest of that rate,
        "corner" lies nearest to (0, 1), and "cost" has the lowest `expected_cost`.
    cost_fp, cost_fn, prevalence
        For "cost" alone, as in `expected_cost`.

    Returns
    -------
    float
        The threshold. Of equals, the one that flags the fewest cases; it may be infinite.

    References
    ----------
    Youden (1950), "Index for rating diagnostic tests".

    Examples
    --------
    >>> from metrics import sweep
    >>> best_threshold(sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), "cost", cost_fn=5)
    0.4
    """
    p, n = _class_sizes(curve)
    per_fp, per_fn = _prices(p, n, cost_fp, cost_fn, prevalence) if rule == "cost" else (1, 1)
    # Each loss is a rule turned round and cleared of constants, so that it also works on
    # exact numbers. The one for F1 is 1 − F1.
    losses: dict[str, Callable[[Any, Any, Callable[[Any], Any]], Any]] = {
        "youden": lambda fp, fn, number: fp * p + fn * n,
        "accuracy": lambda fp, fn, number: fp + fn,
        "corner": lambda fp, fn, number: (fp * p) ** 2 + (fn * n) ** 2,
        "f1": lambda fp, fn, number: (fp + fn) * number(1) / (2 * (p - fn) + fp + fn),
        "cost": lambda fp, fn, number: fp * number(per_fp) + fn * number(per_fn),
    }
    if rule not in losses:
        raise ValueError(f"rule must be one of {', '.join(losses)}, not {rule!r}")
    if rule != "cost" and (cost_fp, cost_fn, prevalence) != (1, 1, None):
        raise ValueError(f'costs and prevalence go with the rule "cost", not with {rule!r}')
    fp, fn = curve.counts.fp, curve.counts.fn
    rough = losses[rule](fp.astype(np.float64), fn.astype(np.float64), float)
    if curve.is_weighted:
        return float(curve.thresholds[(rough <= rough.min() * (1 + _WEIGHT_TOLERANCE)).argmax()])
    # Doubles find the few that could be best; exact arithmetic then decides among them.
    close = np.flatnonzero(rough <= rough.min() * (1 + 1e-12))
    if len(close) == 1:
        return float(curve.thresholds[close[0]])
    exact = losses[rule](fp[close].astype(object), fn[close].astype(object), Fraction)
    return float(curve.thresholds[close[exact.argmin()]])


def threshold_for(
    curve: Curve,
    *,
    min_tpr: float | None = None,
    min_ppv: float | None = None,
    max_fpr: float | None = None,
    top: float | None = None,
) -> float:
    """Pick the best threshold that meets one demand.

    Parameters
    ----------
    curve
        From `sweep`. The three rates need cases of both classes.
    min_tpr
        At least this recall, with the fewest FP and then the most TP.
    min_ppv, max_fpr
        At least this precision, or at most this FPR, with the most TP and then the fewest FP.
    top
        As many flagged cases as possible, but at most this many. Tied scores stay together.
        With weights, it is the most weight that is flagged.

    Returns
    -------
    float
        The threshold, or NaN when none meets the demand. Only a precision can be out of reach.

    Examples
    --------
    >>> from metrics import sweep
    >>> threshold_for(sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), max_fpr=0.5)
    0.4
    >>> threshold_for(sweep([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1]), top=2)
    0.9
    """
    demands = [level for level in (min_tpr, min_ppv, max_fpr, top) if level is not None]
    if len(demands) != 1:
        raise ValueError("give exactly one of min_tpr, min_ppv, max_fpr and top")
    slack = 1 + _WEIGHT_TOLERANCE if curve.is_weighted else 1
    if top is not None:
        if not top >= 0 or (top % 1 and not curve.is_weighted):
            raise ValueError(f"top must be a whole number of cases, zero or more, not {top}")
        flagged = curve.counts.predicted_positives
        most = min(top * slack, flagged[-1])
        return float(curve.thresholds[np.searchsorted(flagged, most, "right") - 1])
    if not 0 <= demands[0] <= 1:
        raise ValueError(f"a rate lies between 0 and 1, not at {demands[0]}")
    _class_sizes(curve)
    # A rate is one correctly rounded division, so 17/20 meets a demand of 0.85.
    counts = curve.counts
    if min_tpr is not None:
        allowed, preferences = counts.tpr >= min_tpr / slack, (counts.fp, counts.fn)
    elif min_ppv is not None:
        allowed, preferences = counts.ppv >= min_ppv / slack, (counts.fn, counts.fp)
    else:
        allowed, preferences = counts.fpr <= demands[0] * slack, (counts.fn, counts.fp)
    if not allowed.any():
        return math.nan
    for errors in preferences:
        allowed &= errors == errors[allowed].min()
    return float(curve.thresholds[allowed.argmax()])


def expected_cost(
    counts: Counts, *, cost_fp: float = 1, cost_fn: float = 1, prevalence: float | None = None
) -> Rate:
    """Give the mean cost of a case: cost_fn·π·(1 − TPR) + cost_fp·(1 − π)·FPR.

    Parameters
    ----------
    counts
        The outcomes at one threshold, or at many.
    cost_fp, cost_fn
        What one false positive and one false negative cost.
    prevalence
        π, the share of positives expected in use; by default, that of the counts.

    Returns
    -------
    float or array
        Undefined (NaN) when either class is absent.

    References
    ----------
    Provost and Fawcett (2001), "Robust classification for imprecise environments".

    Examples
    --------
    >>> expected_cost(Counts(tp=3, fp=1, fn=1, tn=3), cost_fn=5)
    0.75
    """
    _check_costs(cost_fp, cost_fn, prevalence)
    share = ratio(counts.positives, counts.total) if prevalence is None else prevalence
    cost = cost_fn * share * (1 - counts.tpr) + cost_fp * (1 - share) * counts.fpr
    return cost if np.ndim(cost) else float(cost)


def _class_sizes(curve: Curve) -> tuple[float, float]:
    # At the first threshold every case is called negative.
    positives, negatives = curve.counts.fn[0].item(), curve.counts.tn[0].item()
    if not (positives and negatives):
        raise ValueError("choosing a threshold needs both positive and negative cases")
    return positives, negatives


def _prices(
    p: float, n: float, cost_fp: float, cost_fn: float, prevalence: float | None
) -> tuple[Fraction, Fraction]:
    """Give what one FP and one FN add to the expected cost, taking 0.1 as exactly a tenth."""
    _check_costs(cost_fp, cost_fn, prevalence)
    positives, negatives = Fraction(p), Fraction(n)
    share = positives / (positives + negatives) if prevalence is None else Fraction(str(prevalence))
    per_fp = Fraction(str(cost_fp)) * (1 - share) / negatives
    per_fn = Fraction(str(cost_fn)) * share / positives
    return per_fp, per_fn


def _check_costs(cost_fp: float, cost_fn: float, prevalence: float | None) -> None:
    if not (0 <= cost_fp < math.inf and 0 <= cost_fn < math.inf and cost_fp + cost_fn > 0):
        raise ValueError("cost_fp and cost_fn must be finite, zero or more, and not both zero")
    if prevalence is not None and not 0 < prevalence < 1:
        raise ValueError(f"prevalence must lie strictly between 0 and 1, not at {prevalence}")
