"""Eighty seeded cases, with three models that know something and columns that know nothing."""

import numpy as np
import pandas as pd

_chance = np.random.default_rng(11)
SIZE = 80
ACTUAL = _chance.integers(0, 2, SIZE)
SCORE, SECOND, THIRD = (0.7 * _chance.random((3, SIZE)) + 0.3 * ACTUAL).round(3)
PREDICTED = (SCORE >= 0.5).astype(int)
SHARE = _chance.random(SIZE).round(3)
FLAG = _chance.integers(0, 2, SIZE)
SHUFFLED = _chance.permutation(SIZE)

KIND = _chance.integers(0, 3, SIZE)
_weights = _chance.random((SIZE, 3)) + 0.6 * np.eye(3)[KIND]
VECTORS = (_weights / _weights.sum(axis=1, keepdims=True)).round(3)


def csv(columns, order=slice(None)):
    return pd.DataFrame(columns).iloc[order].to_csv(index=False)


def named(values, classes=("no", "yes")):
    return np.array(classes)[values]


def lines(values):
    return "".join(f"{value}\n" for value in values)
