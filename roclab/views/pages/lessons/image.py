"""Lesson 4: segmenting an image by a threshold is classifying its pixels."""

import numpy as np
import streamlit as st

from roclab.evaluation.sampling import score_range
from roclab.explorer import Extras, Payload, curve_payload
from roclab.explorer.stops import choose_stops
from roclab.language import Message, exact
from roclab.language.refusal import Refusal
from roclab.lessons.images import Scene, draw_scene, read_scene
from roclab.lessons.segmentation import USUAL_NOISE, Segmentation, questions
from roclab.views.controls import components, widgets
from roclab.views.controls.uploads import uploaded
from roclab.views.pages.lessons import frame
from roclab.views.state.cache import remember
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator

_MIDDLE_GREY = 128.0


def show() -> None:
    _, settings = translator(), settings_of("image")
    head = st.container()
    thumbnails = st.sidebar.container(horizontal=True, gap="xsmall")
    with st.container(gap="xsmall"):
        own = _own_scene()
        with st.sidebar:
            scene = own or _drawn_scene(settings)
            smoothing = widgets.number(
                settings,
                "smoothing",
                _("Gaussian smoothing (σ, pixels)"),
                0.0,
                (0.0, 5.0),
                step=0.5,
            )
            dark = widgets.toggle(settings, "dark", _("The objects are dark"))
        inputs = (scene, smoothing, dark)
        found = remember("segmentation", inputs, lambda: Segmentation(*inputs))
        if scene.mask.all() or not scene.mask.any():
            st.warning(_("The mask has a single level, so all is object or all is background."))
        if found.curve.auc < 0.5:
            st.info(_("The AUC is under 0.5. Change the switch for dark objects in the sidebar."))
    files = [file.name for box in ("image", "mask") for file in uploaded(box)]
    with head:
        frame.heading(
            _("Segment an image"),
            _(
                "Each pixel is a case, its grey level is the score, and the mask says which pixels "
                "really are object. θ moves the point; noise, light and filters move the curve."
            ),
            _.plain(
                "{name} ({count} pixels) · positive class: object",
                name=files if own else Message("Drawn image"),
                count=scene.mask.size,
            ),
        )
    mask = found.reduced(scene.mask).astype(np.uint8) * 255
    for pixels, caption in ((found.visible, _("Image")), (mask, _("White: object"))):
        thumbnails.image(pixels, caption, width=108, output_format="PNG")
    # A θ for a visitor's own image is on its own scale, and stays out of the address.
    ids = [file.file_id for box in ("image", "mask") for file in uploaded(box)]
    place = settings_of(f"image-{ids}", public=False) if own else settings
    threshold = components.threshold_of(place, found.otsu if own else _MIDDLE_GREY)
    components.lesson_explorer(found, threshold, place, lambda: _payload(found, threshold))
    frame.ask(questions())


def _drawn_scene(settings: Settings) -> Scene:
    _ = translator()
    kinds = {"cells": _("Bright cells"), "print": _("Dark print")}
    inputs = (
        widgets.select(settings, "scene", _("Image"), kinds, "cells", label_visibility="collapsed"),
        widgets.number(settings, "noise", _("Noise"), USUAL_NOISE, (0, 60)),
        widgets.number(settings, "light", _("Uneven light"), 0, (0, 160), step=10),
    )
    return remember("drawn-scene", inputs, lambda: draw_scene(*inputs))


def _own_scene() -> Scene | None:
    _, files = translator(), [*uploaded("image"), *uploaded("mask")]
    if len(files) == 1:
        st.info(_("Add both an image and its mask. Until then the drawn image is shown."))
    if len(files) < 2:
        return None
    try:
        ids, named = [file.file_id for file in files], ((f.name, f.getvalue()) for f in files)
        return remember("own-scene", ids, lambda: read_scene(*named))
    except Refusal as refusal:
        st.error(f"{_(refusal.message)} {_('The drawn image is shown instead.')}")
        return None


def _payload(found: Segmentation, threshold: float) -> Payload:
    _, white = translator().plain, found.scene.white
    span = (0.0, 255.0) if white == 255 else score_range(found.curve)
    stops = choose_stops(found.curve, span, [threshold, found.otsu])
    rule = (
        _("A pixel is predicted object when {white} − its grey level ≥ θ", white=exact(white))
        if found.dark
        else _("A pixel is predicted object when its grey level ≥ θ")
    )
    extras = Extras(
        "lessons/image.html",
        {"rule": rule},
        stops,
        span,
        marks={f"Otsu: θ = {found.otsu:g}": found.otsu},
        picture=found.picture(stops),
    )
    return curve_payload(found.curve, threshold, (_("object"), _("background")), _, extras)
