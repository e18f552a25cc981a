"""Imbalanced cases on which no two measures coincide, so that one cannot pass for another."""

import numpy as np
import pandas as pd
from scipy import special

THETA = 0.35
CLASSES = ["ash", "elm", "oak", "yew"]


def two_classes():
    """Of the two models, `score_good` is clearly the better."""
    random = np.random.default_rng(11)
    actual = random.random(700) < 0.23
    site = random.choice(["east", "north", "west"], 700, p=[0.5, 0.3, 0.2])
    signal = actual * np.where(site == "north", 1.0, 2.6)
    table = pd.DataFrame({"site": site, "y_true": actual.astype(int)})
    table["score_good"] = special.expit(random.normal(signal - 1.6)).round(3).clip(0.002, 0.998)
    table["score_poor"] = special.expit(random.normal(0.3 * signal - 0.9)).round(3)
    return table


def many_classes():
    random = np.random.default_rng(5)
    actual = random.choice(4, 600, p=[0.5, 0.28, 0.15, 0.07])
    logits = random.normal(np.eye(4)[actual] * [1.9, 1.2, 1.6, 0.9] + [0.5, 0, 0.2, -0.3])
    table = pd.DataFrame(special.softmax(logits, axis=1), columns=[f"prob_{c}" for c in CLASSES])
    return table.assign(actual=np.take(CLASSES, actual), fold=np.arange(600) % 3)


TWO, MANY = two_classes(), many_classes()
ACTUAL = TWO.y_true.to_numpy() == 1
SCORES = {name: TWO[name].to_numpy() for name in ("score_good", "score_poor")}
PROBABILITIES = MANY.filter(like="prob_").to_numpy()
TREES, PREDICTED = MANY.actual.to_numpy(str), np.take(CLASSES, PROBABILITIES.argmax(axis=1))
