"""What is chosen in Compare's sidebar: each file's columns, the positive class, models and θ."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from roclab.evaluation import Assessment, ranked
from roclab.evaluation.positive import candidates, positive_class
from roclab.language import shorten
from roclab.language.quantities import THRESHOLD
from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.views.controls import columns, widgets
from roclab.views.state.session import Settings, derived, say, translator
from roclab.views.state.source import Source


def read(source: Source) -> Predictions | None:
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


def positives(
    files: dict[Source, Predictions], settings: Settings, controls: DeltaGenerator
) -> list[str | None]:
    """One positive class for all files. A file of two other classes keeps its own."""
    if many := next((file for file in files.values() if not file.is_binary), None):
        options = {"": say("(all classes)"), **{name: shorten(name) for name in many.classes}}
        with controls:
            label = say("One class against the rest")
            shared = widgets.select(settings, "positive", label, options, "") or None
    else:
        shared = _one_of_two(files, controls)
    return [_in_file(shared, source, file) for source, file in files.items()]


def _one_of_two(files: dict[Source, Predictions], controls: DeltaGenerator) -> str | None:
    """The choice is kept with the files, so that Evaluate and Decide agree with Compare."""
    chosen = [source for source in files if "positive" in source.settings.values]
    evident = [source for source, file in files.items() if file.evident_positive]
    lead = next(iter([*chosen[::-1], *evident, *files]))
    sources, positive = [*files], columns.positive_of(lead, files[lead])
    names = [candidates(file) for file in files.values()]

    def change(name: str) -> None:
        for source, own in zip(sources, names, strict=True):
            if name in own:
                source.settings.values["positive"] = name

    with controls:
        widgets.bound(
            st.selectbox,
            say("Positive class"),
            key=f"positive-{lead.settings.id}",
            value=positive,
            on_change=change,
            options=candidates(files[lead]),
            format_func=shorten,
        )
    columns.warn_of_guess(lead, files[lead])
    return positive


def _in_file(shared: str | None, source: Source, file: Predictions) -> str | None:
    if not file.is_binary:
        return shared
    with suppress(Refusal):
        return positive_class(file, shared)
    columns.warn_of_guess(source, file)
    return columns.positive_of(source, file)


def two_of(assessments: list[Assessment], settings: Settings) -> tuple[int, int]:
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


def threshold(
    assessment: Assessment, place: int, source: Source, settings: Settings
) -> float | None:
    if not assessment.curve:
        return None
    # A θ belongs to its model, wherever that stands among a visitor's own columns.
    name = f"theta{place + 1}" if settings.public else f"theta-{assessment.name}"
    explored = source.settings.values.get("theta")
    is_same = source.explored == assessment.model.score_columns
    if is_same and explored not in (None, settings.values.get(f"{name}-explored")):
        settings.values |= {name: explored, f"{name}-explored": explored}
    label = say("θ of {name}", name=assessment.name)
    return widgets.decimal(settings, name, label, assessment.default_threshold, THRESHOLD)
