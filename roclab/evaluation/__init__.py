"""From `Predictions` to the results that the pages, the report and the command show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from roclab.evaluation.assessment import Assessment, Result, assess
from roclab.evaluation.comparison import Comparison, Pair, cautions, pairs_of
from roclab.evaluation.held_out import on_held_out
from roclab.evaluation.measures import WEIGHTED_F1, Measure, ranked
from roclab.evaluation.notes import notes_on
from roclab.evaluation.rules import OPTIMISM, Decision, Rule, decide
from roclab.evaluation.verdict import verdict
from roclab.language.notes import Note
from roclab.predictions import Predictions

__all__ = [
    "Assessment",
    "Comparison",
    "Decision",
    "Evaluation",
    "Pair",
    "Result",
    "Rule",
    "assess",
    "decide",
    "evaluate",
    "pairs_of",
    "ranked",
]


@dataclass(frozen=True)
class Evaluation:
    """Every model's result, each with the decision that set its θ if a rule did.

    `notes` are on the files and the results. `held_out` is the first model on another file, at
    the same θ. `measure` ranks the models.
    """

    results: tuple[Result, ...]
    decisions: tuple[Decision | None, ...]
    comparisons: tuple[Comparison, ...]
    notes: tuple[Note, ...]
    held_out: Result | None = None
    measure: Measure = WEIGHTED_F1

    @classmethod
    def of(
        cls,
        results: Sequence[Result],
        pairs: Sequence[Pair] = (),
        decisions: Sequence[Decision | None] = (),
    ) -> "Evaluation":
        result_of = {result.assessment: result for result in results}
        comparisons = tuple(pair.compare(result_of[pair.a], result_of[pair.b]) for pair in pairs)
        notes = notes_on(results)
        decided = tuple(decisions) or (None,) * len(results)
        return cls(tuple(results), decided, comparisons, tuple(notes))

    @cached_property
    def ranking(self) -> list[Result]:
        return ranked(self.results, self.measure)

    @cached_property
    def verdict(self) -> Note | None:
        return verdict(self.results, self.comparisons, self.measure) if self.comparisons else None

    @property
    def findings(self) -> list[Note]:
        """What the paired tests show. Those of several pairs go in a table instead."""
        single = self.comparisons[0].findings if len(self.comparisons) == 1 else []
        return [*single, *cautions(self.comparisons)]

    @property
    def remarks(self) -> list[Note]:
        """What came of the rules for θ."""
        notes = [
            remark.about(result.name) if self.comparisons else remark
            for result, decision in zip(self.results, self.decisions, strict=True)
            if decision and result.counts
            for remark in decision.remarks(result.counts)
        ]
        is_tuned = any(each and each.rule.kind != "own" for each in self.decisions)
        return [*notes, OPTIMISM] if is_tuned else notes

    @property
    def all_notes(self) -> list[Note]:
        """With those that the pages show in places of their own, but not the verdict."""
        held_out = on_held_out(self.results[0], self.held_out) if self.held_out else []
        return [*self.notes, *self.remarks, *self.findings, *held_out]

    @property
    def warnings(self) -> list[Note]:
        return [note for note in self.all_notes if note.is_warning]

    @property
    def files(self) -> list[Predictions]:
        return list(dict.fromkeys(result.assessment.predictions for result in self.results))


def evaluate(
    assessments: Sequence[Assessment], threshold: float | Rule | None = None
) -> Evaluation:
    """Count each model at a threshold, at the one that a rule picks, or at its default."""
    pairs = pairs_of(assessments)
    if not isinstance(threshold, Rule):
        return Evaluation.of([each.at(threshold) for each in assessments], pairs)
    scored = [each for each in assessments if each.curve] or assessments
    decided = {each: decide(each, threshold) for each in scored}
    results = [
        each.at(decided[each].threshold if each in decided else None) for each in assessments
    ]
    return Evaluation.of(results, pairs, [decided.get(each) for each in assessments])
