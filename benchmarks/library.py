"""The AUC and the full curve against scikit-learn, rapidstats and scors."""

from collections.abc import Callable, Iterator

import numpy as np
import rapidstats.metrics
import scors
from sklearn.metrics import roc_auc_score, roc_curve

import metrics
from benchmarks.measure import Finding, against, fastest, predictions


def run() -> Iterator[Finding]:
    for millions in (1, 10):
        yield from _at_size(millions)


def _at_size(millions: int) -> Iterator[Finding]:
    actual, scores = predictions(millions * 10**6)
    labels = actual.astype(bool)  # What the peers take without converting.
    areas: dict[str, Callable[[], float]] = {
        "ours": lambda: metrics.sweep(labels, scores).auc,
        "scikit-learn": lambda: roc_auc_score(labels, scores),
        "rapidstats": lambda: rapidstats.metrics.roc_auc(labels, scores),
        "scors": lambda: scors.roc_auc(labels, scores),
    }
    if np.ptp([area() for area in areas.values()]) > 1e-9:
        raise AssertionError("The libraries disagree on the AUC.")

    def curve() -> object:
        counts = metrics.sweep(labels, scores).counts
        return counts.fpr, counts.tpr

    others = {
        "sort": lambda: np.sort(scores),
        "curve": curve,
        "roc_curve": lambda: roc_curve(labels, scores, drop_intermediate=False),
    }
    took = fastest({**areas, **others}, rounds=4 if millions == 1 else 2)
    ours, rows = took["ours"], f"{millions} M rows"
    rival = min(("rapidstats", "scors"), key=took.__getitem__)
    for peer, target in (("scikit-learn", 10), (rival, 2)):
        yield Finding(
            f"AUC, {rows}, over {peer}", against(ours, took[peer]), took[peer] / ours, target
        )
    yield Finding(f"AUC, {rows}, in sorts", against(ours, took["sort"]), ours / took["sort"])
    ours, theirs = took["curve"], took["roc_curve"]
    yield Finding(f"Full curve, {rows}, over scikit-learn", against(ours, theirs), theirs / ours, 4)
