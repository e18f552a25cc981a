"""One classifier in populations with ever fewer positives."""

import numpy as np
from scipy.special import expit, ndtr, ndtri

import metrics
from roclab.language import Message, percent
from roclab.lessons import Question

CASES = 10_000
POSITIVES = (5000, 3000, 2000, 1000, 500, 200, 100, 50, 20, 10)
_SEPARATION = 2.3

# The classifier gives one of ten scores, each to a tenth of the positives, or else zero. So the
# expected counts are whole, and the rates keep their three decimals, down to ten positives.
_CUTS = _SEPARATION / 2 + ndtri(np.array([*np.arange(9, 0, -1) / 10, 0.01]))
_SCORES = np.append(expit(_CUTS).round(2), 0)
_TPR = np.append(np.arange(1, 11) / 10, 1)
_FPR = np.append(ndtr(-_CUTS - _SEPARATION / 2).round(3), 1)


def population(positives: int) -> metrics.Curve:
    reached = [(_TPR * positives).round(), (_FPR * (CASES - positives)).round()]
    frequency = np.diff(reached, prepend=0).ravel()
    actual = np.repeat([1, 0], len(_SCORES))
    return metrics.sweep(actual, np.tile(_SCORES, 2), frequency=frequency)


def questions(threshold: float) -> list[Question]:
    even, rare = (population(POSITIVES[end]).at(threshold) for end in (0, -1))
    always_no = population(POSITIVES[-1]).at(np.inf)
    share = percent(POSITIVES[-1] / CASES)
    return [
        Question(
            Message("…we follow TPR and FPR to {share}?", share=share),
            Message(
                "They stay: TPR goes from {tpr} to {new_tpr}, and FPR from {fpr} to {new_fpr}. "
                "Each is measured within one class, so the ROC curve stays too.",
                tpr=even.tpr,
                new_tpr=rare.tpr,
                fpr=even.fpr,
                new_fpr=rare.fpr,
            ),
        ),
        Question(
            Message("…we follow precision and F1?"),
            Message(
                "At this θ there are then {tp} true positives among {fp} false ones. Precision "
                "goes from {ppv} to {new_ppv}. F1 always lies between precision and recall, "
                "nearer the lower: it goes from {f1} to {new_f1}.",
                tp=rare.tp,
                fp=rare.fp,
                ppv=even.ppv,
                new_ppv=rare.ppv,
                f1=even.f1,
                new_f1=rare.f1,
            ),
        ),
        Question(
            Message("…we always answer no?"),
            Message(
                "With {share} positives that has an accuracy of {always}, against {accuracy} for "
                "the classifier at this θ, and it finds nothing. Accuracy alone misleads.",
                share=share,
                always=always_no.accuracy,
                accuracy=rare.accuracy,
            ),
        ),
    ]
