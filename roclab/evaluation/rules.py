"""A user's rule for choosing θ, and what came of it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

import metrics
from roclab.evaluation.assessment import Assessment
from roclab.evaluation.readable import readable
from roclab.language import Message, exact, percent
from roclab.language.notes import Note
from roclab.language.refusal import Refusal

DEMANDS = ("min_tpr", "min_ppv", "max_fpr")
# What the page begins with.
USUAL_LEVELS = {"min_tpr": 0.95, "min_ppv": 0.9, "max_fpr": 0.05}
USUAL_PREVALENCE = 0.01

RULE_NAMES = {
    "youden": Message("Youden's J (TPR − FPR)"),
    "f1": Message("Best F1"),
    "accuracy": Message("Best accuracy"),
    "corner": Message("Nearest the ideal corner"),
    "cost": Message("Lowest cost"),
    "min_tpr": Message("At least this recall"),
    "min_ppv": Message("At least this precision"),
    "max_fpr": Message("At most this FPR"),
    "own": Message("The file's own labels"),
}

OPTIMISM = Note(
    "A θ that is chosen on the same data flatters itself: expect somewhat worse rates on new cases."
)


@dataclass(frozen=True)
class Rule:
    """`level` belongs to the demands, and the costs and `prevalence` to "cost"."""

    kind: str
    level: float | None = None
    cost_fp: float = 1.0
    cost_fn: float = 1.0
    prevalence: float | None = None

    @property
    def costs(self) -> dict[str, Any]:
        return {"cost_fp": self.cost_fp, "cost_fn": self.cost_fn, "prevalence": self.prevalence}

    @property
    def description(self) -> Message:
        name = RULE_NAMES[self.kind]
        if self.level is not None:
            return Message("{rule}: {level}", rule=name, level=exact(self.level))
        if self.kind != "cost":
            return name
        costs = Message(
            "{rule}: an FP costs {fp} and an FN costs {fn}",
            rule=name,
            fp=exact(self.cost_fp),
            fn=exact(self.cost_fn),
        )
        if self.prevalence is None:
            return costs
        return Message(
            "{costs}, with a share of positives of {share}",
            costs=costs,
            share=exact(self.prevalence),
        )


@dataclass(frozen=True)
class Decision:
    """`shortfall` says that the demand could not be met, and that θ is the nearest that can."""

    rule: Rule
    threshold: float
    shortfall: Note | None = None

    def remarks(self, counts: metrics.Counts) -> list[Note]:
        found = [self.shortfall] if self.shortfall else []
        if math.isinf(self.threshold) and self.rule.kind != "own":
            found.append(
                Note(
                    "θ = {threshold}: by this rule it is best to predict nothing positive.",
                    threshold=exact(self.threshold),
                )
            )
        if share := self.rule.prevalence:
            tp, fp = share * counts.tpr, (1 - share) * counts.fpr
            found.append(
                Note(
                    "With {share} of positives, precision at this θ would be {ppv}. The PPV, ACC "
                    "and F1 shown are for this file, which has {own}.",
                    share=percent(share),
                    ppv=metrics.Counts(tp, fp, 0, 0).ppv,
                    own=percent(counts.positives / counts.total),
                )
            )
        return found


def decide(assessment: Assessment, rule: Rule, *, shorten: bool = False) -> Decision:
    """With `shorten`, θ is the shortest decimal that gives the same counts."""
    curve = assessment.curve
    if curve is None:
        if assessment.model.has_scores:
            message = Message("A threshold belongs to one class: choose one that has a score.")
            raise Refusal(message, "positive")
        raise Refusal(Message("Choosing a threshold needs scores; there are only labels."), "score")

    def written(threshold: float) -> float:
        return readable(curve, threshold) if shorten else threshold

    if rule.kind == "own":
        return Decision(rule, written(_own_threshold(assessment)))
    if math.isnan(curve.auc):
        raise Refusal(Message("Choosing a threshold needs both positive and negative cases."))
    if rule.cost_fp == rule.cost_fn == 0:
        raise Refusal(Message("At least one kind of mistake must cost more than zero."))
    kind: Any = rule.kind
    if rule.level is None:
        return Decision(rule, written(metrics.best_threshold(curve, kind, **rule.costs)))
    threshold = metrics.threshold_for(curve, **{rule.kind: rule.level})
    if not math.isnan(threshold):
        return Decision(rule, written(threshold))
    highest = float(np.nanmax(curve.counts.ppv))
    threshold = written(metrics.threshold_for(curve, min_ppv=highest))
    shortfall = Note(
        "No threshold reaches a precision of {level}. The nearest is {highest}, at "
        "θ = {threshold}, which is used instead.",
        level=exact(rule.level),
        highest=highest,
        threshold=exact(threshold),
    )
    return Decision(rule, threshold, shortfall)


def _own_threshold(assessment: Assessment) -> float:
    column = assessment.model.predicted_column
    if column is None:
        message = Message(
            "{name} has no predicted labels to take a threshold from.", name=assessment.name
        )
        raise Refusal(message, "predicted")
    if assessment.own_threshold is None:
        message = Message(
            "No threshold gives the labels in column {column}: they do not follow the score, "
            "or the scores were rounded until cases with different labels tied.",
            column=column,
        )
        raise Refusal(message)
    return assessment.own_threshold
