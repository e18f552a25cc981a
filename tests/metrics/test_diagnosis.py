import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

import metrics

SEEDS = range(4)


def cases(seed, size=300):
    """Tied probabilities with frequencies, and the same cases a row each."""
    random = np.random.default_rng(seed)
    y = random.integers(0, 2, size)
    p = expit(random.normal(y)).round(2).clip(0.01, 0.99)
    frequency = random.integers(0, 4, size)
    return y, p, frequency, y.repeat(frequency), p.repeat(frequency)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sign", [1, -1])
def test_ratios_kappa_partial_auc_and_budget(seed, sign):
    y, p, frequency, all_y, all_p = cases(seed)
    curve = metrics.sweep(y, sign * p, frequency=frequency, lower=sign < 0)
    counts, called = curve.at(sign * 0.6), (all_p >= 0.6).astype(int)
    ratios = sk.class_likelihood_ratios(all_y, called)
    assert (counts.lr_positive, counts.lr_negative) == pytest.approx(ratios)
    assert counts.kappa == pytest.approx(sk.cohen_kappa_score(all_y, called))
    assert counts.net_benefit(0.6) == pytest.approx(np.mean(called * np.where(all_y, 1, -1.5)))
    for limit in (0.001, 0.1, counts.fpr, 1):
        expected = sk.roc_auc_score(all_y, all_p, max_fpr=limit)
        assert curve.partial_auc(limit) == pytest.approx(expected)
    for top in (0, 1, 40, len(all_p), 10**30):
        lowest = min((t for t in all_p if (all_p >= t).sum() <= top), default=math.inf)
        assert metrics.threshold_for(curve, top=top) == sign * lowest


def test_kappa_of_many_classes_and_values_at_the_edge():
    actual, predicted = np.random.default_rng(0).integers(0, 4, (2, 50))
    expected = sk.cohen_kappa_score(actual, predicted)
    assert metrics.confusion_matrix(actual, predicted).kappa == pytest.approx(expected)
    counts = metrics.Counts(tp=2, fp=0, fn=1, tn=3)
    assert counts.lr_positive == math.inf
    assert np.isnan(counts.net_benefit([0, 1, 2, math.inf])).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_calibration_equals_scikit_learn(seed):
    y, p, frequency, all_y, all_p = cases(seed)
    fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    slope = fit.fit(logit(all_p)[:, None], all_y).coef_[0, 0]
    best = sk.brier_score_loss(all_y, IsotonicRegression().fit_transform(all_p, all_y))
    brier, bins = sk.brier_score_loss(all_y, all_p), (100 * all_p).round() // 10
    expected = {
        "brier": brier,
        "log_loss": sk.log_loss(all_y, all_p),
        "ece": sum(abs((all_y - all_p)[bins == b].sum()) for b in range(10)) / len(all_y),
        "observed_expected": all_y.sum() / all_p.sum(),
        "slope": slope,
        "miscalibration": brier - best,
        "discrimination": all_y.var() - best,
        "uncertainty": all_y.var(),
    }
    for found in (
        metrics.calibration(y, p, frequency=frequency),
        metrics.calibration(all_y, all_p),
    ):
        assert {key: getattr(found, key) for key in expected} == pytest.approx(expected)
        # The likelihood is highest where the shifted probabilities add up to the positives.
        assert expit(logit(all_p) + found.intercept).sum() == pytest.approx(all_y.sum())


def test_calibration_of_certain_and_separated_probabilities():
    found = metrics.calibration([0, 1, 0, 1, 1], [0, 0, 0.2, 0.8, 1])
    assert (found.log_loss, found.brier) == (math.inf, pytest.approx(1.08 / 5))
    assert found.bin_cases.tolist() == [2, 0, 1, 0, 0, 0, 0, 0, 1, 1]
    assert math.isnan(found.slope)
    assert found.intercept == pytest.approx(0, abs=1e-9)
    assert metrics.calibration([0, 1], [0, 1]).log_loss == 0
    with pytest.raises(ValueError, match="probabilities"):
        metrics.calibration([0, 1], [-1, 1])


@pytest.mark.parametrize("names", [[0, 3, 700], [-1, 2, 10**6], ["a2", "a10", "b"]])
@pytest.mark.parametrize("sign", [1, -1])
def test_each_group_has_the_auc_of_its_cases(names, sign):
    y, p, frequency, *_ = cases(0)
    groups = np.random.default_rng(1).choice(names, len(y))
    frequency[groups == names[2]] = 0
    curves = metrics.sweep_groups(y, sign * p, groups, frequency=frequency, lower=sign < 0)
    assert list(curves) == names[:2]
    for name, curve in curves.items():
        inside = groups == name
        expected = sk.roc_auc_score(y[inside], p[inside], sample_weight=frequency[inside])
        assert curve.auc == pytest.approx(expected)


@pytest.mark.parametrize("ties", [0, 600])
def test_the_band_equals_a_bootstrap_of_rows(ties):
    random = np.random.default_rng(0)
    positives, negatives = random.normal(1, 1, 1000), random.normal(0, 1, 1500)
    positives[: ties // 2] = negatives[:ties] = 0.3
    y = np.repeat([1, 0], [1000, 1500])
    band = metrics.roc_band(metrics.sweep(y, np.append(positives, negatives)))
    heights = []
    for _ in range(500):
        drawn = np.append(random.choice(positives, 1000), random.choice(negatives, 1500))
        heights.append(np.interp(band.fpr, *sk.roc_curve(y, drawn)[:2]))
    errors = np.abs(np.quantile(heights, [0.025, 0.975], axis=0) - [band.low, band.high])
    assert errors.mean() < 0.002
    assert errors.max() < 0.02


def test_the_band_follows_its_seed_frequencies_and_direction():
    y, p, frequency, all_y, all_p = cases(0)
    curve = metrics.sweep(y, -p, frequency=frequency, lower=True)
    low = metrics.roc_band(metrics.sweep(all_y, all_p), replicates=50).low
    assert (metrics.roc_band(curve, replicates=50).low == low).all()
    assert (metrics.roc_band(curve, replicates=50, seed=1).low != low).any()
    assert np.isnan(metrics.roc_band(metrics.sweep([1, 1], [1, 2])).low).all()


@pytest.mark.parametrize("size", [200, 5000])
def test_the_band_covers_a_known_curve_about_95_times_in_100(size):
    random, y, covered = np.random.default_rng(0), np.repeat([0, 1], size), []
    for seed in range(100):
        band = metrics.roc_band(metrics.sweep(y, random.normal(y)), replicates=200, seed=seed)
        truth = stats.norm.cdf(1 + stats.norm.ppf(band.fpr))
        covered.append(((band.low <= truth) & (truth <= band.high))[10:160])
    assert 0.92 < np.mean(covered) < 0.98
