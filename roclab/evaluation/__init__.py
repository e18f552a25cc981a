"""From `Predictions` to the results that the pages, the report and the command show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from roclab.evaluation.assessment import Assessment, Result, assess
from roclab.evaluation.comparison import Comparison, Pair, cautions, pairs_of
from roclab.evaluation.diagnosis import Diagnosis, diagnose, on_diagnoses
from roclab.evaluation.held_out import on_held_out
from roclab.evaluation.measures import WEIGHTED_F1, Measure, ranked, usual_measure
from roclab.evaluation.notes import notes_on
from roclab.evaluation.overlap import on_overlap
from roclab.evaluation.rules import OPTIMISM, Decision, Rule, decide
from roclab.evaluation.verdict import verdict
from roclab.language.notes import Note
from roclab.predictions import Predictions

__all__ = [
    "Assessment",
    "Comparison",
    "Decision",
    "Diagnosis",
    "Evaluation",
    "Pair",
    "Result",
    "Rule",
    "assess",
    "decide",
    "diagnose",
    "evaluate",
    "pairs_of",
    "ranked",
]


@dataclass(frozen=True)
class Evaluation:
    """Every model's result, each with the decision that set its θ if a rule did.

    `notes` are on the files and the results. `held_out` is the first model on another file, at
    the same θ. `measure` ranks the models. `diagnoses` has one for each result, if any
    was asked for.
    """

    results: tuple[Result, ...]
    decisions: tuple[Decision | None, ...]
    comparisons: tuple[Comparison, ...]
    notes: tuple[Note, ...]
    held_out: Result | None = None
    measure: Measure = WEIGHTED_F1
    diagnoses: tuple[Diagnosis, ...] = ()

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
        measure = usual_measure(results)
        return cls(tuple(results), decided, comparisons, tuple(notes), measure=measure)

    def renamed(self, names: Mapping[str, str]) -> "Evaluation":
        """Show models under other names, unless two would then have the same."""
        wanted = [names.get(r.assessment.name, "").strip() or r.name for r in self.results]
        if wanted == [r.name for r in self.results] or len(set(wanted)) < len(wanted):
            return self
        new = {
            r: r if name == r.name else replace(r, alias=name)
            for r, name in zip(self.results, wanted, strict=True)
        }
        results = tuple(new.values())
        comparisons = tuple(replace(c, a=new[c.a], b=new[c.b]) for c in self.comparisons)
        return replace(
            self, results=results, comparisons=comparisons, notes=tuple(notes_on(results))
        )

    @property
    def models(self) -> list[tuple[Result, Decision | None, Diagnosis]]:
        diagnoses = self.diagnoses or (Diagnosis(),) * len(self.results)
        return list(zip(self.results, self.decisions, diagnoses, strict=True))

    @property
    def weighs_thresholds(self) -> bool:
        """A rule set θ, or calibration was asked for. Either calls for the decision curve."""
        return any(self.decisions) or any(each.reliability for each in self.diagnoses)

    @cached_property
    def ranking(self) -> list[Result]:
        return ranked(self.results, self.measure)

    @property
    def best_two(self) -> list[Result]:
        """Models A and B unless the reader picks others, in the order in which they were given."""
        return [result for result in self.results if result in self.ranking[:2]]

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
        is_tuned = any(each and each.rule.kind not in ("own", "top") for each in self.decisions)
        return [*notes, OPTIMISM] if is_tuned else notes

    @property
    def all_notes(self) -> list[Note]:
        """With those that the pages show in places of their own, but not the verdict."""
        held_out = on_held_out(self.results[0], self.held_out) if self.held_out else []
        return [*self.notes, *self.remarks, *self.findings, *held_out, *self.diagnosis_notes]

    @property
    def diagnosis_notes(self) -> list[Note]:
        return on_diagnoses(self.results, self.diagnoses) if self.diagnoses else []

    @property
    def verdicts(self) -> list[Note]:
        """The leading sentence of the comparison, and of each model's overlap and diagnosis."""
        found = [self.verdict] if self.verdict else []
        for result, _decision, each in self.models:
            sentences = [on_overlap(result.by_image)] if result.by_image else []
            sentences += [each.gap] if each.gap else []
            sentences += [each.reliability.sentence] if each.reliability else []
            found += [note.about(result.name) if self.comparisons else note for note in sentences]
        return found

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
