"""The page of the lesson on segmenting. Its sidebar takes another image."""

import numpy as np
import streamlit as st

from roclab.explorer.lessons.image import lesson_on
from roclab.language.refusal import Refusal
from roclab.lessons.images import Scene, SceneKind, draw_scene, read_scene
from roclab.lessons.segmentation import USUAL_NOISE, Segmentation
from roclab.views.controls import widgets
from roclab.views.controls.uploads import uploaded
from roclab.views.pages.lessons import frame
from roclab.views.state.cache import remember
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator


def show() -> None:
    _ = translator()
    settings = settings_of("image")
    thumbnails = st.sidebar.container(horizontal=True, gap="xsmall")
    chosen: dict[str, float] = {"smoothing": widgets.within(settings, "smoothing", 0.0, (0.0, 5.0))}
    with st.container(gap="xsmall"):
        uploaded_scene = _uploaded_scene()
        with st.sidebar:
            scene = uploaded_scene or _drawn_scene(settings, chosen)
            dark = widgets.toggle(settings, "dark", _("The objects are dark"))
            if uploaded_scene and widgets.toggle(settings, "invert", _("Invert the mask")):
                scene = remember(
                    "inverted-scene", (uploaded_scene,), uploaded_scene.with_mask_inverted
                )
        for note in scene.notes:
            st.warning(_(note))
        inputs = (scene, chosen["smoothing"], dark)
        found = remember("segmentation", inputs, lambda: Segmentation(*inputs))
        if scene.mask.all() or not scene.mask.any():
            st.warning(_("The mask has a single level, so all is object or all is background."))
        if found.curve.auc < 0.5:
            st.info(_("The AUC is under 0.5. Change the switch for dark objects in the sidebar."))
    mask = found.reduced(scene.mask).astype(np.uint8) * 255
    for pixels, caption in ((found.visible, _("Image")), (mask, _("White: object"))):
        thumbnails.image(pixels, caption, width=108, output_format="PNG")
    files = [*uploaded("image"), *uploaded("mask")] if uploaded_scene else []
    # A θ for a visitor's own image is on its own scale, and stays out of the address.
    place = (
        settings_of(f"image-{[file.file_id for file in files]}", public=False)
        if uploaded_scene
        else None
    )
    lesson = lesson_on(found, chosen, _.plain, [file.name for file in files])
    frame.show(lesson, found, settings, place)
    frame.offer_course()


def _drawn_scene(settings: Settings, chosen: dict[str, float]) -> Scene:
    """Adds its own settings to those `chosen`."""
    _ = translator()
    kinds: dict[SceneKind, str] = {"cells": _("Bright cells"), "print": _("Dark print")}
    kind = widgets.select(
        settings, "scene", _("Image"), kinds, "cells", label_visibility="collapsed"
    )
    noise = chosen["noise"] = widgets.within(settings, "noise", USUAL_NOISE, (0, 60))
    light = chosen["light"] = widgets.within(settings, "light", 0, (0, 160))
    return remember("drawn-scene", (kind, noise, light), lambda: draw_scene(kind, noise, light))


def _uploaded_scene() -> Scene | None:
    _ = translator()
    files = [*uploaded("image"), *uploaded("mask")]
    if len(files) == 1:
        st.info(_("Add both an image and its mask. Until then the drawn image is shown."))
    if len(files) < 2:
        return None
    try:
        ids, named = [file.file_id for file in files], ((f.name, f.getvalue()) for f in files)
        return remember("uploaded-scene", ids, lambda: read_scene(*named))
    except Refusal as refusal:
        st.error(f"{_(refusal.message)} {_('The drawn image is shown instead.')}")
        return None
