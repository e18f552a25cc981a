"""Shows how a file was read: its first rows, with each column's role and reason."""

import streamlit as st

from roclab.language import Message
from roclab.language.glossary import ROLES
from roclab.predictions import ColumnRole, Predictions
from roclab.presentation.markup import render
from roclab.reading import Table
from roclab.views.state.session import translator
from roclab.views.state.source import Source

_ROWS, _MOST_COLUMNS = 5, 60


def how_it_was_read(source: Source, file: Predictions, title: Message | None = None) -> None:
    _ = translator()
    label = _(title or Message("How the file was read"))
    panel = st.expander(label, key=f"reading-{source.settings.id}", on_change="rerun")
    if not panel.open:
        return
    with panel:
        table = source.table()
        if source.is_matrix and table.matrix:
            st.html(render("matrix_read.html", _, matrix=table.matrix, roles=file.reading))
            return
        columns(table, [each for each in file.reading if not each.is_of_answers])
        if source.truth_file:
            columns(source.truth_file.table(), [e for e in file.reading if e.is_of_answers])


def columns(table: Table, roles: list[ColumnRole]) -> None:
    """List the columns downwards, so that each reason has room; those in use are never cut off."""
    kept = set(sorted(roles, key=lambda each: each.role == "unused")[:_MOST_COLUMNS])
    rows = [
        (each, ROLES[each.role], _first_cells(table, each.column)) for each in roles if each in kept
    ]
    lines = table.lines[:_ROWS].tolist()
    html = render(
        "columns_read.html",
        translator(),
        file=table.file,
        rows=rows,
        lines=lines,
        more=len(roles) - len(rows),
    )
    st.html(html)


def _first_cells(table: Table, name: str) -> list[str]:
    parts = (column.cells.slice(0, _ROWS).to_pylist() for column in table.named(name))
    return [" ".join(cells) for cells in zip(*parts, strict=True)]
