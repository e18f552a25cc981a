"""Arguments at and past their limits, and data on which a short cut could go wrong."""

import math

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

import metrics

CURVE = metrics.sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: metrics.calibration([0, 1, 1], [0.2, 0.4, 1.5]), "from 0.2 to 1.5"),
        (lambda: metrics.calibration([0, 1, 1], [-0.1, 0.4, 0.5]), "from -0.1 to 0.5"),
        (lambda: metrics.best_threshold(CURVE, "accuracy", cost_fp=2), "go with the rule"),
        (lambda: metrics.best_threshold(CURVE, "cost", cost_fp=-0.5), "cost"),
        (lambda: metrics.best_threshold(CURVE, "cost", cost_fn=-0.5), "cost"),
        (lambda: metrics.best_threshold(CURVE, "cost", prevalence=-0.1), "prevalence"),
        (lambda: metrics.threshold_for(CURVE, max_fpr=1.5), "1"),
        (lambda: CURVE.partial_auc(0), "max_fpr"),
        (lambda: metrics.roc_band(CURVE, replicates=0), "replicates"),
    ],
)
def test_an_argument_past_its_limit_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_free_false_alarms_stop_at_the_last_positive():
    assert metrics.best_threshold(CURVE, "cost", cost_fp=0) == 0.4


def test_the_band_runs_from_0_to_1_in_steps_of_half_a_percent():
    assert metrics.roc_band(CURVE, replicates=1).fpr == pytest.approx(np.linspace(0, 1, 201))


def test_the_band_follows_the_straight_piece_that_a_long_tie_makes():
    """Half of each class is tied. The curve reaches them at an FPR of 0.1 and a TPR of 0.4003."""
    positives = [*np.linspace(0.6, 1, 4003), *[0.5] * 5000, *np.linspace(0, 0.1, 997)]
    negatives = [*np.linspace(2, 3, 1000), *[0.5] * 5000, *np.linspace(0.2, 0.4, 4000)]
    many = np.full(20_000, 10**6)  # So that the band is as thin as the curve.
    curve = metrics.sweep([1] * 10_000 + [0] * 10_000, positives + negatives, frequency=many)
    band = metrics.roc_band(curve, replicates=20)
    assert band.low[21:120] == pytest.approx(0.3003 + band.fpr[21:120], abs=5e-5)


@pytest.mark.parametrize("actual", [[0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 1, 1]])
def test_no_slope_fits_outcomes_that_do_not_overlap(actual):
    assert math.isnan(metrics.calibration(actual, [0.1, 0.3, 0.6, 0.8]).slope)


@pytest.mark.parametrize(("slope", "share"), [(40, -4), (0.02, -3), (-6, 5)])
def test_the_slope_is_found_far_from_one(slope, share):
    random = np.random.default_rng(3)
    probabilities = expit(random.standard_t(3, 3000).clip(-20, 20))
    actual = random.random(3000) < expit(slope * logit(probabilities) + share)
    regression = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    wanted = regression.fit(logit(probabilities)[:, None], actual).coef_.item()
    assert metrics.calibration(actual, probabilities).slope == pytest.approx(wanted, rel=1e-6)
