"""The file's own rows behind a cell of the matrix, to view and to download."""

import pandas as pd
import streamlit as st

from roclab.evaluation import Result
from roclab.evaluation.confusions import most_frequent
from roclab.evaluation.mistakes import cell_rows, outcome_rows
from roclab.export.files import rows_csv
from roclab.language import shorten
from roclab.language.glossary import OUTCOMES
from roclab.predictions import Integers
from roclab.presentation.tables import Sheet
from roclab.reading import Table
from roclab.views.controls import widgets
from roclab.views.state.session import derived, translator
from roclab.views.state.source import Source

_SHOWN = 100, 30


def show(result: Result, source: Source) -> None:
    _, table = translator(), source.table()
    if source.is_matrix:
        st.caption(_("A ready-made matrix has no rows of cases to look at."))
        return
    st.subheader(_("Look at the mistakes"), anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cell, rows = _chosen_rows(result, source)
        st.download_button(
            _("Download these rows ({count})", count=len(rows)),
            lambda: rows_csv(_frame(table, rows, _("Line"))),
            f"{cell}.csv",
            "text/csv",
            on_click="ignore",
            disabled=not len(rows),
        )
    if not len(rows):
        st.caption(_("No case falls in this cell."))
        return
    model = result.assessment.model
    ranked = model.has_scores or model.confidence is not None
    title = _("The most confident first") if ranked else _("In the order of the file")
    shown = derived(
        "shown",
        (table, rows[: _SHOWN[0]].tolist(), _.language),
        lambda: _frame(table, rows[: _SHOWN[0]], _("Line"), _SHOWN[1]),
    )
    widgets.table(title, Sheet(list(shown.columns), shown.to_numpy().tolist()))
    if len(rows) > _SHOWN[0] or len(table.columns) > _SHOWN[1]:
        st.caption(_("Only the start is shown. The download has every row and column."))


def _chosen_rows(result: Result, source: Source) -> tuple[str, Integers]:
    _, settings = translator(), source.settings
    if result.counts:
        names = {key: f"{key.upper()} · {_(name)}" for key, name in OUTCOMES.items()}
        cell = widgets.select(settings, "cell", _("Cell"), names, "fp", width=280)
        return cell, derived("rows", (result, cell), lambda: outcome_rows(result, cell))
    classes = {name: shorten(name) for name in result.matrix.labels}
    worst = [(found.actual, found.predicted) for found in most_frequent(result.matrix, 1)]
    first, second = worst[0] if worst else result.matrix.labels[:1] * 2
    actual = widgets.select(settings, "actual", _("Actual class"), classes, first, width=220)
    said = widgets.select(settings, "said", _("Predicted class"), classes, second, width=220)
    inputs = (result, actual, said)
    return "cell", derived("rows", inputs, lambda: cell_rows(*inputs))


def _frame(table: Table, rows: Integers, line: str, columns: int | None = None) -> pd.DataFrame:
    shown = table.columns[:columns]
    cells = [table.lines[rows].astype(str), *(c.cells.take(rows).to_pandas() for c in shown)]
    frame = pd.DataFrame(dict(enumerate(cells)))
    return frame.set_axis([line, *(column.name for column in shown)], axis="columns")
