"""Notes, warnings and refusals, each beside the control that settles it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Choice, Refusal
from roclab.predictions import Predictions
from roclab.presentation.tables import Sheet
from roclab.views.controls import widgets
from roclab.views.controls.selectors import Selectors
from roclab.views.state import work
from roclab.views.state.library import library
from roclab.views.state.source import Source
from roclab.views.state.translation import say

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, 12


def show(notes: Iterable[Note], selectors: Selectors | None = None) -> None:
    for at, note in enumerate(notes):
        box = st.warning if note.is_warning else st.info
        if selectors is None or note.choice is None:
            box(say(note))
            continue
        text, control = st.columns([3, 1], vertical_alignment="center")
        with text:
            box(say(note))
        with control:
            asking = replace(selectors, place=f"{selectors.place}-{at}", is_asking=True)
            if note.choice == "truth_from":
                asking.show("truth")
            asking.show(note.choice)


def show_cause(refusal: Refusal, selectors: Selectors) -> None:
    """Say why a page has nothing for a model, and offer the positive class if that may help."""
    choice = refusal.choice if refusal.choice == "positive" else None
    show([Note("{text}", text=refusal.message).settled_by(choice)], selectors)


def on_source(source: Source) -> list[Note]:
    """Warn that the positive class was guessed, which the page does and the command does not."""
    if source.guess is None:
        return []
    warning = WarningNote(
        "The file does not say which class is positive, so the rarer one, {name}, was taken.",
        name=source.guess,
    )
    return [warning.settled_by("positive")]


def on_pictures(source: Source, file: Predictions) -> list[Note]:
    try:
        pictures = work.pictures_of(source, file)
    except Refusal as refusal:
        return [Note("{text}", text=refusal.message)]
    if pictures is None:
        return []
    return [Note("Click a cell of the matrix to see its pictures."), *pictures.notes]


def on_carried_choices(source: Source) -> None:
    if source.carried_from is None:
        return
    text, control = st.columns([3, 1], vertical_alignment="center")
    text.info(
        say(
            "{file} has the same columns as {other}, so your choices were carried over.",
            file=source.name,
            other=source.carried_from,
        )
    )
    control.button(say("Start afresh"), key=f"afresh-{source.id}", on_click=source.start_afresh)


def explain(refusal: Refusal, selectors: Selectors) -> None:
    """Give the cause, ask for the choice that may mend it, and show the table."""
    source, choice = selectors.source, refusal.choice
    (st.warning if choice else st.error)(say(refusal.within(source.name).message))
    with suppress(Refusal):
        columns = work.table_of(source).columns[:_PREVIEW_COLUMNS]
        if choice:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                _ask(choice, replace(selectors, place=f"asked-{selectors.place}"), bool(columns))
        cells = zip(*(c.cells.slice(0, _PREVIEW_ROWS).to_pylist() for c in columns), strict=True)
        if columns:
            widgets.table(say("The first rows"), Sheet([c.name for c in columns], list(cells)))
        return
    if source.sheet is not None:
        st.button(
            say("Back to the first sheet"), key=f"sheet-{source.id}", on_click=source.start_afresh
        )


def _ask(choice: Choice, selectors: Selectors, has_columns: bool) -> None:
    if choice == "truth_from" and has_columns:
        selectors.show("truth")
    selectors.show(choice)
    if choice == "score":
        selectors.show("predicted")
    if choice in ("truth", "score") and len(library().uploads) > 1:
        selectors.show("truth_from")
