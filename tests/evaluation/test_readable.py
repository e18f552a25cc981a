"""Thresholds as a person would write them."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics
from roclab.evaluation.readable import readable, readable_at


@pytest.mark.parametrize(
    ("scores", "threshold", "lower", "written"),
    [
        ([0.09, 0.11484055996257436], 0.11484055996257436, False, 0.1),
        ([0.1139, 0.11484055996257436], 0.11484055996257436, False, 0.114),
        ([48.1, 48.2], 48.150000000000006, False, 48.2),
        ([11.68, 11.93], 11.68, True, 11.7),
        ([-0.731, 0.2], 0.2, False, 0),
        ([1.2e-7, 3.456e-7], 3.456e-7, False, 3e-7),
        ([0.3, 0.7], np.inf, False, np.inf),
    ],
)
def test_worked_examples(scores, threshold, lower, written):
    assert readable(metrics.sweep([0, 1], scores, lower=lower), threshold) == written


@given(st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=12), st.booleans())
def test_it_calls_the_same_cases_positive_and_is_never_longer(scores, lower):
    curve = metrics.sweep(np.arange(len(scores)) % 2, scores, lower=lower)
    places = np.arange(1, len(curve.thresholds))
    called = np.less_equal if lower else np.greater_equal
    for exact, short in zip(curve.thresholds[1:].tolist(), readable_at(curve, places), strict=True):
        assert short == readable(curve, exact)
        assert called(scores, short).tolist() == called(scores, exact).tolist()
        assert decimals(float(short)) <= decimals(exact)


def decimals(number):
    return max(0, -Decimal(repr(number)).normalize().as_tuple().exponent)


def test_the_command_keeps_the_score_itself(command):
    text = "y_true,y_score\n1,0.11484055996257436\n0,0.09\n"
    assert command.model(text, "--best", "youden")["threshold"] == 0.11484055996257436
