"""The upload boxes. Streamlit drops a box's files unless the main script draws it on every run,
so one that holds files is drawn, hidden, on the pages that have no use for it."""

import json
from typing import Any

import streamlit as st

from roclab.language import Message
from roclab.views.state.session import say

_LABELS = {
    "files": Message("Drop prediction files here"),
    "held-out": Message("Held-out file, to test θ on"),
    "image": Message("Your image or probability map"),
    "mask": Message("Its ground-truth mask"),
}


def show(page: str) -> None:
    """Each box has a fixed place, since one that moved would abandon an upload under way."""
    with st.sidebar.container():
        _box("files", page in ("", "compare", "decide"), accept_multiple_files=True)
    for box, its_page in (("held-out", "decide"), ("image", "image"), ("mask", "image")):
        with st.sidebar.container(key=f"last-{box}"):
            _box(box, page == its_page)


def uploaded(box: str) -> Any:
    return st.session_state.get(f"upload-{box}")


def css() -> str:
    words = json.dumps(say("Choose a file"), ensure_ascii=False)
    return f":root{{--browse:{words}}}"


def _box(box: str, wanted: bool, **options: Any) -> None:
    if wanted or uploaded(box):
        with st.container(key=f"{'shown' if wanted else 'hidden'}-{box}"):
            st.file_uploader(say(_LABELS[box]), key=f"upload-{box}", **options)
