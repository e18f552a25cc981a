"""The thresholds that the slider can rest on, and what is shown at each."""

import math
from collections.abc import Callable, Iterable
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

import numpy as np

import metrics
from roclab.evaluation.sampling import MOST_POINTS, round_values, spread_along, strictness
from roclab.language import Translator, numerals
from roclab.language.glossary import OUTCOMES, RATES
from roclab.predictions import Floats
from roclab.presentation.figures.style import finite

_TOTALS = ("positives", "negatives", "predicted_positives", "predicted_negatives", "total")
_MOST_DIGITS = 8


def choose_stops(
    curve: metrics.Curve, span: tuple[float, float], also: Iterable[float], most: int = MOST_POINTS
) -> Floats:
    """Give thresholds from "everything positive" to "nothing positive", with `also` among them."""
    places = spread_along(curve, most)[1:]
    scores = strictness(curve, curve.thresholds[places])
    below = np.append(strictness(curve, curve.thresholds[places[:-1] + 1]), -math.inf)
    along = map(_shortest, scores.tolist(), below.tolist())
    rounded = round_values(*span, 100)
    if not (scores % 1).any() and span[1] > span[0] + 20:
        rounded = rounded[rounded % 1 == 0]  # Nothing happens between two grey levels.
    return strictness(curve, np.unique([*along, *strictness(curve, [*rounded, *also]), math.inf]))


def stop_table(counts: metrics.Counts, _: Translator) -> dict[str, Any]:
    """Tabulate arrays of counts: whole numbers, positions for the plots, and finished text."""
    whole = {name: getattr(counts, name) for name in (*OUTCOMES, *_TOTALS)}
    total = max(1, int(counts.total[0]))
    return {
        "counts": {name: values.tolist() for name, values in whole.items()},
        "percents": {
            name: _written(values / total, numerals.percent) for name, values in whole.items()
        },
        "places": {rate: finite(getattr(counts, rate).round(7)) for rate in ("tpr", "fpr", "ppv")},
        "text": {rate: _written(getattr(counts, rate), _.rate) for rate in (*RATES, "iou")},
    }


def _written(values: Floats, write: Callable[[float], str]) -> list[str]:
    """Write each distinct value once: from one stop to the next, most stay the same."""
    distinct, places = np.unique(values, return_inverse=True)
    texts = [write(value) for value in distinct.tolist()]
    return [texts[place] for place in places.tolist()]


def _shortest(score: float, next_below: float) -> float:
    """Replace a long score by a shorter θ that gives the same counts.

    >>> _shortest(0.69618547123, 0.6961), _shortest(0.69618547, 0.1)
    (0.69618, 0.69618547)
    """
    written = Decimal(repr(score))
    if len(written.normalize().as_tuple().digits) <= _MOST_DIGITS:
        return score
    shorter = (float(Context(digits, ROUND_FLOOR).plus(written)) for digits in range(4, 17))
    return next((value for value in shorter if next_below < value <= score), score)
