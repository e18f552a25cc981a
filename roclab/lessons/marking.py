"""Checks a student's answers, and recognises the usual slips."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import metrics
from roclab.language import Message
from roclab.language.glossary import OUTCOMES, RATES
from roclab.language.typed_numbers import read_number
from roclab.lessons.exercise import Exercise, at_threshold

_NUMBER = r"[\d.,]{1,40}%?"
_TERM = rf"{_NUMBER}(?:[*·×]{_NUMBER})?|\({_NUMBER}(?:[+*·×]{_NUMBER})*\)"

_EQUAL_IS_POSITIVE = Message(
    "A case whose score equals θ is predicted positive: the rule is score ≥ θ."
)


@dataclass(frozen=True)
class Mark:
    right: bool
    hint: Message | None = None


def read_answer(typed: str) -> float:
    """Read 3/4, 75%, 0.75 or 0,75, or working such as 3/(3+1) = 0.75. NaN for anything else.

    >>> [read_answer(typed) for typed in ("3 / 4", "75 %", ",75", "2·3/(2·3+1+1)", "3/4=0.75")]
    [0.75, 0.75, 0.75, 0.75, 0.75]
    """
    text = re.sub(r"\s*([/+%*·×()])\s*", r"\1", typed.rpartition("=")[2].strip())
    found = re.fullmatch(rf"(?P<top>{_TERM})(?:/(?P<bottom>{_TERM}))?", text)
    if not found:
        return math.nan
    top, bottom = _sum_of_products(found["top"]), _sum_of_products(found["bottom"] or "1")
    return top / bottom if bottom else math.nan


def _sum_of_products(term: str) -> float:
    products = (re.split("[*·×]", part) for part in term.strip("()").split("+"))
    return sum(math.prod(map(read_number, factors)) for factors in products)


def mark(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each answer that is not blank."""
    answers = exercise.answers
    # Someone whose matrix is right has not miscounted, whatever a wrong rate may resemble.
    counted = all(read_answer(typed.get(key, "")) == answers[key] for key in ("fp", "fn"))
    slips = [*([] if counted else _miscounts(exercise)), *_slips(exercise)]
    return {
        key: _mark_one(key, typed[key], right, slips)
        for key, right in answers.items()
        if typed.get(key, "").strip()
    }


def _mark_one(
    key: str, typed: str, right: float, slips: list[tuple[Mapping[str, float], Message]]
) -> Mark:
    given = read_answer(typed)

    def matches(value: float) -> bool:
        if key in OUTCOMES or "/" in typed.rpartition("=")[2] or math.isnan(value):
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


def _miscounts(exercise: Exercise) -> Iterator[tuple[Mapping[str, float], Message]]:
    """Give the answers that each slip in filling the matrix leads to, with its hint."""
    counts = exercise.counts
    yield (
        at_threshold(metrics.Counts(counts.tp, counts.fn, counts.fp, counts.tn)),
        Message(
            "FP and FN may be exchanged. An FP is actually negative and predicted positive; an FN "
            "is a positive that was missed."
        ),
    )
    yield (
        exercise.answers_from(exercise.cases.curve, nudge=1e-6),
        _EQUAL_IS_POSITIVE,
    )


def _slips(exercise: Exercise) -> Iterator[tuple[Mapping[str, float], Message]]:
    """The same, for slips that can follow a right matrix."""
    counts, cases, right = exercise.counts, exercise.cases, exercise.answers
    yield (
        {"tpr": counts.ppv, "ppv": counts.tpr},
        Message("Precision and recall may be exchanged: TPR divides by P, and PPV by P′."),
    )
    yield (
        {"tpr": counts.tp / counts.total, "fpr": counts.fp / counts.total},
        Message("That divides by all the cases. TPR divides by P, and FPR by N."),
    )
    strict = exercise.answers_from(cases.curve, nudge=1e-6)
    yield {key: strict[key] for key in strict if key[:-1] in ("fpr", "tpr")}, _EQUAL_IS_POSITIVE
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
