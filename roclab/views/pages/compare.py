"""The Compare page: two to ten models, from one file or from several."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from roclab.evaluation import (
    Assessment,
    Comparison,
    Evaluation,
    Pair,
    Result,
    assess,
    cautions,
    pairs_of,
)
from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.presentation import tables
from roclab.presentation.figures import galleries
from roclab.views.controls import classes, compare_choices, components, data_menu, export, widgets
from roclab.views.state.session import Settings, derived, settings_of, translator
from roclab.views.state.source import Source


def show() -> None:
    _ = translator()
    with st.container(gap="xsmall"):
        if not (sources := data_menu.all_sources()):
            return
        identity = "-".join(source.settings.id for source in sources)
        settings = settings_of(f"compare-{identity}", public=sources[0].settings.public)
        model_controls = st.sidebar.container()
        files = {source: file for source in sources if (file := compare_choices.read(source))}
        if sum(len(file.models) for file in files.values()) < 2:
            st.info(
                _(
                    "Comparing needs two models. Drop another file, or choose more columns of "
                    "scores or predicted classes in the sidebar."
                )
            )
            return
        try:
            with st.spinner(_("Counting…")):
                evaluation, comparison = _compare(files, settings, model_controls)
        except Refusal as refusal:
            st.warning(_(refusal.message))
            return
        for warning in evaluation.warnings:
            st.warning(_(warning))
    findings = [
        n for n in (*comparison.findings, *cautions(evaluation.comparisons)) if not n.is_warning
    ]
    plain, results = _.plain, evaluation.results
    widgets.table(_("Models by weighted F1"), tables.ranking_sheet(results, plain))
    if curves := derived("curves", (results, _), lambda: galleries.ranking_figures(results, plain)):
        left, right = st.columns(2)
        with left:
            components.charts("curves", results, lambda: curves, 480)
        with right:
            widgets.notes(findings)
    view = classes.matrix_controls()
    components.charts(
        "matrix",
        (comparison, view),
        lambda: galleries.comparison_figures(comparison, view, plain),
        490 if len(comparison.matrices[0].labels) > 5 else 340,
    )
    widgets.notes(
        [*([] if curves else findings), *(n for n in evaluation.notes if not n.is_warning)]
    )
    export.menu(evaluation, comparison)


def _compare(
    files: dict[Source, Predictions], settings: Settings, controls: DeltaGenerator
) -> tuple[Evaluation, Comparison]:
    positives = compare_choices.positives(files, settings, controls)
    source_of = {file: source for source, file in files.items()}

    def prepare() -> tuple[list[Assessment], list[Pair]]:
        found = assess([*source_of], positives)
        return found, pairs_of(found)

    assessments, pairs = derived("pairs", ([*source_of], positives), prepare)
    with controls:
        a, b = compare_choices.two_of(assessments, settings)
        thresholds = [
            compare_choices.threshold(each, place, source_of[each.predictions], settings)
            for place, each in enumerate(assessments)
        ]

    def count() -> Evaluation:
        return Evaluation.of(list(map(Assessment.at, assessments, thresholds)), pairs)

    evaluation = derived("all", (pairs, thresholds), count)
    first, second = evaluation.results[a], evaluation.results[b]
    return evaluation, derived("two", (first, second), lambda: _between(evaluation, first, second))


def _between(evaluation: Evaluation, a: Result, b: Result) -> Comparison:
    found = next((c for c in evaluation.comparisons if (c.a, c.b) == (a, b)), None)
    return found or pairs_of([a.assessment, b.assessment])[0].compare(a, b)
