"""One sentence on which model leads, and whether chance could explain it."""

import math
from collections.abc import Sequence

import numpy as np

from roclab.evaluation.assessment import Result
from roclab.evaluation.comparison import SIGNIFICANCE, Comparison
from roclab.evaluation.measures import MEASURES, WEIGHTED_F1, Measure, ranked
from roclab.language import Message, Verbatim, numerals, percent
from roclab.language.notes import Note


def verdict(results: Sequence[Result], comparisons: Sequence[Comparison], measure: Measure) -> Note:
    """The leader is set against the runner-up, by a test of the measure that ranks them."""
    best, second, *others = ranked(results, measure)
    value, other = (float(measure.of(result) or 0.0) for result in (best, second))
    names = {"best": best.name, "second": second.name, "measure": measure.name}
    if math.isclose(value, other, abs_tol=1e-12) or math.isnan(value):
        sentence = Note("{best} and {second} tie in {measure}: {value}.", value=value, **names)
    else:
        comparison = next(c for c in comparisons if {c.a, c.b} == {best, second})
        sentence = Note(
            "{best} leads {second} in {measure}, {value} against {other}, {chance}.",
            value=value,
            other=other,
            chance=_on_chance(comparison, measure, best),
            **names,
        )
    if measure is WEIGHTED_F1 and (reason := _against_accuracy(best, results)):
        sentence = sentence.followed_by(reason)
    if others:
        sentence = Note("Of {count} models: {text}", count=len(results), text=sentence)
    assessment = best.assessment
    if assessment.positive and not assessment.predictions.is_binary:
        return Note("For {name} against the rest: {text}", name=assessment.positive, text=sentence)
    return sentence


def _against_accuracy(best: Result, results: Sequence[Result]) -> Message | None:
    """Say why accuracy would rank another model first, if that is its neglect of a rare class."""
    rival = ranked(results, MEASURES["accuracy"])[0]
    if rival.accuracy <= best.accuracy or rival.focus.labels != best.focus.labels:
        return None
    theirs, ours = rival.focus.per_class, best.focus.per_class
    neglected = int(np.argmax(np.nan_to_num(ours.f1 - theirs.f1) * theirs.positives))
    is_rare = theirs.positives[neglected] < theirs.positives.max()
    if not (is_rare and theirs.tpr[neglected] < ours.tpr[neglected]):
        return None
    return Message(
        "{rival} has the higher accuracy, {accuracy}, but finds only {share} of the rare class "
        "{name}: accuracy hardly notices that, and weighted F1 does.",
        rival=rival.name,
        accuracy=rival.accuracy,
        share=percent(theirs.tpr[neglected]),
        name=rival.focus.labels[neglected],
    )


def _on_chance(comparison: Comparison, measure: Measure, best: Result) -> Message:
    if isinstance(comparison.pair.alignment, Note):
        return Message("but their cases cannot be paired to test whether that is chance")
    test, p = _test(comparison, measure)
    if math.isnan(p):
        return Message("but there is no test here of whether that is chance")
    figures = {"test": test, "p": Verbatim(numerals.p_value(p))}
    ranks = comparison.wilcoxon
    # A few images can carry the mean against the ranks of all the others.
    if p < SIGNIFICANCE and ranks and ranks.favours_a != (comparison.a is best):
        return Message("but image by image it is the worse one ({test}, {p})", **figures)
    if p < SIGNIFICANCE:
        return Message("by more than chance would explain ({test}, {p})", **figures)
    return Message("but chance could explain that ({test}, {p})", **figures)


def _test(comparison: Comparison, measure: Measure) -> tuple[Message, float]:
    if (ranks := comparison.wilcoxon) and measure.of_images == ranks.rate:
        return Message("Wilcoxon's test on the images"), ranks.p
    if measure.key == "auc" and comparison.pair.delong:
        return Message("DeLong's test"), comparison.pair.delong.p
    if measure.key == "accuracy" and comparison.mcnemar:
        return Message("McNemar's test"), comparison.mcnemar.p
    return Message("permutation test"), comparison.swap_test(measure)
