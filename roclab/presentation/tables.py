"""The tables of a result, once, for the page, the terminal, the report and the downloads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import metrics
from roclab.evaluation import Result, ranked
from roclab.evaluation.confusions import most_frequent
from roclab.evaluation.sureness import wilson_intervals
from roclab.language import Translator, numerals
from roclab.language.glossary import CLASS_RATES, MAIN_RATES, RATES, ROLES
from roclab.predictions import ColumnRole


class Threshold(float):
    """A number that is shown in full, where a rate is rounded."""


# Text, a count, a rate (NaN: undefined), or nothing.
Cell: TypeAlias = str | int | float | None


@dataclass(frozen=True)
class Sheet:
    """The first cell of each row names it. Cells that are prose are not cut short."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    is_prose: bool = False

    def in_words(self, _: Translator) -> list[list[str]]:
        return [list(self.header), *([show(cell, _) for cell in row] for row in self.rows)]


def show(cell: Cell, _: Translator) -> str:
    if isinstance(cell, Threshold):
        return numerals.exact(cell)
    if isinstance(cell, float):
        return _.rate(cell)
    return _.count(cell) if isinstance(cell, int) else cell or ""


def at_threshold(result: Result, _: Translator) -> str:
    if result.assessment.model.lower and result.condition:
        return f" ({_(result.condition)})"
    return "" if result.threshold is None else f" (θ = {numerals.exact(result.threshold)})"


def matrix_sheet(
    matrix: metrics.ConfusionMatrix, _: Translator, *, actual_rows: bool, remark: str = ""
) -> Sheet:
    table = matrix.table if actual_rows else matrix.table.T
    corner = _("Actual \\ Predicted") if actual_rows else _("Predicted \\ Actual")
    rows = [[name, *row, sum(row)] for name, row in zip(matrix.labels, table.tolist(), strict=True)]
    totals = [_("Total"), *table.sum(axis=0).tolist(), int(table.sum())]
    return Sheet([corner + remark, *matrix.labels, _("Total")], [*rows, totals])


def rates_sheet(result: Result, _: Translator) -> Sheet:
    """The rates of the positive class or, with no such class, of each."""
    counts, curve = result.counts, result.assessment.curve
    if counts is None:
        return classes_sheet(result, _)
    intervals = wilson_intervals(counts)
    rows: list[list[Cell]] = [
        [f"{term.symbol} · {_(term.name)}", getattr(counts, rate), *_ends(intervals.get(rate))]
        for rate, term in RATES.items()
    ]
    if result.assessment.predictions.is_binary:
        rows.append([_("Weighted F1"), result.weighted_f1, None, None])
    if curve:
        rows.append(["AUC", curve.auc, *_ends(result.assessment.auc_interval)])
        rows.append([_("Average precision"), curve.average_precision, None, None])
    corner = _("Positive class {name}", name=result.assessment.positive) + at_threshold(result, _)
    return Sheet([corner, _("Value"), _("95% lower"), _("95% upper")], rows)


def sureness_sheet(result: Result, held_out: Result | None, _: Translator) -> Sheet:
    """The main rates at θ with their intervals, and beside them those of a held-out file."""
    header = [_("Metric")]
    rows: list[list[Cell]] = [[f"{term.symbol} · {_(term.name)}"] for term in MAIN_RATES]
    for name, each in ((_("This file"), result), (_("Held-out file"), held_out)):
        if each and (counts := each.counts):
            header += [name, _("95% lower"), _("95% upper")]
            intervals = wilson_intervals(counts)
            for row, term in zip(rows, MAIN_RATES, strict=True):
                row += [getattr(counts, term.key), *_ends(intervals.get(term.key))]
    return Sheet(header, rows)


