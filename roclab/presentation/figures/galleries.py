"""The figures that belong to a result or to a comparison, by their titles."""

import math

import metrics
from roclab.evaluation import Comparison, Result
from roclab.language import Translator
from roclab.presentation.figures import curves, heatmaps, outcomes
from roclab.presentation.figures.style import Figure


def result_figures(result: Result, view: heatmaps.MatrixView, _: Translator) -> dict[str, Figure]:
    own, threshold, figures = result.assessment, result.threshold, {}
    if result.counts:
        figures[_("Confusion matrix")] = _four_counts(result, view, _)
    if own.curve and threshold is not None:
        figures[_("Scores by class")] = outcomes.scores_figure(
            own.curve, result.folded.labels, threshold, _
        )
        if not math.isnan(own.curve.auc):
            title = _("ROC curve · AUC {value}", value=own.curve.auc)
            figures[title] = curves.roc_figure(own.curve, _, threshold=threshold)
    if own.positive and len(result.matrix.labels) > 2:
        title = _("The predicted classes, coloured for {name}", name=own.positive)
        figures[title] = heatmaps.fold_figure(result.matrix, own.positive, view, _)
    return figures | class_figures(result, view, _)


def class_figures(result: Result, view: heatmaps.MatrixView, _: Translator) -> dict[str, Figure]:
    own, figures = result.assessment, {}
    if len(result.matrix.labels) > 2:
        figures[_("All classes")] = heatmaps.matrix_figures([result.matrix], view, _)[0]
    if own.class_curves:
        figures[_("Each class against the rest")] = curves.roc_overlay(own.class_curves, _)
    return figures


def comparison_figures(
    comparison: Comparison, view: heatmaps.MatrixView, _: Translator
) -> dict[str, Figure]:
    """Matrix A, matrix B, their difference, and the change in F1."""
    a, b = comparison.matrices
    first, second = heatmaps.matrix_figures([a, b], view, _)
    if len(a.labels) == 2:
        first, second = (_four_counts(result, view, _) for result in (comparison.a, comparison.b))
    return {
        f"A · {comparison.a.name}": first,
        f"B · {comparison.b.name}": second,
        _("Difference: B − A"): heatmaps.difference_figure(a, b, view, _),
        _("F1 of each class: B − A"): heatmaps.f1_change_figure(a, b, _),
    }


def ranking_figures(results: tuple[Result, ...], _: Translator) -> dict[str, Figure]:
    """All the models' ROC curves in one figure, if any has one."""
    found: dict[str, metrics.Curve] = {}
    thresholds = []
    for result in results:
        if (curve := result.assessment.curve) and not math.isnan(curve.auc):
            found[result.name] = curve
            thresholds.append(result.threshold)
    return {_("ROC curves"): curves.roc_overlay(found, _, thresholds)} if found else {}


def _four_counts(result: Result, view: heatmaps.MatrixView, _: Translator) -> Figure:
    assert result.counts
    names = result.folded.labels
    return outcomes.counts_figure(
        result.counts, names, result.threshold, _, actual_rows=view.actual_rows
    )
