import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from metrics import auc_interval, delong, mcnemar, sweep, wilson_interval
from tests.strategies import binary_cases


def delong_by_definition(y, *scores):
    """The AUCs and their covariance, from every pair of cases as in the 1988 paper."""
    wins = np.array([(np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2 for s in scores])
    covariance = sum(np.cov(wins.mean(axis=other)) / wins.shape[3 - other] for other in (1, 2))
    return wins.mean(axis=(1, 2)), covariance


@given(binary_cases(models=2, least=2))
def test_delong_equals_its_definition_with_ties_and_frequencies(cases):
    y, frequency, a, b = cases
    repeated = [values.repeat(frequency) for values in (y, a, b)]
    auc, covariance = delong_by_definition(*repeated)

    reach = 1.959963984540054 * math.sqrt(covariance[0, 0]) if covariance[0, 0] > 1e-14 else np.nan
    interval = pytest.approx(np.clip([auc[0] - reach, auc[0] + reach], 0, 1), nan_ok=True)
    assert auc_interval(sweep(y, a, frequency=frequency)) == interval
    assert auc_interval(sweep(*repeated[:2])) == interval

    variance = covariance[0, 0] + covariance[1, 1] - 2 * covariance[0, 1]
    z = (auc[0] - auc[1]) / math.sqrt(variance) if variance > 1e-14 else np.nan
    for test in (delong(y, a, b, frequency=frequency), delong(*repeated)):
        assert (test.z, test.p) == pytest.approx((z, 2 * stats.norm.sf(abs(z))), nan_ok=True)
        error = math.sqrt(variance) if variance > 1e-14 else np.nan
        ends = np.clip(stats.norm.interval(0.95, auc[0] - auc[1], error), -1, 1)
        assert test.difference == pytest.approx(auc[0] - auc[1])
        assert test.interval == pytest.approx(ends, nan_ok=True)


def test_interval_of_hanley_and_mcneils_ratings_matches_proc():
    ratings = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    curve = sweep([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, frequency=ratings)
    assert auc_interval(curve) == pytest.approx((0.8329523, 0.9533898))


@pytest.mark.parametrize("y", [[0, 0, 1, 1], [0, 1, 0, 0], [1, 1, 1, 1]])
def test_no_interval_without_variance_or_two_cases_of_each_class(y):
    assert np.isnan(auc_interval(sweep(y, [1, 2, 3, 4]))).all()
    assert math.isnan(delong(y, [1, 2, 3, 4], [4, 3, 2, 1]).p)


@given(st.integers(0, 300), st.integers(0, 300))
def test_mcnemar_is_the_exact_binomial_test(only_a, only_b):
    test = mcnemar(list("xxxx"), list("xyxy"), list("yxxz"), frequency=[only_a, only_b, 5, 7])
    expected = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
    assert (test.only_a, test.only_b) == (only_a, only_b)
    assert test.p == pytest.approx(expected, rel=1e-9, abs=0)


@given(st.integers(0, 500), st.integers(0, 500))
def test_wilson_interval_agrees_with_scipy(successes, failures):
    trials = successes + failures
    expected = (
        tuple(stats.binomtest(successes, trials).proportion_ci(method="wilson"))
        if trials
        else (np.nan, np.nan)
    )
    assert wilson_interval(successes, trials) == pytest.approx(expected, nan_ok=True)