def classes_sheet(result: Result, _: Translator) -> Sheet:
    matrix, auc = result.matrix, result.assessment.class_auc
    columns = [getattr(matrix.per_class, rate).tolist() for rate in CLASS_RATES]
    columns += [auc.per_class.tolist()] if auc else []
    rows = zip(matrix.labels, *columns, matrix.per_class.positives.tolist(), strict=True)
    averages = averages_sheet(result, _)
    total = int(matrix.table.sum())
    return Sheet(
        [_("Class"), *averages.header[1:], _("Support")],
        [*rows, *([*row, total] for row in averages.rows)],
    )


def averages_sheet(result: Result, _: Translator) -> Sheet:
    matrix, auc = result.matrix, result.assessment.class_auc
    rows: list[list[Cell]] = [
        [_("Weighted average"), *(matrix.average(rate, "weighted") for rate in CLASS_RATES)],
        [_("Macro average"), *(matrix.average(rate, "macro") for rate in CLASS_RATES)],
        [_("Micro average"), *(matrix.average(rate, "micro") for rate in CLASS_RATES)],
    ]
    header = ["", *(RATES[rate].symbol for rate in CLASS_RATES)]
    if auc:
        header.append("AUC")
        for row, value in zip(rows, (auc.weighted, auc.macro, None), strict=True):
            row.append(value)
    return Sheet(header, rows)


def headline(result: Result, _: Translator) -> dict[str, str]:
    """The few figures that sum up many classes, weighted F1 first."""
    figures = {_("Weighted F1"): result.weighted_f1, _("Accuracy"): result.matrix.accuracy}
    figures[_("Macro F1")] = result.macro_f1
    if auc := result.assessment.class_auc:
        figures[_("Macro AUC")] = auc.macro
        figures[_("Weighted AUC")] = auc.weighted
        figures[_("Hand-Till AUC")] = auc.hand_till
    return {name: _.rate(value) for name, value in figures.items()}


def confusions_sheet(matrix: metrics.ConfusionMatrix, _: Translator, most: int = 10) -> Sheet:
    return Sheet(
        [_("Actual"), _("Predicted"), _("Cases"), _("% of actual")],
        [
            [found.actual, found.predicted, found.count, numerals.percent(found.share)]
            for found in most_frequent(matrix, most)
        ],
    )


def ranking_sheet(results: Sequence[Result], _: Translator) -> Sheet:
    """All models, the best weighted F1 first. Columns that apply to none are left out."""
    header = [_("Model"), _("Weighted F1"), _("Macro F1"), "ACC", "θ", "TPR", "FPR", "PPV", "AUC"]
    header += [_("AUC 95% lower"), _("AUC 95% upper"), _("Macro AUC")]
    rows: list[list[Cell]] = []
    for result in ranked(results):
        own, counts = result.assessment, result.counts
        rows.append(
            [
                *(result.name, result.weighted_f1, result.macro_f1, result.accuracy),
                _threshold(result),
                *((counts.tpr, counts.fpr, counts.ppv) if counts else (None,) * 3),
                *((own.curve.auc, *own.auc_interval) if own.curve else (None,) * 3),
                own.class_auc.macro if own.class_auc else None,
            ]
        )
    kept = [at for at in range(len(header)) if any(row[at] is not None for row in rows)]
    return Sheet([header[at] for at in kept], [[row[at] for at in kept] for row in rows])


def reading_sheet(roles: Sequence[ColumnRole], _: Translator) -> Sheet:
    has_several = len({each.file for each in roles}) > 1
    rows: list[list[Cell]] = [
        [f"{each.file}: " * has_several + each.column, _(ROLES[each.role]), _(each.reason)]
        for each in roles
    ]
    return Sheet([_("Column"), _("Role"), _("Reason")], rows, is_prose=True)


def _threshold(result: Result) -> Cell:
    if result.threshold is None:
        return None
    if result.assessment.model.lower:
        return f"≤ {numerals.exact(result.threshold)}"
    return Threshold(result.threshold)


def _ends(interval: tuple[float, float] | None) -> tuple[Cell, Cell]:
    return (None, None) if interval is None or math.isnan(interval[0]) else interval
