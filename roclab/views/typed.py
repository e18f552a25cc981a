"""Data that is entered on the page: a pasted table, or a matrix from a textbook."""

import pandas as pd
import streamlit as st

from roclab.predictions import labels
from roclab.views import widgets
from roclab.views.source import Source
from roclab.views.visit import kept, settings_of, translator

_MOST_CLASSES = 12
_FIRST_COUNTS = {(0, 0): 40, (0, 1): 10, (1, 0): 5, (1, 1): 45}


def pasted_table() -> Source | None:
    _, settings = translator(), settings_of("typed", public=False)
    text = settings.get("text", "", str)
    with st.sidebar:
        widgets.bound(
            st.text_area,
            _("Your table"),
            key="pasted",
            value=text,
            on_change=settings.setter("text"),
            placeholder="y_true,y_score\n1,0.9\n0,0.4",
        )
        st.button(_("Read the table"))  # Leaving the box is what sends it.
    if not text.strip():
        st.info(_("Paste cells from a spreadsheet, or the text of a CSV file, in the sidebar."))
        return None
    return kept("pasted", text, lambda: Source(_("pasted table"), text.encode(errors="replace")))


def typed_matrix() -> Source | None:
    _, settings = translator(), settings_of("typed", public=False)
    typed = settings.get("classes", _("positive, negative"), str)
    sides = {"predicted": _("Predicted classes"), "actual": _("Actual classes")}
    with st.sidebar:
        label = _("Classes, separated by commas")
        widgets.bound(
            st.text_input, label, key="classes", value=typed, on_change=settings.setter("classes")
        )
        rows = widgets.select(settings, "rows", _("The rows are"), sides, "predicted")
    names = list({labels.key(n): n.strip() for n in typed.split(",") if n.strip()}.values())
    if not 2 <= len(names) <= _MOST_CLASSES:
        st.info(_("Name 2 to {most} classes. A larger matrix can be uploaded.", most=_MOST_CLASSES))
        return None

    cells: dict[tuple[int, int], int] = settings.values.setdefault("cells", dict(_FIRST_COUNTS))
    places = range(len(names))
    # The editor reports changes to the table that it began with, so new labels need a new one.
    key = f"matrix-{names}-{_.language}"
    if key not in st.session_state:
        settings.values["begun"] = [[cells.get((row, at), 0) for at in places] for row in places]
    columns = {
        f"c{at}": st.column_config.NumberColumn(
            name, width=75, min_value=0, max_value=10**12, step=1
        )
        for at, name in enumerate(names)
    }
    across = sides["actual" if rows == "predicted" else "predicted"]
    st.sidebar.caption(f"↓ {sides[rows]} · {across} →")
    edited = st.sidebar.data_editor(
        pd.DataFrame(settings.values["begun"], names, list(columns)),
        key=key,
        column_config={"_index": st.column_config.Column(disabled=True, width=75), **columns},
    )
    table = edited.fillna(0).astype(int).to_numpy().tolist()
    cells |= {(row, at): table[row][at] for row in places for at in places}
    long = [(names[row], names[at], table[row][at]) for row in places for at in places]
    header = [rows, "actual" if rows == "predicted" else "predicted", "count"]
    text = pd.DataFrame(long, columns=header).to_csv(index=False)
    source = kept("typed-matrix", None, lambda: Source(_("typed matrix"), b""))
    source.rewrite(text.encode())
    if settings.values.get("named") != names:
        settings.values["named"] = names
        source.settings.forget("positive")
    source.choose(truth="actual", predicted=("predicted",), frequency="count")
    source.is_typed_matrix = True
    if len(names) == 2 and not labels.conventional_pair(names):
        source.settings.values.setdefault("positive", labels.spelling(names[0]))
    return source
