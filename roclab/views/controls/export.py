"""The Export menu. Nothing in it is made until it is asked for."""

from collections.abc import Callable

import streamlit as st

import metrics
from roclab.evaluation import Comparison, Evaluation
from roclab.export import files
from roclab.export.report import to_report
from roclab.export.summary import to_json
from roclab.language import Translator
from roclab.presentation import tables
from roclab.presentation.figures import galleries
from roclab.presentation.figures.decision import decision_figures
from roclab.presentation.figures.heatmaps import MatrixView
from roclab.presentation.figures.style import Figure
from roclab.views.controls import classes, components
from roclab.views.state.session import translator

_KINDS = {"html": "text/html", "json": "application/json", "csv": "text/csv", "tex": "text/plain"}


def menu(
    evaluation: Evaluation, comparison: Comparison | None = None, *, logarithmic: bool = False
) -> None:
    _ = translator().plain
    popover = st.container(key="export").popover(
        _("Export"), key="export-menu", on_change="rerun", size="small"
    )
    if not popover.open:
        return
    view, curve = classes.matrix_view(), evaluation.results[0].assessment.curve
    with popover, st.container(gap="xsmall", width=440):
        _row(_("Report that works offline"), "report", html=lambda: to_report(evaluation, _, view))
        _row(_("The result"), "result", json=lambda: to_json(evaluation, _))
        for name, (title, sheet) in _sheets(evaluation, comparison, view, _).items():
            _table_row(title, name, sheet, _)
        if curve and not comparison:
            _row(_("Every threshold"), "thresholds", csv=lambda: files.thresholds_csv(curve))
        st.markdown(f"**{_('Figures')}**")
        components.image_downloads(_figures(evaluation, comparison, view, _, logarithmic))


def _sheets(
    evaluation: Evaluation, comparison: Comparison | None, view: MatrixView, _: Translator
) -> dict[str, tuple[str, Callable[[], tables.Sheet]]]:
    def matrix(counted: metrics.ConfusionMatrix, remark: str = "") -> Callable[[], tables.Sheet]:
        return lambda: tables.matrix_sheet(counted, _, actual_rows=view.actual_rows, remark=remark)

    result = evaluation.results[0]
    if comparison is None:
        sheets = {}
        if result.counts:
            sheets["matrix"] = (
                _("Confusion matrix"),
                matrix(result.folded, tables.at_threshold(result, _)),
            )
            sheets["rates"] = _("Rates"), lambda: tables.rates_sheet(result, _)
        if len(result.matrix.labels) > 2:
            sheets["all-classes" if result.counts else "matrix"] = (
                _("Matrix of all classes"),
                matrix(result.matrix),
            )
            sheets["each-class" if result.counts else "rates"] = (
                _("Each class"),
                lambda: tables.classes_sheet(result, _),
            )
        if held_out := evaluation.held_out:
            sheets["held-out"] = (
                _("Held-out file"),
                lambda: tables.sureness_sheet(result, held_out, _),
            )
        return sheets
    return {
        "models": (_("Models by weighted F1"), lambda: tables.ranking_sheet(evaluation.results, _)),
        "matrix-a": (_("Confusion matrix") + " A", matrix(comparison.matrices[0])),
        "matrix-b": (_("Confusion matrix") + " B", matrix(comparison.matrices[1])),
    }


def _figures(
    evaluation: Evaluation,
    comparison: Comparison | None,
    view: MatrixView,
    _: Translator,
    logarithmic: bool,
) -> dict[str, Figure]:
    if comparison:
        curves = galleries.ranking_figures(evaluation.results, _)
        return galleries.comparison_figures(comparison, view, _) | curves
    result, decision = evaluation.results[0], evaluation.decisions[0]
    figures = galleries.result_figures(result, view, _)
    if decision and (curve := result.assessment.curve):
        figures |= decision_figures(curve, decision, _, logarithmic=logarithmic)
    return figures


def _table_row(title: str, name: str, sheet: Callable[[], tables.Sheet], _: Translator) -> None:
    _row(title, name, csv=lambda: files.to_csv(sheet()), tex=lambda: files.to_latex(sheet(), _))


def _row(title: str, name: str, **makers: Callable[[], str | bytes]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(title, width="stretch")
        for ending, make in makers.items():
            st.download_button(
                "LaTeX" if ending == "tex" else ending.upper(),
                make,
                f"roclab-{name}.{ending}",
                _KINDS[ending],
                key=f"export-{name}-{ending}",
                on_click="ignore",
                size="small",
            )
