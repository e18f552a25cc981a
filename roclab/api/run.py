"""From files and a request to an evaluation."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from roclab.api import sources
from roclab.api.request import Request
from roclab.evaluation import Evaluation, assess, diagnose, evaluate
from roclab.language import Message
from roclab.language.refusal import Refusal


def run(files: Sequence[Path], truth_from: Path | None, request: Request) -> Evaluation:
    threshold = request.threshold_or_rule()
    group_columns = sources.read(files, truth_from, request.sheet, request.choices)
    assessments = assess(list(group_columns), [request.positive] * len(files))
    if isinstance(threshold, float) and not any(each.curve for each in assessments):
        message = Message("--threshold needs a score for the positive class, and there is none.")
        has_scores = any(each.model.has_scores for each in assessments)
        raise Refusal(message, "positive" if has_scores else "score")
    evaluation = evaluate(assessments, threshold)
    if request.by is None and not (request.calibration or request.bootstrap or request.partial_auc):
        return evaluation
    diagnoses = diagnose(
        evaluation.results,
        evaluation.decisions,
        by=[] if request.by is None else [group_columns[each.predictions] for each in assessments],
        calibration=request.calibration,
        bootstrap=request.bootstrap,
        max_fpr=request.partial_auc,
    )
    return replace(evaluation, diagnoses=diagnoses)
