"""Where a page's data comes from: an upload, an example, a pasted table or a typed matrix."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from roclab.examples import TO_COMPARE, TO_EVALUATE, Example, sample
from roclab.language import shorten
from roclab.views.controls import typed, widgets
from roclab.views.controls.truth_file import join_uploads
from roclab.views.controls.uploads import uploaded
from roclab.views.state.session import (
    Settings,
    kept,
    say,
    settings_of,
    translator,
    visit,
    workbench,
)
from roclab.views.state.source import Source


def one_source() -> Source | None:
    """The data of Evaluate and Decide. None while there is nothing pasted or typed."""
    _, files = translator(), join_uploads(_uploads())
    names = [shorten(source.name) for source in files.values()]
    own = {
        key: name + (f" ({place + 1})" if names.count(name) > 1 else "")
        for place, (key, name) in enumerate(zip(files, names, strict=True))
    }
    by_hand = {"paste": _("Paste a table"), "matrix": _("Type a matrix")}
    key = _menu(settings_of("data"), own, TO_EVALUATE, by_hand)
    kept("led-compare", key, lambda: _lead_compare("uploads" if key in files else key))
    if key in by_hand:
        return typed.pasted_table() if key == "paste" else typed.typed_matrix()
    return files[key] if key in files else _example(TO_EVALUATE[key])[0]


def all_sources() -> list[Source]:
    """The data of Compare: every upload, an example or a pasted table."""
    _, files = translator(), join_uploads(_uploads())
    own = {"uploads": _("Your files ({count})", count=len(files))} if files else {}
    key = _menu(settings_of("compare-data"), own, TO_COMPARE, {"paste": _("Paste a table")})
    if key == "paste":
        return [pasted] if (pasted := typed.pasted_table()) else []
    return list(files.values()) if key in own else _example(TO_COMPARE[key])


def _lead_compare(key: str) -> None:
    """Have Compare open on the data that was just chosen, if it offers that data."""
    if key in TO_EVALUATE:
        (file,) = TO_EVALUATE[key].files
        key = next((name for name, each in TO_COMPARE.items() if file in each.files), "")
    if key in (*TO_COMPARE, "uploads", "paste"):
        settings_of("compare-data").values["example"] = key


def _menu(
    settings: Settings,
    own: dict[str, str],
    examples: Mapping[str, Example],
    by_hand: dict[str, str],
) -> str:
    _ = translator()
    named = {key: _("Example: {title}", title=example.title) for key, example in examples.items()}
    # The newest upload is the default, so that no address names it.
    default = [*own][-1] if own else next(iter(examples))
    with st.sidebar:
        key = widgets.select(settings, "example", _("Data"), own | named | by_hand, default)
    if key in own:
        visit().address.pop("example", None)
    return key


def _uploads() -> dict[str, Source]:
    """Match the sources to the upload box. A file is known by its id, and is never hashed."""
    files = {file.file_id: file for file in uploaded("files") or ()}
    sources: dict[str, Source] = kept("uploads", None, dict)
    if sources.keys() == files.keys():
        return sources
    if sources:
        st.session_state["habits"] = [*sources.values()][-1].habits()
    for key in sources.keys() - files.keys():
        del sources[key]
    # What was drawn from a file that is gone must not keep it in memory.
    for slot in workbench().keys() - {"answers"}:
        del workbench()[slot]
    for key, file in files.items():
        if key not in sources:
            for scope in ("data", "compare-data"):
                settings_of(scope).forget("example")
            sources[key] = Source(file.name, file.getvalue())
            sources[key].follow(st.session_state.get("habits"))
    return sources


def _example(example: Example) -> list[Source]:
    st.sidebar.caption(say(example.about))
    return [_offered(file) for file in example.files]


def _offered(file: str) -> Source:
    source = kept(f"example-{file}", None, lambda: Source(file, sample(file), is_example=True))
    look: dict[str, Any] = {"icon": ":material/download:", "type": "tertiary"}
    st.sidebar.download_button(file, source.data, file, "text/csv", on_click="ignore", **look)
    return source
