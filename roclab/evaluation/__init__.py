"""Internal. From `Predictions` to the results that the pages, the report and the command show."""

from collections.abc import Sequence
from dataclasses import dataclass

from roclab.evaluation.assessment import Assessment, Result, assess
from roclab.evaluation.comparison import Comparison, Pair, cautions, pairs_of, ranked
from roclab.evaluation.notes import notes_on
from roclab.evaluation.rules import OPTIMISM, Decision, Rule, decide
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
    "cautions",
    "decide",
    "evaluate",
    "pairs_of",
    "ranked",
]


@dataclass(frozen=True)
class Evaluation:
    """Every model's result, each with the decision that set its θ if a rule did.

    `notes` are on the files and the results. `held_out` is the first model on another file, at
    the same θ.
    """

    results: tuple[Result, ...]
    decisions: tuple[Decision | None, ...]
    comparisons: tuple[Comparison, ...]
    notes: tuple[Note, ...]
    held_out: Result | None = None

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

    @property
    def all_notes(self) -> list[Note]:
        """With those on decisions and comparisons, which the pages show in places of their own."""
        notes = [*self.notes]
        for result, decision in zip(self.results, self.decisions, strict=True):
            remarks = decision.remarks(result.counts) if decision and result.counts else []
            notes += [remark.about(result.name) for remark in remarks]
        notes += [OPTIMISM] if any(d and d.rule.kind != "own" for d in self.decisions) else []
        notes += cautions(self.comparisons)
        for each in self.comparisons:
            notes += [
                Note("{a} and {b}. {text}", a=each.a.name, b=each.b.name, text=finding)
                if self.comparisons[1:] and not finding.is_warning
                else finding
                for finding in each.findings
            ]
        return notes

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
