"""The bars of the scores, which the explorer and the saved figure share."""

import numpy as np
import pytest
from hypothesis import given

import metrics
from roclab.language import Translator
from roclab.presentation.figures.outcomes import scores_figure
from tests.strategies import binary_cases, scores


def bars(y, score, threshold):
    """For each outcome, the centre, the width and the height of each bar that shows."""
    figure = scores_figure(metrics.sweep(y, score), ("p", "n"), threshold, Translator("en"))
    return {
        trace["name"][:2]: [
            bar for bar in zip(trace["x"], trace["width"] or [], trace["y"], strict=False) if bar[2]
        ]
        for trace in figure["data"]
    }


@given(binary_cases(), scores)
def test_an_outcome_has_a_bar_exactly_when_it_has_cases(cases, threshold):
    y, _, score = cases
    score = score.round(3)  # Keeps a bar wide enough for a double to divide.
    actual, called = y == 1, score >= threshold
    cells = {"TP": actual & called, "FP": ~actual & called}
    cells |= {"FN": actual & ~called, "TN": ~actual & ~called}
    drawn = bars(y, score, threshold)
    assert {key for key in drawn if drawn[key]} == {key for key in cells if cells[key].any()}


def test_a_bar_is_divided_by_its_cases_and_not_by_its_width():
    drawn = bars([1, 1, 1, 1, 0], [0.5, 0.5, 0.5, 0.51, 0.1], 0.505)
    assert drawn["FN"] == [pytest.approx((0.51875, 0.0375, -1))]
    assert drawn["TP"] == [pytest.approx((0.54375, 0.0125, -1))]


def test_votes_stand_on_their_own_values():
    drawn = bars([1, 1, 1, 0], [0.2, 0.6, 1, 0.2], 0.6)
    assert [bar[0] for bar in drawn["FN"] + drawn["TP"]] == pytest.approx([0.2, 0.6, 1])


def test_probabilities_get_no_bar_beyond_one():
    drawn = bars(np.arange(101) % 2 == 0, np.arange(101) / 100, 1)
    assert [centre + width / 2 for centre, width, _ in drawn["TP"]] == pytest.approx([1])
