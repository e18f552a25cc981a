import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.stats import rankdata
from sklearn import metrics as sk

from metrics import Counts, sweep
from tests.strategies import binary_cases, scores


def points(curve):
    return curve.counts.tp.tolist(), curve.counts.fp.tolist(), curve.auc


@given(binary_cases())
def test_curve_and_areas_agree_with_scikit_learn(cases):
    y, _, score = cases
    fpr, tpr, thresholds = sk.roc_curve(y, score, drop_intermediate=False)
    curve = sweep(y, score)
    assert curve.thresholds.tolist() == thresholds.tolist()
    assert curve.counts.fpr == pytest.approx(fpr)
    assert curve.counts.tpr == pytest.approx(tpr)
    assert curve.auc == pytest.approx(sk.roc_auc_score(y, score))
    assert curve.average_precision == pytest.approx(sk.average_precision_score(y, score))


@given(binary_cases(), scores)
def test_counts_are_exact_at_any_threshold(cases, threshold):
    y, frequency, score = cases
    tn, fp, fn, tp = sk.confusion_matrix(y, score >= threshold, sample_weight=frequency).ravel()
    assert sweep(y, score, frequency=frequency).at(threshold) == Counts(tp, fp, fn, tn)


@given(binary_cases())
def test_auc_is_the_share_of_correctly_ranked_pairs(cases):
    y, _, score = cases
    wins = [(p > n) + (p == n) / 2 for p in score[y == 1] for n in score[y == 0]]
    assert sweep(y, score).auc == pytest.approx(np.mean(wins))


@given(binary_cases())
def test_row_order_and_monotone_transforms_change_nothing(cases):
    y, _, score = cases
    expected = points(sweep(y, score))
    assert points(sweep(1 - y, score).exchanged()) == expected
    assert points(sweep(y[::-1], score[::-1])) == expected
    assert points(sweep(y, np.exp(rankdata(score)))) == expected


@given(binary_cases())
def test_frequency_equals_repeated_rows(cases):
    y, frequency, score = cases
    grouped = sweep(y, score, frequency=frequency)
    repeated = sweep(y.repeat(frequency), score.repeat(frequency))
    assert points(grouped) == points(repeated)
    assert grouped.thresholds.tolist() == repeated.thresholds.tolist()
    assert grouped.average_precision == pytest.approx(repeated.average_precision)


def test_fawcett_2006():
    score = [90, 80, 70, 60, 55, 54, 53, 52, 51, 50.5, 40, 39, 38, 37, 36, 35, 34, 33, 30, 10]
    curve = sweep(list("ppnpppnnpnpnpnnnpnpn"), score, positive="p")
    assert curve.auc == pytest.approx(0.68)
    assert curve.at(54) == Counts(tp=5, fp=1, fn=5, tn=9)


def test_hanley_and_mcneil_1982():
    ratings = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    curve = sweep([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, frequency=ratings)
    assert curve.auc == pytest.approx(0.893, abs=5e-4)


def test_trillions_of_cases_do_not_overflow():
    assert sweep([1, 0, 1, 0], [4, 3, 2, 1], frequency=[10**12] * 4).auc == 0.75


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ([True, False, True, False], None),
        (np.array([1.0, -1, 1, -1]), None),
        (np.array([[1], [0], [1], [0]]), None),
        (pd.Series(["b", "a", "b", "c"], index=[9, 3, 5, 1]), "b"),
        (pd.Series(list("baba"), dtype="category"), "b"),
        (pd.Series([1, 0, 1, 0], dtype="Int64"), 1),
        ([(1, 2), "x", (1, 2), 7], (1, 2)),
    ],
)
def test_labels_may_be_of_any_type(labels, positive):
    assert sweep(labels, pd.Series([4, 3, 2, 1]), positive=positive).auc == 0.75


@pytest.mark.parametrize(("label", "counts"), [(1, (1, 0, 1, 0)), (0, (0, 1, 0, 1))])
def test_one_class_has_counts_but_no_auc(label, counts):
    curve = sweep([label, label], [0.2, 0.8], positive=1)
    assert math.isnan(curve.auc)
    assert curve.at(0.5) == Counts(*counts)
    assert curve.counts.predicted_positives.tolist() == [0, 1, 2]


def test_the_callers_scores_are_left_in_their_order():
    score = np.array([3.0, 1.0, 2.0])
    sweep([1, 1, 1], score)
    assert score.tolist() == [3, 1, 2]


@pytest.mark.parametrize(
    ("labels", "score", "options", "cause"),
    [
        ([0, 1], [1], {}, "differ in length: 2 and 1"),
        ([], [], {}, "empty"),
        ([0, 1], [1, math.nan], {}, "NaN at position 1"),
        ([0, 1], [-math.inf, 1], {}, "infinite at position 0"),
        ([0, 1], ["low", "high"], {}, "must hold numbers"),
        ([0, 1], [[0.2, 0.8], [0.6, 0.4]], {}, "shape"),
        ([0, 1], np.ma.array([1, 2], mask=[0, 1]), {}, "masked"),
        ([0, None], [1, 2], {}, "missing label"),
        (np.array([0, np.nan]), [1, 2], {}, "missing label"),
        ([1, pd.NA], [1, 2], {}, "missing label"),
        (["cat", "dog"], [1, 2], {}, "positive="),
        ([1, 2], [1, 2], {}, "positive="),
        (np.array(["0", "1"]), [1, 2], {"positive": 1}, "not a class"),
        (["1", "1"], [1, 2], {"positive": 1}, "not a class"),
        ([0, 1], [1, 2], {"frequency": [1]}, "frequency differ in length"),
        ([0, 1], [1, 2], {"frequency": [1, -1]}, "negative"),
        ([0, 1], [1, 2], {"frequency": [1, 0.5]}, "whole number"),
        ([0, 1], [1, 2], {"frequency": [1, math.nan]}, "NaN"),
        ([0, 1], [1, 2], {"frequency": [0, 0]}, "zero"),
        ([0, 1], [1, 2], {"frequency": [1e30, 1]}, "more than"),
    ],
)
def test_bad_input_names_its_cause(labels, score, options, cause):
    with pytest.raises(ValueError, match=cause):
        sweep(labels, score, **options)


def test_a_nan_threshold_is_refused():
    with pytest.raises(ValueError, match="NaN"):
        sweep([0, 1], [1, 2]).at(math.nan)


def test_a_caller_cannot_spoil_the_curve():
    curve = sweep([0, 1], [0.2, 0.8])
    for shared in (curve.thresholds, curve.counts.tp, curve.counts.tn):
        with pytest.raises(ValueError, match="read-only"):
            shared[1] = 7
