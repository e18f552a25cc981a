"""The Evaluate page: one model of one file."""

import streamlit as st

from roclab.evaluation import Assessment, Evaluation, Result
from roclab.explorer import explorer_payload
from roclab.views.controls import classes, columns, components, data_menu, export, reading
from roclab.views.state.session import derived, say, translator
from roclab.views.state.source import Source


def show() -> None:
    # Each part has its own container, so that a message above never rebuilds the explorer.
    with st.container(gap="xsmall"):
        source = data_menu.one_source()
        assessment = columns.choose_model(source) if source else None
        if source is None or assessment is None:
            return
        evaluation = _evaluate(source, assessment)
        columns.show_notes(evaluation.warnings, source, assessment.predictions, "warning")
    result = evaluation.results[0]
    if many := len(result.matrix.labels) > 2:
        classes.overview(result)
    if result.counts and (assessment.curve or not many):
        if many:
            st.caption(
                say("Above, each case goes to one class. Below, θ decides on this class's score.")
            )
        _explorer(source, result)
    columns.show_result_notes(evaluation.notes, source, assessment)
    if others := assessment.predictions.models[1:]:
        st.info(
            say(
                "The file also holds {names}. Choose a column in the sidebar, or open Compare.",
                names=[model.name for model in others],
            )
        )
    if many:
        classes.details(result)
    reading.how_it_was_read(source, assessment.predictions)
    export.menu(evaluation)


def _evaluate(source: Source, assessment: Assessment) -> Evaluation:
    with st.spinner(say("Counting…")):
        source.take_offer(st.query_params.get("take"))
        threshold = None
        if assessment.curve:
            threshold = components.threshold_of(source.settings, assessment.default_threshold)
        rule = [source.decision_behind(assessment, threshold)]
        inputs = (assessment, threshold, rule)
        return derived("one", inputs, lambda: Evaluation.of([assessment.at(threshold)], (), rule))


def _explorer(source: Source, result: Result) -> None:
    _ = translator().plain
    components.explorer(
        result.assessment, result.threshold, source.settings, lambda: explorer_payload(result, _)
    )
