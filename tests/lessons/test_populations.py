import pytest

import metrics
from roclab.lessons import imbalance
from roclab.lessons.simulation import PRESETS, Population


@pytest.mark.parametrize(
    "population", [*(p for _, p in PRESETS.values()), Population(0.2, 0.3, 0.1)]
)
def test_theory_matches_a_large_sample(population):
    curve = metrics.sweep(*population.sample(0.3, 200_000, seed=1))
    counts, expected = curve.at(0.55), population.expected(0.55, 0.3)
    assert curve.auc == pytest.approx(population.auc, abs=0.005)
    assert counts.accuracy == pytest.approx(expected.accuracy, abs=0.005)
    assert population.tpr_at(expected.fpr) == pytest.approx(counts.tpr, abs=0.005)


def test_the_roc_curve_stays_as_positives_become_rare():
    even, *others = (imbalance.population(count).counts for count in imbalance.POSITIVES)
    for counts, positives in zip(others, imbalance.POSITIVES[1:], strict=True):
        assert (counts.positives[0], counts.total[0]) == (positives, 10_000)
        assert counts.tpr.tolist() == even.tpr.tolist()
        assert counts.fpr.round(3).tolist() == even.fpr.round(3).tolist()
