"""Two models side by side: their matrices on the same classes, and the paired tests."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np

import metrics
from roclab.evaluation.assessment import Assessment, Result
from roclab.evaluation.image_pairs import SameImages, SignedRanks, pair_images, signed_ranks
from roclab.evaluation.measures import Measure
from roclab.evaluation.pairing import Alignment, align, same_class
from roclab.evaluation.permutation import swap_test
from roclab.language import Message, Verbatim, numerals, percent
from roclab.language.notes import Note, WarningNote
from roclab.predictions import Integers

SIGNIFICANCE = 0.05
# Sampled curves graze each other all the time; they cross when each leads by this much TPR.
_CLEAR_LEAD = 0.02


@dataclass(frozen=True, eq=False)
class Pair:
    """What does not depend on θ. `alignment` is the reason, if the cases cannot be paired."""

    a: Assessment
    b: Assessment
    alignment: Alignment | SameImages | Note

    @cached_property
    def delong(self) -> metrics.DeLong | None:
        a, b, rows = self.a, self.b, self.alignment
        if a.ranking is None or b.ranking is None or not isinstance(rows, Alignment):
            return None
        return metrics.delong(
            a.is_positive[rows.a], a.ranking[rows.a], b.ranking[rows.b], frequency=self.frequency
        )

    @cached_property
    def curves_cross(self) -> bool:
        curves = [each.curve for each in (self.a, self.b) if each.curve]
        if len(curves) < 2 or any(math.isnan(curve.auc) for curve in curves):
            return False
        fpr = (np.arange(4096) + 0.5) / 4096
        first, second = (np.interp(fpr, c.counts.fpr, c.counts.tpr) for c in curves)
        return bool(min((first - second).max(), (second - first).max()) >= _CLEAR_LEAD)

    @property
    def frequency(self) -> Integers | None:
        frequency, rows = self.a.predictions.frequency, self.alignment
        return frequency[rows.a] if frequency is not None and isinstance(rows, Alignment) else None

    def compare(self, a: Result, b: Result) -> "Comparison":
        if not isinstance(rows := self.alignment, Alignment):
            return Comparison(self, a, b, None)
        first, second = a.correct()[rows.a], b.correct()[rows.b]
        test = metrics.mcnemar(np.ones_like(first), first, second, frequency=self.frequency)
        return Comparison(self, a, b, test)


@dataclass(frozen=True, eq=False)
class Comparison:
    pair: Pair
    a: Result
    b: Result
    mcnemar: metrics.McNemar | None

    @cached_property
    def wilcoxon(self) -> SignedRanks | None:
        """The test of two segmenters, whose cases are the images."""
        a, b = self.a.by_image, self.b.by_image
        is_paired = isinstance(self.pair.alignment, SameImages)
        return signed_ranks(a, b) if a and b and is_paired else None

    @cached_property
    def matrices(self) -> tuple[metrics.ConfusionMatrix, metrics.ConfusionMatrix]:
        """Both matrices over the classes of either."""
        first = self.a.focus.labels
        second = tuple(same_class(name, first) or name for name in self.b.focus.labels)
        classes = (
            first if set(second) <= set(first) else tuple(metrics.natural_order({*first, *second}))
        )
        place = {name: at for at, name in enumerate(classes)}
        tables = np.zeros((2, len(classes), len(classes)), dtype=np.int64)
        for table, names, result in zip(tables, (first, second), (self.a, self.b), strict=True):
            places = [place[name] for name in names]
            np.add.at(table, np.ix_(places, places), result.focus.table)
        return metrics.ConfusionMatrix(classes, tables[0]), metrics.ConfusionMatrix(
            classes, tables[1]
        )

    def swap_test(self, measure: Measure) -> float:
        """The p of a difference in a measure of labels. NaN for another, or unpaired cases."""
        a, b, rows = self.a, self.b, self.pair.alignment
        if measure.of_classes is None or not isinstance(rows, Alignment):
            return math.nan
        actual: Integers
        first: Integers
        second: Integers
        if a.counts and b.counts:  # The positive class is class 0.
            sides = (a.assessment.is_positive, a.called_positive(), b.called_positive())
            actual, first, second = ((~side).astype(np.int8) for side in sides)
        else:
            actual, first = self._coded(a, a.assessment.predictions.actual), self._coded(a)
            second = self._coded(b)
        frequency = self.pair.frequency
        return swap_test(
            measure.of_classes, actual[rows.a], first[rows.a], second[rows.b], frequency
        )

    def _coded(self, result: Result, codes: Integers | None = None) -> Integers:
        """Renumber a model's classes, by default those that it predicts, as in `matrices`."""
        classes = self.matrices[0].labels
        names = result.assessment.predictions.classes
        places = np.array([classes.index(same_class(name, classes)) for name in names])
        return np.asarray(places[result.assessment.predicted if codes is None else codes])

    @property
    def findings(self) -> list[Note]:
        """What the tests show and do not show, in plain sentences."""
        rows = self.pair.alignment
        if isinstance(rows, Note):
            note = Note(
                "{a} and {b} cannot be paired: {reason}. They are compared without the "
                "paired tests.",
                a=self.a.name,
                b=self.b.name,
                reason=rows,
            )
            found = [note.as_warning(rows.choice) if rows.is_warning else note]
        elif isinstance(rows, SameImages):
            found = list(self._on_wilcoxon())
        else:
            tests = (self._on_delong(), self._on_difference(), self._on_mcnemar())
            found = [note for note in (*tests, rows.how) if note]
        if self.pair.curves_cross:
            found.append(
                Note(
                    "The ROC curves cross: the model with the higher AUC is not the better one "
                    "at every threshold."
                )
            )
        return found

    @property
    def why_no_delong(self) -> Note | None:
        test, counts = self.pair.delong, self.a.counts
        if test is None or not math.isnan(test.z):
            return None
        if counts and min(counts.positives, counts.negatives) < 2:
            return Note("DeLong's test is undefined: it needs two cases of each class.")
        return Note(
            "DeLong's test is undefined: the difference between the two rankings has zero "
            "variance, as when both order the cases alike."
        )

    def _on_delong(self) -> Note | None:
        test = self.pair.delong
        if test is None or math.isnan(test.z):
            return self.why_no_delong
        values = {"z": Verbatim(f"{test.z:.2f}"), "p": Verbatim(numerals.p_value(test.p))}
        if test.p < SIGNIFICANCE:
            return Note(
                "DeLong's test (z = {z}, {p}): {name} leads in AUC by more than chance "
                "would explain, which does not say that it is better at your threshold.",
                name=self.a.name if test.z > 0 else self.b.name,
                **values,
            )
        return Note(
            "DeLong's test (z = {z}, {p}): chance could explain the difference in AUC, which does "
            "not show that the models are equally good.",
            **values,
        )

    def _on_difference(self) -> Note | None:
        test = self.pair.delong
        if test is None or math.isnan(test.z):
            return None
        return Note(
            "The AUC of {a} less that of {b} is {difference} (95% interval {low} to {high}).",
            a=self.a.name,
            b=self.b.name,
            difference=test.difference,
            low=test.interval[0],
            high=test.interval[1],
        )

    def _on_wilcoxon(self) -> Iterator[Note]:
        test = self.wilcoxon
        assert test
        if not test.images:
            yield Note(
                "Wilcoxon's test is undefined: no image has a {rate} in both.", rate=test.name
            )
            return
        figures = Note(
            "Wilcoxon's test on each image's {rate} ({p}; images: {count}; {a} is better in "
            "{a_better}, and {b} in {b_better})",
            rate=test.name,
            p=Verbatim(numerals.p_value(test.p)),
            count=test.images,
            a=self.a.name,
            b=self.b.name,
            a_better=test.a_better,
            b_better=test.b_better,
        )
        if test.p < SIGNIFICANCE:
            yield Note(
                "{test}: {name} leads by more than chance would explain.",
                test=figures,
                name=self.a.name if test.favours_a else self.b.name,
            )
        else:
            yield Note(
                "{test}: chance could explain the difference, which does not show that the "
                "models are equally good.",
                test=figures,
            )
        yield from test.cautions(SIGNIFICANCE)

    def _on_mcnemar(self) -> Note:
        test = self.mcnemar
        assert test
        figures = Note(
            "McNemar's test ({p}; cases that only {a} gets right: {only_a}; only {b}: {only_b})",
            p=Verbatim(numerals.p_value(test.p)),
            a=self.a.name,
            b=self.b.name,
            only_a=test.only_a,
            only_b=test.only_b,
        )
        if test.p < SIGNIFICANCE:
            return Note(
                "{test}: {name} leads in accuracy by more than chance would explain, which "
                "says nothing of F1 or of which mistakes matter.",
                test=figures,
                name=self.a.name if test.only_a > test.only_b else self.b.name,
            )
        return Note(
            "{test}: chance could explain the difference in accuracy, which does not show that "
            "the models are equally good.",
            test=figures,
        )


