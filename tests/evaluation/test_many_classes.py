import numpy as np
import pytest
from sklearn import metrics as sk

import metrics
from roclab.evaluation.confusions import most_frequent
from roclab.presentation.figures.style import series_line


def test_the_note_gives_scikit_learns_average_where_a_class_is_never_predicted(command):
    actual, predicted = "aaaabbbcc", "aaabbbaab"
    text = "actual,predicted\n" + "".join(
        f"{a},{p}\n" for a, p in zip(actual, predicted, strict=True)
    )
    macro, weighted = (
        sk.precision_score([*actual], [*predicted], average=how, zero_division=0)
        for how in ("macro", "weighted")
    )
    assert f"macro average of {macro:.3f} and a weighted one of {weighted:.3f}" in command.notes(
        text
    )


def test_the_note_gives_scikit_learns_counts_where_scores_sit_on_the_default(command):
    notes = command.notes("y_true,y_score\n1,.9\n1,.5\n1,.5\n0,.5\n0,.6\n0,.1\n0,.2\n")
    assert "exactly 0.5: 3." in notes
    assert f"TP 1, FP 1 and an accuracy of {4 / 7:.3f}" in notes


@pytest.mark.parametrize(
    ("counts", "listed"),
    [([9] * 8 + [4] * 5 + [1], 13), ([9] * 8 + [4] * 12, 8), ([*range(20, 0, -1)], 10)],
)
def test_the_list_of_confusions_is_never_cut_through_a_tie(counts, listed):
    table = np.diag(counts, k=1)
    found = most_frequent(metrics.ConfusionMatrix(tuple(range(len(table))), table))
    assert [each.count for each in found] == counts[:listed]


def test_no_two_of_thirty_curves_look_alike():
    assert len({tuple(series_line(place).values()) for place in range(30)}) == 30
