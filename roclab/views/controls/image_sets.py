"""Asks what each set of uploaded images is: maps, masks or photographs."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from roclab.reading.image_sets import name_of
from roclab.views.controls import widgets
from roclab.views.state.images import image_uploads
from roclab.views.state.source import Source
from roclab.views.state.translation import say


def segmenters(tables: Collection[Source]) -> dict[str, Source]:
    """Give the sets of maps. Images that are no such set are the pictures of the tables' cases."""
    images = image_uploads()
    for refusal in images.refusals:
        st.error(say(refusal))
    found = images.segmenters(beside_tables=bool(tables))
    for table in tables:
        table.pictures = None if found else images.everything
    if found:
        with st.sidebar.container(key="last-image-sets"):
            _selectors()
    elif images.sets and not tables:
        st.info(
            say(
                "To evaluate a segmenter, add both its maps and the masks, and say below which are "
                "which. If these are the pictures of a table's cases, add that table."
            )
        )
        _selectors()
    return found


def _selectors() -> None:
    images = image_uploads()
    names = {"maps": say("A segmenter's maps"), "masks": say("The true masks")}
    names["photographs"] = say("Photographs, only to show")
    for place, (each, kind) in enumerate(images.parts.items()):
        name = name_of(each.bundle)
        widgets.bound(
            st.selectbox,
            say("{name} (images: {count})", name=name, count=len(each.bundle.members)),
            key=f"image-set-{place}",
            value=kind,
            on_change=partial(images.chosen.__setitem__, name),
            options=list(names),
            format_func=names.get,
            width=320,
        )
