"""Lesson 2: build the ROC curve one case at a time, then find its area in two ways."""

import math
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roclab.examples import sample
from roclab.explorer import Extras, Payload, curve_payload
from roclab.language import exact
from roclab.language.typed_numbers import read_number
from roclab.lessons import steps
from roclab.lessons.steps import MOST_CASES, Cases
from roclab.presentation.figures.area import area_figure, pairs_figure
from roclab.presentation.section import Chart
from roclab.views.controls import components, widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.cache import remember
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator


def show() -> None:
    _, settings = translator().plain, settings_of("steps")
    stages = {"curve": _("1 · The curve"), "auc": _("2 · The AUC")}
    with st.sidebar:
        look = {"required": True, "label_visibility": "collapsed"}
        stage = widgets.select(
            settings, "stage", _("Part"), stages, "curve", st.segmented_control, **look
        )
        st.space("xsmall")
        cases = _edit(settings)
    if stage == "curve":
        idea = _(
            "Sort the cases by score and lower θ past one score at a time. A positive moves the "
            "point up, a negative moves it right, and a tie between them moves it diagonally."
        )
    else:
        idea = _(
            "Each cell pairs one positive with one negative, and lies under the curve "
            "when the positive scores higher; a tie counts as half. So adding up the "
            "cells of each strip gives both the area and the pairs that are ranked "
            "rightly."
        )
    frame.heading(_("Build the curve"), idea, _("Made-up cases: {count}.", count=len(cases.rows)))
    if stage == "curve":
        _walk(cases, settings)
    else:
        components.charts("auc", cases, _auc_twice(cases), 520)
    frame.ask(steps.questions(cases))


def _dozen() -> Cases:
    rows = (line.split(",") for line in sample("dozen.csv").decode().split()[1:])
    return Cases(tuple((actual == "1", float(score)) for actual, score in rows))


def _edit(settings: Settings) -> Cases:
    _, dozen = translator(), remember("dozen", None, _dozen)
    cases = settings.get("cases", dozen, Cases.parse)
    key = f"cases-{_.language}-{settings.values.get('resets')}"
    if key not in st.session_state:  # The editor reports changes to the table that it began with.
        settings.values["begun"] = [(exact(score), "np"[actual]) for actual, score in cases.rows]
    edited = st.data_editor(
        pd.DataFrame(settings.values["begun"], columns=["score", "actual"]),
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
    return settings.get("cases", dozen, Cases.parse)


def _walk(cases: Cases, settings: Settings) -> None:
    _, stops = translator().plain, cases.curve.thresholds[::-1]
    threshold = components.threshold_of(settings, math.inf)

    def payload() -> Payload:
        rows = [(p, exact(score), np.searchsorted(stops, score)) for p, score in cases.ranked]
        story = [_(line) for line in steps.story(cases.curve)][::-1]
        extras = Extras("lessons/steps.html", {"rows": rows}, stops, text={"story": story})
        return curve_payload(cases.curve, threshold, frame.class_names(), _, extras)

    components.lesson_explorer(cases, threshold, settings, payload)


def _auc_twice(cases: Cases) -> list[Chart]:
    _, pairs = translator().plain, cases.pairs
    sums = {"part": exact(pairs.sum()), "whole": pairs.size, "auc": cases.curve.auc}
    area = partial(area_figure, cases.curve, cases.strips, _)
    ranked = partial(pairs_figure, pairs, cases.scores(True), cases.scores(False), _)
    return [
        Chart("area", _("Area: {part} of {whole} cells = {auc}", **sums), area),
        Chart("pairs", _("Pairs ranked rightly: {part} of {whole} = {auc}", **sums), ranked),
    ]
