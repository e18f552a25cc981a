"""The usual slips: the answers that each leads to, and its hint."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from metrics import Counts
from roclab.language import Message
from roclab.language.glossary import OUTCOMES
from roclab.lessons.exercise import Exercise, at_threshold


@dataclass(frozen=True)
class Slip:
    answers: Mapping[str, float]
    hint: Message

    @property
    def is_miscount(self) -> bool:
        return "tp" in self.answers


def usual_slips(exercise: Exercise) -> Iterator[Slip]:
    """Of two slips that explain as much, the earlier is named."""
    counts, cases, right = exercise.counts, exercise.cases, exercise.answers

    def miscounted(change: Callable[[Counts], Counts]) -> dict[str, float]:
        return exercise.answers_by(lambda threshold: change(cases.curve.at(threshold)))

    def only(answers: Mapping[str, float], *keys: str) -> dict[str, float]:
        return {key: answers[key] for key in keys}

    yield Slip(
        miscounted(lambda c: Counts(tp=c.tp, fp=c.fn, fn=c.fp, tn=c.tn)),
        Message(
            "FP and FN may be exchanged. An FP is actually negative and predicted positive; an FN "
            "is a positive that was missed."
        ),
    )
    strict = exercise.answers_by(lambda threshold: cases.curve.at(threshold + 1e-6))
    hint = Message("A case whose score equals θ is predicted positive: the rule is score ≥ θ.")
    yield Slip(strict, hint)
    yield Slip(only(strict, "fpr1", "tpr1", "fpr2", "tpr2"), hint)
    yield Slip(
        {"tpr": counts.ppv, "ppv": counts.tpr},
        Message("Precision and recall may be exchanged: TPR divides by P, and PPV by P′."),
    )
    shares = {"tpr": counts.positives / counts.total, "fpr": counts.negatives / counts.total}
    # The first three letters find a ROC point's rates too, such as fpr1.
    yield Slip(
        {key: value * shares[key[:3]] for key, value in right.items() if key[:3] in shares},
        Message("That divides by all the cases. TPR divides by P, and FPR by N."),
    )
    yield Slip(
        {key: 1 - value for key, value in right.items() if key.startswith("fpr")},
        Message("That is the specificity, TN / N. FPR is FP / N."),
    )
    yield Slip(
        {"f1": (counts.ppv + counts.tpr) / 2},
        Message("That is the plain mean of precision and recall. F1 is their harmonic mean."),
    )
    for as_whole in (cases.pairs == 1, cases.pairs > 0):
        yield Slip({"auc": float(as_whole.mean())}, Message("A tied pair counts as a half."))
    above = {"auc": 1 - right["auc"]}
    yield Slip(above, Message("That is the area above the curve."))
    axes = (("fpr", "tpr"), ("tpr", "fpr"))
    yield Slip(
        {f"{a}{n}": right[f"{b}{n}"] for n in (1, 2) for a, b in axes} | above,
        Message("The two may be exchanged: a ROC point is (FPR, TPR), with FPR across."),
    )
    hint = Message("The classes may be exchanged: p is the positive one.")
    for_n = miscounted(lambda c: Counts(tp=c.tn, fp=c.fn, fn=c.fp, tn=c.tp))
    yield Slip(for_n, hint)
    yield Slip(only(for_n, "tpr", "fpr", "ppv", "f1"), hint)
    yield Slip(miscounted(lambda c: Counts(tp=c.fp, fp=c.tp, fn=c.tn, tn=c.fn)) | above, hint)


def carried_over(matrix: Counts) -> Slip:
    """Give the rates of a student's own matrix, which may be wrong in no usual way."""
    return Slip(
        {key: value for key, value in at_threshold(matrix).items() if key not in OUTCOMES},
        Message("That follows from your matrix, so correct the matrix first."),
    )
