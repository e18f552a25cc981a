"""The page of the lesson that builds the curve. Its sidebar edits the cases."""

import pandas as pd
import streamlit as st

from roclab.explorer.lessons.steps import STAGES, lesson
from roclab.language import exact
from roclab.language.typed_numbers import read_number
from roclab.lessons.steps import DOZEN, MOST_CASES, Cases, class_letter
from roclab.views.controls import widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator


def show() -> None:
    settings = settings_of("steps")
    stage = widgets.chosen(settings, "stage", STAGES, "curve")
    with st.sidebar:
        cases = _edit(settings)
    frame.show(lesson(translator().plain, stage, cases), (stage, cases), settings)
    frame.offer_course()


def _edit(settings: Settings) -> Cases:
    _ = translator()
    cases = settings.get("cases", DOZEN, Cases.parse)
    key = f"cases-{_.language}-{settings.values.get('resets')}"
    if key not in st.session_state:  # The editor reports changes to the table that it began with.
        settings.values["initial-table"] = [
            (exact(score), class_letter(actual)) for actual, score in cases.rows
        ]
    edited = st.data_editor(
        pd.DataFrame(settings.values["initial-table"], columns=["score", "actual"]),
        key=key,
        num_rows="dynamic",
        hide_index=True,
        height="content",
        column_config={
            # As text, since a column of numbers silently drops a decimal comma.
            "score": st.column_config.TextColumn(_("Score")),
            "actual": st.column_config.TextColumn(_("Actual") + " (p, n)", default="p"),
        },
    )
    rows = [
        (str(a).strip().lower(), read_number(str(s)))
        for s, a in edited.dropna(subset="score").to_numpy()
    ]
    typed = Cases(tuple((actual == "p", score) for actual, score in rows))
    if typed.is_usable and all(actual in ("p", "n") for actual, _score in rows):
        settings.values["cases"] = typed
    else:
        st.warning(
            _(
                "Each case needs a number and p or n. Keep both classes, and at most {most} cases.",
                most=MOST_CASES,
            )
        )

    def reset() -> None:
        settings.forget("cases", "theta")
        settings.values["resets"] = settings.values.get("resets", 0) + 1

    st.button(_("Start again"), on_click=reset)
    return settings.get("cases", DOZEN, Cases.parse)
