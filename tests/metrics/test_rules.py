import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics import Counts, best_threshold, expected_cost, sweep, threshold_for
from tests.strategies import binary_cases

tenths = st.integers(1, 9).map(lambda tenth: Fraction(tenth, 10))


def every_threshold(y, frequency, score):
    """Count each threshold row by row, in exact numbers, the highest first."""
    rows = [(label, Fraction(int(n)), s) for label, n, s in zip(y, frequency, score, strict=True)]
    for threshold in [math.inf, *sorted({s for _, n, s in rows if n}, reverse=True)]:
        yield (
            threshold,
            *(
                sum((n for label, n, s in rows if (label, s >= threshold) == cell), Fraction())
                for cell in ((1, True), (0, True), (1, False), (0, False))
            ),
        )


@given(binary_cases(), tenths, tenths, st.none() | tenths)
def test_each_rule_equals_brute_force(cases, cost_fp, cost_fn, prevalence):
    def cost(tp, fp, fn, tn):
        share = prevalence or (tp + fn) / (tp + fp + fn + tn)
        return cost_fn * share * fn / (tp + fn) + cost_fp * (1 - share) * fp / (fp + tn)

    merits = {
        "youden": lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn),
        "f1": lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn),
        "accuracy": lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
        "corner": lambda tp, fp, fn, tn: -((fn / (tp + fn)) ** 2) - (fp / (fp + tn)) ** 2,
        "cost": lambda *counts: -cost(*counts),
    }
    y, frequency, score = cases
    curve, table = sweep(y, score, frequency=frequency), list(every_threshold(*cases))
    costs = {
        "cost_fp": float(cost_fp),
        "cost_fn": float(cost_fn),
        "prevalence": prevalence and float(prevalence),
    }
    for rule, merit in merits.items():
        expected = max((merit(*counts), threshold) for threshold, *counts in table)[1]
        assert best_threshold(curve, rule, **(costs if rule == "cost" else {})) == expected, rule
    assert expected_cost(curve.counts, **costs) == pytest.approx(
        [float(cost(*counts)) for _, *counts in table]
    )


@given(binary_cases(), st.integers(0, 20).map(lambda step: Fraction(step, 20)))
def test_each_demand_equals_brute_force(cases, level):
    y, frequency, score = cases
    curve, table = sweep(y, score, frequency=frequency), list(every_threshold(*cases))
    allowed = {
        "min_tpr": [(-fp, tp, t) for t, tp, fp, fn, _ in table if tp / (tp + fn) >= level],
        "max_fpr": [(tp, -fp, t) for t, tp, fp, _, tn in table if fp / (fp + tn) <= level],
        "min_ppv": [(tp, -fp, t) for t, tp, fp, *_ in table if tp + fp and tp / (tp + fp) >= level],
    }
    for demand, options in allowed.items():
        found = threshold_for(curve, **{demand: float(level)})
        assert found == max(options)[2] if options else math.isnan(found), demand


def test_the_cost_of_shares_is_that_of_their_counts():
    assert expected_cost(Counts(tp=0.1, fp=0.1, fn=0.1, tn=0.2)) == pytest.approx(2 / 5)


def test_rounding_does_not_break_a_tie():
    # One FN at 0.9 and three FP at 0.3 cost the same, yet 3 * 0.3 < 0.9 in doubles.
    curve = sweep([1, 0, 1], [3, 2, 1], frequency=[1, 3, 1])
    assert best_threshold(curve, "cost", cost_fp=0.3, cost_fn=0.9) == 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda curve: best_threshold(curve, "luck"), "rule must be"),
        (lambda curve: best_threshold(curve, "cost", cost_fp=-1), "zero or more"),
        (lambda curve: best_threshold(curve, "cost", prevalence=1), "prevalence"),
        (lambda curve: best_threshold(curve, "youden", cost_fn=50), 'with the rule "cost"'),
        (lambda curve: threshold_for(curve), "exactly one"),
        (lambda curve: threshold_for(curve, min_tpr=85), "between 0 and 1"),
        (lambda _: best_threshold(sweep([1], [1]), "f1"), "both positive and negative"),
        (lambda _: expected_cost(Counts(1, 1, 1, 1), cost_fp=0, cost_fn=0), "not both zero"),
    ],
)
def test_bad_requests_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(sweep([0, 1], [1, 2]))
