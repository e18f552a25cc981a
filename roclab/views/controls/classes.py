"""What the Evaluate page shows of a file with many classes."""

import streamlit as st

from roclab.evaluation import Result
from roclab.evaluation.assessment import MOST_CURVES
from roclab.presentation import tables
from roclab.presentation.figures import heatmaps
from roclab.presentation.figures.curves import roc_overlay
from roclab.presentation.figures.heatmaps import MatrixView
from roclab.presentation.figures.outcomes import counts_figure
from roclab.presentation.figures.style import Figure
from roclab.presentation.markup import render
from roclab.views.controls import components, widgets
from roclab.views.state.session import say, settings_of, translator

_VALUES = ("counts", "actual", "predicted")
_SWITCHES = ("actual_rows", "grouped", "mute_diagonal")
_MOST_BESIDE_A_TABLE = 50


def matrix_controls() -> MatrixView:
    _, settings = translator(), settings_of("view")
    values = (_("Counts"), _("% of actual class"), _("% of predicted class"))
    switches = (_("Actual in rows"), _("Confused classes together"), _("Mute the diagonal"))
    with st.container(horizontal=True, vertical_alignment="center"):
        options = dict(zip(_VALUES, values, strict=True))
        look = {"label_visibility": "collapsed", "width": 215}
        widgets.select(settings, "values", _("Cells"), options, "counts", st.selectbox, **look)
        for name, label in zip(_SWITCHES, switches, strict=True):
            widgets.toggle(settings, name, label)
    return matrix_view()


def matrix_view() -> MatrixView:
    settings = settings_of("view")
    switches = (widgets.chosen(settings, name, (False, True), False) for name in _SWITCHES)
    return MatrixView(widgets.chosen(settings, "values", _VALUES, "counts"), *switches)


def overview(result: Result) -> None:
    """The big matrix: with its confusions, or folded for the chosen class."""
    _, own, matrix = translator().plain, result.assessment, result.matrix
    if own.positive is None:
        st.html(render("headline.html", _, figures=tables.headline(result, _), text=_why()))
    view = matrix_controls()
    if own.positive is not None:
        height = (330 if len(matrix.labels) <= 12 else 400) if own.curve else 560
        components.charts("matrix", (own, view), lambda: _fold(result, view), height)
        return
    beside = len(matrix.labels) <= _MOST_BESIDE_A_TABLE
    left, right = st.columns([8, 5]) if beside else (st.container(), st.container())
    with left:
        components.charts(
            "matrix",
            (own, view),
            lambda: {_("Confusion matrix"): heatmaps.matrix_figures([matrix], view, _)[0]},
            540 if len(matrix.labels) > 4 else 440,
        )
    with right:
        widgets.table(_("Most frequent confusions"), tables.confusions_sheet(matrix, _, 8))
        widgets.table(_("Averages"), tables.averages_sheet(result, _))


def details(result: Result) -> None:
    _, own = translator().plain, result.assessment
    left, right = st.columns(2) if own.class_curves else (st.container(), None)
    with left:
        if result.counts and not own.curve:
            widgets.table(
                _("{name} against the rest", name=own.positive), tables.rates_sheet(result, _)
            )
        widgets.table(_("Each class"), tables.classes_sheet(result, _))
    if right:
        with right:
            title = _("Each class against the rest")
            components.charts("curves", own, lambda: {title: roc_overlay(own.class_curves, _)}, 520)
            if len(result.matrix.labels) > MOST_CURVES:
                st.caption(_("Only the {count} lowest curves are drawn.", count=MOST_CURVES))


def _why() -> str:
    return say(
        "Weighted F1 leads because it counts both misses and false alarms, and weighs each class "
        "by its number of cases."
    )


def _fold(result: Result, view: MatrixView) -> dict[str, Figure]:
    _, positive = translator().plain, result.assessment.positive
    assert positive
    counts = result.matrix.counts(positive)
    return {
        _("The predicted classes, coloured for {name}", name=positive): heatmaps.fold_figure(
            result.matrix, positive, view, _
        ),
        _("Folded into four counts"): counts_figure(
            counts, (positive, _("the rest")), None, _, actual_rows=view.actual_rows
        ),
    }
