"""Which of the uploaded files, if any, holds only the actual classes of the others."""

import streamlit as st

from roclab.language import shorten
from roclab.reading.answers import evident_answers
from roclab.views.controls import widgets
from roclab.views.state.library import library
from roclab.views.state.source import Source
from roclab.views.state.translation import say
from roclab.views.state.work import lacks_a_part, table_of

_NONE = ""


def join_uploads() -> dict[str, Source]:
    """Give the files of predictions, each of which then knows its file of actual classes."""
    uploads, chosen = library().uploads, library().truth_key
    incomplete = {key: s for key, s in uploads.items() if len(uploads) > 1 and lacks_a_part(s)}
    is_chosen = chosen == _NONE or (chosen in uploads and len(uploads) > 1)
    key = chosen if is_chosen else _evident(incomplete)
    answers = uploads.get(key or _NONE)
    for upload, source in uploads.items():
        wanted = answers if upload != key and (is_chosen or upload in incomplete) else None
        if source.truth_file is not wanted:
            source.truth_file = wanted
            source.choose(truth=None, id=None)
    if incomplete or answers:
        with st.sidebar:
            selector("sidebar")
    return {upload: source for upload, source in uploads.items() if upload != key}


def selector(place: str) -> None:
    sources = library()
    if len(sources.uploads) < 2:
        st.caption(say("If the actual classes are in another file, add that file too."))
        return
    in_use = [source.truth_file for source in sources.uploads.values()]
    options = {_NONE: say("(each file has its own)")}
    options |= {key: shorten(source.name) for key, source in sources.uploads.items()}
    widgets.bound(
        st.selectbox,
        say("File of actual classes"),
        key=f"{place}-truth-file",
        value=next((key for key, source in sources.uploads.items() if source in in_use), _NONE),
        on_change=lambda key: setattr(sources, "truth_key", key),
        options=list(options),
        format_func=options.get,
    )


def _evident(incomplete: dict[str, Source]) -> str | None:
    table = evident_answers([table_of(source) for source in incomplete.values()])
    return next((key for key, source in incomplete.items() if table_of(source) is table), None)
