"""Intervals for the rates that are proportions. F1 and MCC are not, and get none."""

import metrics


def proportions(counts: metrics.Counts) -> dict[str, tuple[int, int]]:
    """Give the part and the whole of each."""
    return {
        "tpr": (counts.tp, counts.positives),
        "fpr": (counts.fp, counts.negatives),
        "ppv": (counts.tp, counts.predicted_positives),
        "accuracy": (counts.tp + counts.tn, counts.total),
        "specificity": (counts.tn, counts.negatives),
        "npv": (counts.tn, counts.predicted_negatives),
    }


def wilson_intervals(counts: metrics.Counts) -> dict[str, tuple[float, float]]:
    return {rate: metrics.wilson_interval(*parts) for rate, parts in proportions(counts).items()}
