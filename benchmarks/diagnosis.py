"""The ROC band against rapidstats' bootstrap, and the AUC of each group against Fairlearn."""

import timeit
from collections.abc import Iterator
from functools import partial

import numpy as np
import rapidstats
from fairlearn.metrics import MetricFrame
from sklearn.metrics import roc_auc_score

import metrics
from benchmarks.measure import Finding, against, fastest, predictions
from roclab.predictions import Floats, Integers

REPLICATES, GROUPS = 2000, 20


def run() -> Iterator[Finding]:
    yield from _band()
    yield _groups()


def _band() -> Iterator[Finding]:
    def band(actual: Integers, scores: Floats) -> metrics.RocBand:
        return metrics.roc_band(metrics.sweep(actual, scores), replicates=REPLICATES)

    (actual, scores), many = predictions(10**5), predictions(10**6)
    took = fastest({"few": partial(band, actual, scores), "many": partial(band, *many)}, rounds=3)
    peer = rapidstats.Bootstrap(iterations=REPLICATES, seed=0)
    theirs = timeit.timeit(lambda: peer.roc_auc(actual.astype(bool), scores), number=1)
    ours, more = took["few"], took["many"]
    yield Finding(
        "ROC band, 100,000 rows, over rapidstats", against(ours, theirs), theirs / ours, 25
    )
    yield Finding("ROC band, 1 M rows, in 100,000s", against(more, ours), more / ours, at_most=2)


def _groups() -> Finding:
    actual, scores = predictions(10**6)
    groups = np.random.default_rng(1).integers(GROUPS, size=len(actual))

    def areas() -> list[float]:
        return [curve.auc for curve in metrics.sweep_groups(actual, scores, groups).values()]

    def frame() -> list[float]:
        found = MetricFrame(
            metrics=roc_auc_score, y_true=actual, y_pred=scores, sensitive_features=groups
        )
        return list(found.by_group)

    if not np.allclose(areas(), frame(), rtol=0, atol=1e-9):
        raise AssertionError("The libraries disagree on the AUCs.")
    ours, theirs = fastest({"ours": areas, "Fairlearn": frame}, rounds=2).values()
    work = f"AUC of {GROUPS} groups, 1 M rows, over Fairlearn"
    return Finding(work, against(ours, theirs), theirs / ours, 50)