def pairs_of(assessments: Sequence[Assessment]) -> list[Pair]:
    aligned, pairs = cache(align), []
    for a, b in combinations(assessments, 2):
        if a.predictions.pixels or b.predictions.pixels:
            pairs.append(Pair(a, b, pair_images(a, b)))
            continue
        rows = aligned(a.predictions, b.predictions)
        # By cases, not by name: one file's "yes" may be the other's 1.
        if isinstance(rows, Alignment) and (a.is_positive[rows.a] != b.is_positive[rows.b]).any():
            rows = Note("they do not have the same positive class")
        pairs.append(Pair(a, b, rows))
    return pairs


def cautions(comparisons: Sequence[Comparison]) -> list[Note]:
    """What a reader must know before trusting the ranking and the p-values."""
    found: list[Note] = []
    if any(
        len(c.matrices[0].labels) > min(len(c.a.focus.labels), len(c.b.focus.labels))
        for c in comparisons
    ):
        found.append(
            WarningNote(
                "The models do not all have the same classes, so their ranking may mislead."
            )
        )
    if len(comparisons) > 1:
        reasons = filter(None, (each.why_no_delong for each in comparisons))
        found += [*_on_pairing(comparisons), *{note.template: note for note in reasons}.values()]
    tested = sum(not isinstance(each.pair.alignment, Note) for each in comparisons)
    if tested < 2:
        return found
    return [
        *found,
        Note(
            "{count} pairs are tested, and the p-values are not corrected for that. To keep the "
            "risk of a false finding at {risk}, trust only p < {level} (Bonferroni).",
            count=tested,
            risk=percent(SIGNIFICANCE),
            level=Verbatim(f"{SIGNIFICANCE / tested:.2g}"),
        ),
    ]


def _on_pairing(comparisons: Sequence[Comparison]) -> list[Note]:
    """Say once each way in which cases were paired, and each reason that they were not."""
    notes: dict[str, Note] = {}
    unpaired: dict[str, list[Message]] = {}
    for each in comparisons:
        rows = each.pair.alignment
        if isinstance(rows, Note):
            pairs = unpaired.setdefault(rows.template, [])
            pairs.append(Message("{a} and {b}", a=each.a.name, b=each.b.name))
            note = Note("No paired tests for {pairs}: {reason}.", pairs=pairs, reason=rows)
            notes[rows.template] = note.as_warning(None) if rows.is_warning else note
        elif isinstance(rows, SameImages):
            assert each.wilcoxon
            both = Message("{a} and {b}", a=each.a.name, b=each.b.name)
            for caution in each.wilcoxon.cautions(SIGNIFICANCE):
                note = Note("{file}: {text}", file=both, text=caution)
                notes[repr(note)] = note
        elif rows.how:
            notes.setdefault(rows.how.template, rows.how)
    return list(notes.values())
