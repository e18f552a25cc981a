import math

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics as sk

from metrics import Counts, sweep
from tests.strategies import binary_cases, tied_scores

RATES = ["tpr", "fpr", "ppv", "accuracy", "f1", "iou", "specificity", "npv", "balanced_accuracy"]


@given(binary_cases(), tied_scores)
def test_rates_agree_with_scikit_learn(cases, threshold):
    y, _, score = cases
    predicted = (score >= threshold).astype(int)
    nan = {"zero_division": np.nan}
    expected = {
        "tpr": sk.recall_score(y, predicted),
        "fpr": 1 - sk.recall_score(y, predicted, pos_label=0),
        "ppv": sk.precision_score(y, predicted, **nan),
        "accuracy": sk.accuracy_score(y, predicted),
        "f1": sk.f1_score(y, predicted),
        "iou": sk.jaccard_score(y, predicted),
        "specificity": sk.recall_score(y, predicted, pos_label=0),
        "npv": sk.precision_score(y, predicted, pos_label=0, **nan),
        "balanced_accuracy": sk.balanced_accuracy_score(y, predicted),
        "mcc": sk.matthews_corrcoef(y, predicted) if np.ptp(predicted) else math.nan,
    }
    counts = sweep(y, score).at(threshold)
    assert {name: getattr(counts, name) for name in expected} == pytest.approx(
        expected, nan_ok=True
    )


@pytest.mark.parametrize("rate", [*RATES, "mcc"])
def test_zero_over_zero_is_nan_for_numbers_and_arrays(rate):
    assert math.isnan(getattr(Counts(0, 0, 0, 0), rate))
    values = getattr(Counts([0, 3], [0, 1], [0, 2], [0, 4]), rate)
    assert np.isnan(values).tolist() == [True, False]


def test_f1_is_zero_when_precision_is_undefined_but_positives_are_missed():
    assert Counts(tp=0, fp=0, fn=4, tn=6).f1 == 0


def test_large_and_narrow_integers_do_not_overflow():
    assert Counts(*np.array([[3], [1], [1], [3]]) * 10**12).mcc == pytest.approx([0.5])
    assert Counts(*np.full((4, 1), 200, dtype=np.uint8)).total.tolist() == [800]


@pytest.mark.parametrize("fp", [-1, math.nan, "3", [1, 2]])
def test_impossible_counts_are_refused(fp):
    with pytest.raises(ValueError, match="fp"):
        Counts(tp=1, fp=fp, fn=1, tn=1)


def test_counts_of_arrays_can_be_compared():
    counts = Counts([1, 2], [3, 4], [5, 6], [7, 8])
    assert counts == Counts([1, 2], [3, 4], [5, 6], [7, 8])
    assert counts != Counts([1, 2], [3, 4], [5, 6], [7, 9])
    assert len({Counts(1, 2, 3, 4), Counts(1, 2, 3, 4)}) == 1
