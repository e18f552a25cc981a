"""Which of the uploaded files, if any, holds only the actual classes of the others."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from roclab.language import shorten
from roclab.language.refusal import Refusal
from roclab.reading.answers import evident_answers
from roclab.views.controls import widgets
from roclab.views.state.session import kept, settings_of, translator
from roclab.views.state.source import Source

_NONE = ""


def join_uploads(uploads: dict[str, Source]) -> dict[str, Source]:
    """Give the files of predictions, each of which then knows its file of actual classes."""
    chosen = settings_of("truth-file", public=False).values.get("key")
    partial = {key: s for key, s in uploads.items() if len(uploads) > 1 and _lacks_a_part(s)}
    is_chosen = chosen == _NONE or (chosen in uploads and len(uploads) > 1)
    key = chosen if is_chosen else _evident(partial)
    answers = uploads.get(key or _NONE)
    for own, source in uploads.items():
        wanted = answers if own != key and (is_chosen or own in partial) else None
        if source.truth_file is not wanted:
            source.truth_file, source.choices = wanted, replace(source.choices, truth=None, id=None)
    if partial or answers:
        with st.sidebar:
            selector("sidebar")
    return {own: source for own, source in uploads.items() if own != key}


def selector(place: str) -> None:
    _, settings = translator(), settings_of("truth-file", public=False)
    uploads: dict[str, Source] = kept("uploads", None, dict)
    if len(uploads) < 2:
        st.caption(_("If the actual classes are in another file, add that file too."))
        return
    in_use = [source.truth_file for source in uploads.values()]
    options = {_NONE: _("(each file has its own)")}
    options |= {key: shorten(source.name) for key, source in uploads.items()}
    widgets.bound(
        st.selectbox,
        _("File of actual classes"),
        key=f"{place}-truth-file",
        value=next((key for key, source in uploads.items() if source in in_use), _NONE),
        on_change=settings.setter("key"),
        options=list(options),
        format_func=options.get,
    )


def _lacks_a_part(source: Source) -> bool:
    with suppress(Refusal):
        source.table()
        return source.lacks_a_part()
    return False


def _evident(partial: dict[str, Source]) -> str | None:
    table = evident_answers([source.table() for source in partial.values()])
    return next((key for key, source in partial.items() if source.table() is table), None)
