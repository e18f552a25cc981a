"""Makes `Predictions` of arrays, which are taken as given: nothing is guessed or skipped."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from metrics import natural_order
from roclab.predictions import labels
from roclab.predictions.arrays import Floats, Integers, Texts
from roclab.predictions.cases import Model, Predictions
from roclab.predictions.columns import OtherColumn


def from_arrays(
    y_true: ArrayLike,
    y_score: ArrayLike | None = None,
    y_pred: ArrayLike | None = None,
    *,
    classes: Iterable[object] | None = None,
    frequency: ArrayLike | None = None,
    columns: Mapping[str, ArrayLike] | None = None,
    name: str = "model",
) -> Predictions:
    """Make the predictions of one model. Raises ValueError for arrays that do not fit.

    `y_score` is one score for each case, or a row of them in the order of `classes`.
    `columns` are kept for grouping.

    >>> made = from_arrays(["b", "a"], [[0.2, 0.8], [0.6, 0.4]], classes=["a", "b"])
    >>> made.actual.tolist(), made.models[0].class_scores["b"].tolist()
    ([1, 0], [0.8, 0.4])
    """
    actual = _labels(y_true, "y_true")
    predicted = None if y_pred is None else _labels(y_pred, "y_pred")
    listed = [] if classes is None else _labels(list(classes), "classes")  # type: ignore[arg-type]
    known = tuple(natural_order({*actual, *(predicted or ()), *listed}))
    scores = None if y_score is None else np.asarray(y_score, dtype=np.float64)
    is_table = scores is not None and scores.ndim == 2
    model = Model(
        name,
        predicted=None if predicted is None else _codes(predicted, known),
        score=None if is_table else scores,
        class_scores=_by_class(scores, listed) if scores is not None and is_table else {},
        score_columns=() if scores is None else ("y_score",),
        predicted_column=None if predicted is None else "y_pred",
    )
    pair = labels.conventional_pair(known)
    return Predictions(
        file=name,
        classes=known,
        actual=_codes(actual, known),
        models=(model,),
        usable=np.ones(len(actual), dtype=bool),
        truth_column="y_true",
        frequency=None if frequency is None else _whole(frequency),
        evident_positive=pair[1] if pair else None,
        other_columns=tuple(
            _other(title, cells, len(actual)) for title, cells in (columns or {}).items()
        ),
    )


def _labels(values: ArrayLike, name: str) -> list[str]:
    """Write each label as text, so that 1 and 1.0 are one class."""
    given = np.asarray(values, dtype=object)
    if given.ndim != 1:
        raise ValueError(f"{name} must hold one label for each case; its shape is {given.shape}")
    spellings = {label: labels.spelling(str(label)) for label in set(given)}
    if any(label is None or str(label) == "<NA>" or label != label for label in spellings):
        raise ValueError(f"{name} has missing labels; leave those cases out")
    return [spellings[label] for label in given]


def _codes(names: list[str], classes: tuple[str, ...]) -> Integers:
    place_of = {name: place for place, name in enumerate(classes)}
    return np.array([place_of[name] for name in names], dtype=np.int32)


def _by_class(scores: Floats, classes: list[str]) -> dict[str, Floats]:
    if len(set(classes)) != scores.shape[1]:
        raise ValueError(f"y_score has {scores.shape[1]} columns, and classes must name each")
    return dict(zip(classes, scores.T, strict=True))


def _whole(frequency: ArrayLike) -> Integers:
    numbers = np.asarray(frequency, dtype=np.float64)
    if not np.isfinite(numbers).all() or (numbers % 1).any():
        raise ValueError("frequency must hold whole numbers")
    return numbers.astype(np.int64)


def _other(name: str, values: ArrayLike, cases: int) -> OtherColumn:
    given = np.asarray(values, dtype=object)
    if given.shape != (cases,):
        raise ValueError(f"column {name!r} has the shape {given.shape}, for {cases} cases")

    def load() -> Texts:
        return given.astype(str).astype(object)

    return OtherColumn(name, load)
