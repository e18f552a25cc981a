"""An evaluation as JSON. Its keys are public: add to them, and never rename or remove one."""

import json
import math
from dataclasses import asdict
from typing import Any

import numpy as np

import metrics
from roclab import __version__
from roclab.evaluation import Comparison, Decision, Evaluation, Result
from roclab.evaluation.sureness import wilson_intervals
from roclab.language import Translator
from roclab.language.glossary import CLASS_RATES, RATES
from roclab.language.remedies import with_remedy
from roclab.predictions.cases import column_roles


def to_json(evaluation: Evaluation, _: Translator) -> str:
    first = evaluation.results[0].assessment
    files, notes = evaluation.files, [*filter(None, [evaluation.verdict]), *evaluation.all_notes]
    summary = {
        "version": __version__,
        "rows": {"used": first.predictions.rows, "skipped": first.predictions.skipped},
        "classes": metrics.natural_order({name for file in files for name in file.classes}),
        "positive": first.positive,
        "notes": [_(with_remedy(note, note.choice)) for note in notes],
        "warnings": [_(with_remedy(note, note.choice)) for note in evaluation.warnings],
        "reading": [
            {"file": each.file, "column": each.column, "role": each.role, "reason": _(each.reason)}
            for each in column_roles(files)
        ],
        "models": list(map(_model, evaluation.results, evaluation.decisions)),
        "comparisons": [_comparison(comparison) for comparison in evaluation.comparisons],
        "held_out": evaluation.held_out and _model(evaluation.held_out, None),
    }
    return json.dumps(_in_json_terms(summary), indent=2, ensure_ascii=False, allow_nan=False)


def _model(result: Result, decision: Decision | None) -> dict[str, Any]:
    own, counts = result.assessment, result.counts
    matrix, order = _in_natural_order(result)
    file, curve, many = own.predictions, own.curve, own.class_auc
    each = {rate: getattr(matrix.per_class, rate).tolist() for rate in CLASS_RATES}
    each["support"] = matrix.per_class.positives.tolist()
    each["auc"] = many.per_class[order].tolist() if many else [None] * len(matrix.labels)
    return {
        "name": result.name,
        "file": file.file,
        "rows": {"used": file.rows, "skipped": file.skipped},
        "columns": {
            "truth": file.truth_column,
            "score": own.model.score_columns,
            "predicted": own.model.predicted_column,
            "frequency": file.frequency_column,
        },
        "positive": own.positive,
        "direction": ("lower" if own.model.lower else "higher") if own.model.has_scores else None,
        "threshold": result.threshold,
        "rule": decision and _rule(decision),
        "counts": counts and asdict(counts),
        **{rate: counts and getattr(counts, rate) for rate in RATES},
        "accuracy": result.accuracy,
        "intervals": counts and {r: _interval(i) for r, i in wilson_intervals(counts).items()},
        "weighted_f1": result.weighted_f1,
        "macro_f1": result.macro_f1,
        "auc": curve and curve.auc,
        "auc_interval": _interval(own.auc_interval),
        "average_precision": curve and curve.average_precision,
        "auc_macro": many and many.macro,
        "auc_weighted": many and many.weighted,
        "auc_hand_till": many and many.hand_till,
        "matrix": {
            "labels": matrix.labels,
            "table": matrix.table.tolist(),
            "accuracy": matrix.accuracy,
        },
        "per_class": [
            {"class": name, **{key: values[place] for key, values in each.items()}}
            for place, name in enumerate(matrix.labels)
        ],
        "averages": {
            how: {rate: matrix.average(rate, how) for rate in CLASS_RATES}
            for how in ("macro", "weighted", "micro")
        },
    }


def _in_natural_order(result: Result) -> tuple[metrics.ConfusionMatrix, list[int]]:
    """Many classes are listed naturally, in whatever order a ready-made matrix gave them."""
    matrix = result.matrix
    names = metrics.natural_order(matrix.labels) if len(matrix.labels) > 2 else matrix.labels
    place_of = {name: place for place, name in enumerate(matrix.labels)}
    order = [place_of[name] for name in names]
    return metrics.ConfusionMatrix(tuple(names), matrix.table[np.ix_(order, order)]), order


def _rule(decision: Decision) -> dict[str, Any]:
    rule = decision.rule
    costs = rule.costs if rule.kind == "cost" else dict.fromkeys(rule.costs)
    return {"name": rule.kind, "met": not decision.shortfall, "level": rule.level, **costs}


def _comparison(comparison: Comparison) -> dict[str, Any]:
    delong, mcnemar = comparison.pair.delong, comparison.mcnemar
    return {
        "a": comparison.a.name,
        "b": comparison.b.name,
        # The inner keys are always there, so that a program can read delong.p without a check.
        "delong": asdict(delong) if delong else {"z": None, "p": None},
        "mcnemar": asdict(mcnemar) if mcnemar else {"only_a": None, "only_b": None, "p": None},
        "curves_cross": comparison.pair.curves_cross,
    }


def _interval(ends: tuple[float, float]) -> tuple[float, float] | None:
    return None if math.isnan(ends[0]) else ends


def _in_json_terms(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_json_terms(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_in_json_terms(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value
