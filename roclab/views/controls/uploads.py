"""The upload boxes.

Streamlit drops a box's files unless the main script draws it on every run, so one that holds files
is drawn, hidden, on the pages that have no use for it.
"""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from roclab.language import Message
from roclab.views.state.session import part
from roclab.views.state.translation import say

BoxName: TypeAlias = Literal["files", "held-out", "image", "mask", "truth", "submissions"]


@dataclass(frozen=True)
class _Box:
    """`pages` are the paths of those that show it. One that `stands_first` heads the sidebar."""

    label: Message
    pages: tuple[str, ...]
    takes_many: bool = False
    stands_first: bool = False


_BOXES: dict[BoxName, _Box] = {
    "files": _Box(
        Message("Drop prediction files here"),
        ("", "compare", "decide", "groups", "calibration"),
        takes_many=True,
        stands_first=True,
    ),
    "held-out": _Box(Message("Held-out file, to test θ on"), ("decide",)),
    "image": _Box(Message("Your image or probability map"), ("image",)),
    "mask": _Box(Message("Its ground-truth mask"), ("image",)),
    "truth": _Box(Message("Hidden truth"), ("grade",), stands_first=True),
    "submissions": _Box(Message("Submissions"), ("grade",), takes_many=True, stands_first=True),
}


def show(page: str) -> None:
    """Each box has a fixed place, since one that moved would abandon an upload under way."""
    for box in _BOXES:
        with st.sidebar.container(key=None if _BOXES[box].stands_first else f"last-{box}"):
            _box(box, page)


def uploaded(box: BoxName) -> list[UploadedFile]:
    return [file for file in _held(box) if isinstance(file, UploadedFile)]


def is_lost(box: BoxName) -> bool:
    """Say whether the box had a file that the server has lost, and has had none since."""
    return _is_waiting().get(box, False)


def warn_of_losses(page: str) -> None:
    if any(is_lost(box) and page in _BOXES[box].pages for box in _BOXES):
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


def _held(box: BoxName) -> list[object]:
    held = st.session_state.get(_key(box))
    if isinstance(held, list):
        return held
    return [held] if held else []


def _key(box: BoxName) -> str:
    """A box that has lost a file is replaced, since nothing else takes the dead name out of it."""
    return f"upload-{box}-{_losses()[box]}"


def _losses() -> Counter[str]:
    return part("losses", Counter)


def _is_waiting() -> dict[str, bool]:
    return part("waiting-for-files", dict)


def _box(box: BoxName, page: str) -> None:
    about = _BOXES[box]
    is_shown = page in about.pages
    if not is_shown and not _held(box):
        return
    with st.container(key=f"{'shown' if is_shown else 'hidden'}-{box}"):
        st.file_uploader(say(about.label), key=_key(box), accept_multiple_files=about.takes_many)
    if len(uploaded(box)) < len(_held(box)):
        _losses()[box] += 1
        _is_waiting()[box] = True
        st.rerun()
    if uploaded(box):
        _is_waiting()[box] = False
