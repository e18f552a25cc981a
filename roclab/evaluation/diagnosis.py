"""What is worked out for a model only on request: groups, calibration and the bootstrap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import TypeVar

from roclab.evaluation.bootstrap import Bootstrap
from roclab.evaluation.grouping import group_by
from roclab.evaluation.groups import Groups, Split
from roclab.evaluation.reliability import Reliability, calibrate
from roclab.evaluation.result import Result
from roclab.evaluation.rules import Decision
from roclab.evaluation.splits import by_label
from roclab.language import Message
from roclab.language.refusal import Refusal

Part = TypeVar("Part")


@dataclass(frozen=True)
class Analyses:
    """What is asked for beyond the usual, under the names of the command's flags."""

    bands: bool = False
    calibration: bool = False
    bootstrap: bool = False
    partial_auc: float | None = None


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """`max_fpr` is where the partial AUC ends. `refused` says why a part is not here."""

    groups: Groups | None = None
    reliability: Reliability | None = None
    bootstrap: Bootstrap | None = None
    max_fpr: float | None = None
    refused: tuple[Refusal, ...] = ()

    def with_result(self, result: Result) -> "Diagnosis":
        """Carry it over to a result with the same counts, whose θ is written otherwise.

        The bootstrap depends only on the counts, so it stays, with its resamples.
        """
        if self.groups is None or self.groups.result is result:
            return self
        return replace(self, groups=replace(self.groups, result=result))

    def to_dict(self) -> dict[str, object]:
        """Give the parts that have a key of their own in a model's JSON, which is public."""
        parts = {"calibration": self.reliability, "bootstrap": self.bootstrap}
        return {key: part and part.to_dict() for key, part in parts.items()}


def diagnose(
    results: Sequence[Result],
    decisions: Sequence[Decision | None],
    asked: Analyses,
    by: Sequence[str] = (),
) -> tuple[Diagnosis, ...]:
    """Work out what was asked for. `by` names the column of groups in each result's file.

    A part that no model can have is refused; one that only some lack leaves those a note.
    """
    if not (by or any(getattr(asked, each.name) for each in fields(Analyses))):
        return ()
    refused: dict[Result, list[Refusal]] = {result: [] for result in results}
    rules = {r: d.rule for r, d in zip(results, decisions, strict=True) if d}

    def each(make: Callable[[Result], Part]) -> dict[Result, Part]:
        made, refusals = {}, []
        for result in results:
            try:
                made[result] = make(result)
            except Refusal as refusal:
                refusals.append(refusal)
                refused[result].append(refusal)
        if not made:
            raise refusals[0]
        return made

    def partial_auc_to(result: Result) -> float | None:
        assessment = result.assessment
        if assessment.curve is None:
            message = Message("The partial AUC needs a score for the positive class.")
            raise Refusal(message, assessment.choice_for_scores)
        return asked.partial_auc

    grouping = cache(group_by)

    def groups_of(result: Result, column: str) -> Groups:
        found = grouping(result.assessment.predictions, column, bands=asked.bands)
        labels = by_label(result) if found.are_labels else None
        return labels or Split(result.assessment, found).at(result)

    groups = {r: groups_of(r, column) for r, column in zip(results, by, strict=bool(by))}
    calibrated = each(lambda result: calibrate(result.assessment)) if asked.calibration else {}
    resampled = each(lambda result: Bootstrap(result, rules.get(result))) if asked.bootstrap else {}
    limits = each(partial_auc_to) if asked.partial_auc else {}
    return tuple(
        Diagnosis(
            groups=groups.get(r),
            reliability=calibrated.get(r),
            bootstrap=resampled.get(r),
            max_fpr=limits.get(r),
            refused=tuple(refused[r]),
        )
        for r in results
    )
