"""The file's own rows behind one cell of the matrix."""

import numpy as np

from roclab.evaluation.assessment import Result
from roclab.predictions import Floats, Integers, Mask


def outcome_rows(result: Result, outcome: str) -> Integers:
    """Give the table's rows that are "tp", "fp", "fn" or "tn", the most confident first."""
    own, called = result.assessment, outcome in ("tp", "fp")
    chosen = (result.called_positive() == called) & (own.is_positive == (outcome in ("tp", "fn")))
    return _ranked(result, chosen, own.ranking if called or own.ranking is None else -own.ranking)


def flagged_rows(result: Result) -> Integers:
    """Give the table's rows that are predicted positive, the most confident first."""
    return _ranked(result, result.called_positive(), result.assessment.ranking)


def cell_rows(result: Result, actual: str, predicted: str) -> Integers:
    """Give the table's rows of one actual and one predicted class, the most confident first."""
    own, file = result.assessment, result.assessment.predictions
    chosen = (file.actual == file.place(actual)) & (own.predicted == file.place(predicted))
    scores = own.model.class_scores.get(predicted)
    return _ranked(
        result, chosen, own.model.confidence if scores is None else own.model.ranking(scores)
    )


def _ranked(result: Result, chosen: Mask, confidence: Floats | None) -> Integers:
    file = result.assessment.predictions
    places = np.flatnonzero(chosen if file.frequency is None else chosen & (file.frequency > 0))
    if confidence is not None:
        places = places[np.argsort(-confidence[places], kind="stable")]
    return np.flatnonzero(file.usable)[places]
