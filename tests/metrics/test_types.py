"""Scores and labels of the types that other libraries give."""

import numpy as np
import pyarrow as pa
import pytest

import metrics


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("number", [float, np.float64, np.float32])
def test_scores_compare_with_a_threshold_as_in_numpy(kind, lower, number):
    scores = (np.arange(11) / 10).astype(kind)
    y, thresholds = [1] * 11, [number(step / 10) for step in range(11)]
    expected = [(scores <= each if lower else scores >= each).sum() for each in thresholds]
    curve = metrics.sweep(y, scores, lower=lower)
    (of_group,) = metrics.sweep_groups(y, scores, y, lower=lower).values()
    assert [curve.at(each).tp for each in thresholds] == expected
    assert of_group.at(thresholds).tp.tolist() == expected
    assert curve.exchanged().at(thresholds).fp.tolist() == expected


def test_a_threshold_too_large_for_float32_flags_nothing():
    assert metrics.sweep([1, 0], np.float32([0.7, 0.1])).at(1e300).predicted_positives == 0


@pytest.mark.parametrize(
    ("texts", "numbers"), [(["1", "0"], [1.0, 0.0]), (["1.0", "0.0"], [1, 0]), (["1", "0"], [1, 0])]
)
@pytest.mark.parametrize("wrap", [list, np.array])
def test_numbers_against_their_text_are_refused(texts, numbers, wrap):
    for actual, predicted in ((texts, numbers), (numbers, texts)):
        with pytest.raises(ValueError, match="another type"):
            metrics.confusion_matrix(wrap(actual), wrap(predicted))
        with pytest.raises(ValueError, match="is not a class"):
            metrics.sweep(wrap(actual[:1]), [0.5], positive=predicted[0])


def test_texts_that_spell_one_number_are_two_classes():
    assert metrics.confusion_matrix(["1"], ["01"]).accuracy == 0


@pytest.mark.parametrize("wrap", [lambda array: array, lambda array: pa.chunked_array([array])])
@pytest.mark.parametrize("labels", [["a", None, "b"], [1, None, 0]])
@pytest.mark.parametrize("nulls", ["mask", "encode"])
def test_a_null_in_a_dictionary_is_missing(wrap, labels, nulls):
    column = wrap(pa.array(labels).dictionary_encode(nulls))
    with pytest.raises(ValueError, match="missing label"):
        metrics.confusion_matrix(column, column)
