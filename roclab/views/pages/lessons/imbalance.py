"""Lesson 3: what stays and what collapses when positives become rare."""

import math

import streamlit as st

from roclab.explorer import Extras, Payload, curve_payload
from roclab.lessons import imbalance
from roclab.lessons.imbalance import CASES, POSITIVES
from roclab.views.controls import components, widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.settings import settings_of
from roclab.views.state.translation import translator


def show() -> None:
    _, settings = translator().plain, settings_of("imbalance")
    shares = {count: f"{100 * count / CASES:g}%" for count in POSITIVES}
    with st.sidebar:
        label = _("Share of positives")
        positives = widgets.select(settings, "positives", label, shares, POSITIVES[0], st.radio)
    frame.heading(
        _("Imbalanced classes"),
        _(
            "Keep the classifier and θ, and make the positives rare with the control in the "
            "sidebar. TPR and FPR each look at one class and stay; precision, F1 and accuracy mix "
            "the classes and follow their sizes."
        ),
        _("Simulated cases: {count}.", count=CASES),
    )
    threshold = components.threshold_of(settings, imbalance.THRESHOLD)

    def payload() -> Payload:
        curve, side = imbalance.population(positives), math.isqrt(CASES)
        extras = Extras(
            "lessons/imbalance.html",
            {"always_no": curve.at(math.inf).accuracy},
            precision_recall=True,
            picture={"kind": "dots", "width": side, "height": side},
        )
        return curve_payload(curve, threshold, frame.class_names(), _, extras)

    components.lesson_explorer(("imbalance", positives), threshold, settings, payload)
    frame.ask(imbalance.questions())
