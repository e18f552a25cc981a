"""The axis is stretched where scores crowd, and only there."""

import numpy as np
import pytest

import metrics
from roclab.explorer.score_axis import ScoreAxis

ACTUAL = np.repeat([0, 1], 100)
SPREAD = np.linspace(0.1, 0.9, 100)


@pytest.mark.parametrize("lower", [False, True])
def test_the_tiny_scores_of_naive_bayes_get_room(lower):
    scores = np.r_[np.geomspace(1e-40, 1e-3, 100), SPREAD]
    axis = ScoreAxis.fitting(metrics.sweep(ACTUAL, scores, lower=lower))
    assert axis.position(1e-3) - axis.position(0) > 0.25


@pytest.mark.parametrize("precision", [np.float32, np.float64])
@pytest.mark.parametrize("end", [0, 1])
def test_scores_tied_at_an_end_stretch_nothing(end, precision):
    scores = np.r_[np.full(100, end), SPREAD].astype(precision)
    assert not ScoreAxis.fitting(metrics.sweep(ACTUAL, scores)).is_stretched
