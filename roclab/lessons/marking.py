"""Checks a student's answers, and recognises the usual slips."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import metrics
from roclab.language import Message
from roclab.language.glossary import OUTCOMES, RATES
from roclab.lessons.exercise import Exercise, at_threshold

_NUMBER = r"(\d{1,20}(?:\.\d*)?|\.\d+)"


@dataclass(frozen=True)
class Mark:
    right: bool
    hint: Message | None = None


def read_answer(typed: str) -> float:
    """Read 3/4, 75%, 0.75 or 0,75. NaN for anything else.

    >>> [read_answer(typed) for typed in ("3 / 4", "75 %", ",75")]
    [0.75, 0.75, 0.75]
    """
    found = re.fullmatch(
        rf"{_NUMBER}(?: ?/ ?{_NUMBER}| ?(%))?", " ".join(typed.split()).replace(",", ".")
    )
    if not found:
        return math.nan
    divisor = 100 if found[3] else float(found[2] or 1)
    return float(found[1]) / divisor if divisor else math.nan


def mark(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each answer that is not blank."""
    slips = list(_slips(exercise))
    return {
        key: _mark_one(key, typed[key], right, slips)
        for key, right in exercise.answers.items()
        if typed.get(key, "").strip()
    }


def _mark_one(
    key: str, typed: str, right: float, slips: list[tuple[Mapping[str, float], Message]]
) -> Mark:
    given = read_answer(typed)

    def matches(value: float) -> bool:
        if key in OUTCOMES or "/" in typed or math.isnan(value):
            return math.isclose(given, value)
        # Two decimals are enough, rounded or cut off.
        return abs(given - value) <= 0.005 + 1e-9 or given == math.floor(100 * value + 1e-9) / 100

    if matches(right):
        return Mark(True)
    if math.isnan(given):
        return Mark(False, Message("Write a number, such as 3, 3/4, 0.75 or 75%."))
    if key not in OUTCOMES and given > 1:
        return Mark(
            False, Message("A rate lies between 0 and 1. For a percentage, add the % sign.")
        )
    hints = (hint for answers, hint in slips if key in answers and matches(answers[key]))
    if key not in OUTCOMES and abs(given - right) <= 0.05 and given == round(given, 1):
        return Mark(False, next(hints, Message("Give at least two decimals, or a fraction.")))
    return Mark(False, next(hints, _reminder(key)))


def _slips(exercise: Exercise) -> Iterator[tuple[Mapping[str, float], Message]]:
    """Give the answers that each slip leads to, with its hint."""
    counts, cases, right = exercise.counts, exercise.cases, exercise.answers
    yield (
        at_threshold(metrics.Counts(counts.tp, counts.fn, counts.fp, counts.tn)),
        Message(
            "FP and FN may be exchanged. An FP is actually negative and predicted positive; an FN "
            "is a positive that was missed."
        ),
    )
    yield (
        exercise.answers_from(cases.curve, nudge=1e-6),
        Message("A case whose score equals θ is predicted positive: the rule is score ≥ θ."),
    )
    yield (
        {key: 1 - value for key, value in right.items() if key.startswith("fpr")},
        Message("That is the specificity, TN / N. FPR is FP / N."),
    )
    yield (
        {"f1": (counts.ppv + counts.tpr) / 2},
        Message("That is the plain mean of precision and recall. F1 is their harmonic mean."),
    )
    yield (
        {f"{a}{n}": right[f"{b}{n}"] for n in (1, 2) for a, b in (("fpr", "tpr"), ("tpr", "fpr"))},
        Message("The two may be exchanged: a ROC point is (FPR, TPR), with FPR across."),
    )
    yield (
        at_threshold(metrics.Counts(counts.tn, counts.fn, counts.fp, counts.tp)),
        Message("The classes may be exchanged: p is the positive one."),
    )
    for as_whole in (cases.pairs == 1, cases.pairs > 0):
        yield {"auc": float(as_whole.mean())}, Message("A tied pair counts as a half.")
    yield {"auc": 1 - right["auc"]}, Message("That is the area above the curve.")


def _reminder(key: str) -> Message:
    if key in OUTCOMES:
        return Message("Mark the cases with score ≥ θ, then count the p and the n on each side.")
    if key == "auc":
        return Message("Count the positive-negative pairs in which the positive scores higher.")
    return RATES[key if key in RATES else key[:3]].meaning
