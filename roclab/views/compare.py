"""The Compare page: two to ten models, from one file or from several."""

import sys
from dataclasses import replace
from functools import partial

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
    ranked,
)
from roclab.evaluation.positive import candidates, rarer_class
from roclab.export import tables
from roclab.figures import galleries
from roclab.language import shorten
from roclab.predictions import Predictions
from roclab.refusal import Refusal
from roclab.views import classes, columns, components, data_menu, export, widgets
from roclab.views.source import Source
from roclab.views.visit import Settings, derived, say, settings_of, translator


def show() -> None:
    _ = translator()
    with st.container(gap="xsmall"):
        sources = data_menu.all_sources()
        identity = "-".join(source.settings.id for source in sources)
        settings = settings_of(f"compare-{identity}", public=sources[0].settings.public)
        model_controls = st.sidebar.container()
        files = [file for source in sources if (file := _read(source))]
        if sum(len(file.models) for file in files) < 2:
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
    findings = [*comparison.findings, *cautions(evaluation.comparisons)]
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
    widgets.notes([*([] if curves else findings), *evaluation.notes])
    export.menu(evaluation, comparison)


def _read(source: Source) -> Predictions | None:
    """Read one file, with its selectors in the sidebar. A bad file does not stop the others."""
    _, file = translator(), None
    picked = source.settings.values
    try:
        table = source.table()
    except Refusal as refusal:
        columns.explain(source, refusal)
        return None
    choices = replace(source.choices, score=picked.get("scores"), predicted=picked.get("labels"))
    try:
        file = source.predictions(choices)
    except Refusal as refusal:
        # Scores and labels are chosen in the sidebar here, several at a time.
        asked = None if refusal.choice in ("score", "predicted") else refusal.choice
        columns.explain(source, Refusal(refusal.message, asked))
    models = file.models if file else ()
    taken = {
        "scores": tuple(name for model in models for name in model.score_columns),
        "labels": tuple(model.predicted_column for model in models if model.predicted_column),
    }

    def change(role: str, names: list[str]) -> None:
        picked.update((taken if file else {}) | {role: tuple(names)})

    with st.sidebar.expander(_("Columns of {file}", file=source.name), expanded=file is None):
        selectors = columns.Selectors(source, table, file)
        selectors.show("sheet", *selectors.about_columns(), *selectors.about_frequency())
        roles = {"scores": _("Scores"), "labels": _("Predicted classes")}
        for role, label in () if selectors.is_matrix else roles.items():
            widgets.bound(
                st.multiselect,
                label,
                key=f"{role}-{source.settings.id}",
                value=list(taken[role] if file else picked.get(role, ())),
                on_change=partial(change, role),
                options=table.names,
                placeholder=_("Choose…"),
            )
    return file


def _compare(
    files: list[Predictions], settings: Settings, controls: DeltaGenerator
) -> tuple[Evaluation, Comparison]:
    with controls:
        positive = _positive(files, settings)

    def prepare() -> tuple[list[Assessment], list[Pair]]:
        found = assess(files, positive)
        return found, pairs_of(found)

    assessments, pairs = derived("pairs", (files, positive), prepare)
    with controls:
        a, b = _two_of(assessments, settings)
        thresholds = [_threshold(each, place, settings) for place, each in enumerate(assessments)]

    def count() -> Evaluation:
        return Evaluation.of(list(map(Assessment.at, assessments, thresholds)), pairs)

    evaluation = derived("all", (pairs, thresholds), count)
    first, second = evaluation.results[a], evaluation.results[b]
    if (
        positive
        and not any(f.evident_positive for f in files)
        and "positive" not in settings.values
    ):
        columns.warn_of_guess(positive)
    return evaluation, derived("two", (first, second), lambda: _between(evaluation, first, second))


def _between(evaluation: Evaluation, a: Result, b: Result) -> Comparison:
    found = next((c for c in evaluation.comparisons if (c.a, c.b) == (a, b)), None)
    return found or pairs_of([a.assessment, b.assessment])[0].compare(a, b)


def _positive(files: list[Predictions], settings: Settings) -> str | None:
    if many := next((file for file in files if not file.is_binary), None):
        options = {"": say("(all classes)"), **{name: shorten(name) for name in many.classes}}
        label = say("One class against the rest")
        return widgets.select(settings, "positive", label, options, "") or None
    lead = next((file for file in files if file.evident_positive), files[0])
    default = lead.evident_positive or derived("rarer", lead, lambda: rarer_class(lead))
    options = {name: shorten(name) for name in candidates(lead)}
    return widgets.select(settings, "positive", say("Positive class"), options, default)


def _two_of(assessments: list[Assessment], settings: Settings) -> tuple[int, int]:
    if len(assessments) == 2:
        return 0, 1
    _, names = translator(), {place: shorten(each.name) for place, each in enumerate(assessments)}
    best = derived(
        "best",
        assessments,
        lambda: [assessments.index(r.assessment) for r in ranked(a.at() for a in assessments)],
    )
    a = widgets.select(settings, "a", _("Model A"), names, best[1])
    others = {place: name for place, name in names.items() if place != a}
    return a, widgets.select(settings, "b", _("Model B"), others, best[best[0] == a])


def _threshold(assessment: Assessment, place: int, settings: Settings) -> float | None:
    if not assessment.curve:
        return None
    # A θ belongs to its model, wherever that stands among a visitor's own columns.
    name = f"theta{place + 1}" if settings.public else f"theta-{assessment.name}"
    threshold = settings.get(name, assessment.default_threshold, widgets.parse_threshold)
    threshold = min(threshold, sys.float_info.max)  # The box cannot hold infinity.
    widgets.bound(
        st.number_input,
        say("θ of {name}", name=assessment.name),
        key=f"{name}-{settings.id}",
        value=threshold,
        on_change=settings.setter(name),
        step=0.01,
        format="%g",
    )
    return threshold
