"""The upload boxes. Streamlit drops a box's files unless the main script draws it on every run,
so one that holds files is drawn, hidden, on the pages that have no use for it."""

import json
from collections import Counter

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from roclab.language import Message
from roclab.views.state.session import part
from roclab.views.state.translation import say

_LABELS = {
    "files": Message("Drop prediction files here"),
    "held-out": Message("Held-out file, to test θ on"),
    "image": Message("Your image or probability map"),
    "mask": Message("Its ground-truth mask"),
    "truth": Message("Hidden truth"),
    "submissions": Message("Submissions"),
}

_PAGES = {
    "files": ("", "compare", "decide", "groups", "calibration"),
    "held-out": ("decide",),
    "image": ("image",),
    "mask": ("image",),
    "truth": ("grade",),
    "submissions": ("grade",),
}
_TAKE_MANY = ("files", "submissions")
_STAND_FIRST = ("files", "truth", "submissions")


def show(page: str) -> None:
    """Each box has a fixed place, since one that moved would abandon an upload under way."""
    for box in _PAGES:
        with st.sidebar.container(key=None if box in _STAND_FIRST else f"last-{box}"):
            _box(box, page)


def uploaded(box: str) -> list[UploadedFile]:
    return [file for file in _held(box) if isinstance(file, UploadedFile)]


def is_lost(box: str) -> bool:
    """Say whether the box had a file that the server has lost, and has had none since."""
    return _is_waiting().get(box, False)


def warn_of_losses(page: str) -> None:
    if any(is_lost(box) and page in pages for box, pages in _PAGES.items()):
        st.warning(
            say(
                "Your file is no longer on the server, which was restarted or lost touch with this "
                "page. Add the file again."
            )
        )


def css() -> str:
    words = {"browse": say("Choose a file"), "drop": say("Drop the file anywhere")}
    texts = (f"--{name}:{json.dumps(text, ensure_ascii=False)};" for name, text in words.items())
    return f":root{{{''.join(texts)}}}"


def _held(box: str) -> list[object]:
    held = st.session_state.get(_key(box))
    return held if isinstance(held, list) else [held] if held else []


def _key(box: str) -> str:
    """A box that has lost a file is replaced, since nothing else takes the dead name out of it."""
    return f"upload-{box}-{_losses()[box]}"


def _losses() -> Counter[str]:
    return part("losses", Counter)


def _is_waiting() -> dict[str, bool]:
    return part("waiting-for-files", dict)


def _box(box: str, page: str) -> None:
    if page not in _PAGES[box] and not _held(box):
        return
    with st.container(key=f"{'shown' if page in _PAGES[box] else 'hidden'}-{box}"):
        st.file_uploader(say(_LABELS[box]), key=_key(box), accept_multiple_files=box in _TAKE_MANY)
    if len(uploaded(box)) < len(_held(box)):
        _losses()[box] += 1
        _is_waiting()[box] = True
        st.rerun()
    if uploaded(box):
        _is_waiting()[box] = False
