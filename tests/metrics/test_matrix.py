import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from metrics import Counts, confusion_matrix, multiclass_auc

pytestmark = pytest.mark.filterwarnings("ignore:A single label was found")
rows = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5), st.integers(1, 4)), min_size=1)


@given(rows)
def test_table_and_averages_agree_with_scikit_learn(rows):
    y, predicted, frequency = np.array(rows).T
    matrix = confusion_matrix(y, predicted, frequency=frequency)
    y, predicted = y.repeat(frequency), predicted.repeat(frequency)
    assert matrix.table.tolist() == sk.confusion_matrix(y, predicted).tolist()
    assert matrix.accuracy == pytest.approx(sk.accuracy_score(y, predicted))
    for how in ("macro", "weighted", "micro"):
        expected = list(
            sk.precision_recall_fscore_support(y, predicted, average=how, zero_division=np.nan)[:3]
        )
        if how == "weighted" and not set(y) & set(predicted):
            expected[0] = np.nan  # The weights are 0/0; scikit-learn drops them and says 0.
        found = [matrix.average(rate, how) for rate in ("ppv", "tpr", "f1")]
        assert found == pytest.approx(expected, nan_ok=True)


@given(rows)
def test_each_class_folds_as_in_scikit_learn(rows):
    y, predicted, _ = np.array(rows).T
    matrix = confusion_matrix(y, predicted)
    folded = sk.multilabel_confusion_matrix(y, predicted)
    for label, ((tn, fp), (fn, tp)) in zip(matrix.labels, folded, strict=True):
        assert matrix.counts(label) == Counts(tp, fp, fn, tn)


def test_labels_stand_in_natural_order_unless_given():
    assert confusion_matrix(["c10", "c2"], ["c1", 3]).labels == (3, "c1", "c2", "c10")
    matrix = confusion_matrix(["a", "a"], ["a", "b"], labels=["z", "b", "a"])
    assert matrix.table.tolist() == [[0, 0, 0], [0, 0, 0], [0, 1, 1]]


def test_a_row_that_stands_for_no_case_adds_no_class():
    assert confusion_matrix(list("ab"), list("ac"), frequency=[2, 0]).labels == ("a",)


@pytest.mark.parametrize(
    ("predicted", "labels", "cause"),
    [
        ([1], None, "length"),
        ([0.2, 0.9], None, "score"),
        (["1", "2"], None, "another type"),
        ([1, 3], [1, 2], "3, which is not"),
        ([1, 2], [1, 2, 1], "twice"),
    ],
)
def test_bad_input_names_its_cause(predicted, labels, cause):
    with pytest.raises(ValueError, match=cause):
        confusion_matrix([1, 2], predicted, labels=labels)


@given(st.integers(0, 10_000), st.integers(3, 6))
def test_multiclass_auc_agrees_with_scikit_learn(seed, classes):
    random = np.random.default_rng(seed)
    y = np.append(np.arange(classes), random.integers(0, classes, 20))
    scores = random.multinomial(8, np.ones(classes) / classes, len(y)) / 8
    frequency = random.integers(1, 4, len(y))
    found = multiclass_auc(y, scores, labels=range(classes), frequency=frequency)
    y, scores = y.repeat(frequency), scores.repeat(frequency, axis=0)
    expected = [
        sk.roc_auc_score(y, scores, multi_class=against, average=average)
        for against, average in (("ovr", "macro"), ("ovr", "weighted"), ("ovo", "macro"))
    ]
    assert [found.macro, found.weighted, found.hand_till] == pytest.approx(expected)
    assert multiclass_auc(y, scores, labels=range(classes)).macro == pytest.approx(expected[0])


def test_multiclass_auc_skips_a_class_with_no_cases():
    found = multiclass_auc(["a", "b"], [[0.6, 0.3, 0.1], [0.2, 0.3, 0.5]], labels="abc")
    assert found.per_class == pytest.approx([1, 0.5, np.nan], nan_ok=True)
    assert (found.macro, found.weighted, found.hand_till) == (0.75, 0.75, 0.75)
