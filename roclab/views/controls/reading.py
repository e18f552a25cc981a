"""Shows how a file was read: its first rows, with each column's role and reason."""

from collections.abc import Mapping

import streamlit as st

from roclab.language.glossary import ROLES
from roclab.predictions import ColumnRole, Predictions
from roclab.presentation.markup import render
from roclab.reading import Table
from roclab.views.state.source import Source
from roclab.views.state.translation import translator
from roclab.views.state.work import is_matrix, table_of

_ROWS, _MOST_COLUMNS = 5, 60


def how_it_was_read(files: Mapping[Source, Predictions]) -> None:
    _ = translator()
    panel = st.popover(
        _("How the file was read"), key="reading", on_change="rerun", type="tertiary"
    )
    with panel, st.container(key="reading-panel"):
        if panel.open:
            for source, file in files.items():
                _one_file(source, file)


def _one_file(source: Source, file: Predictions) -> None:
    if file.pixels:
        _of_images(file, len(file.pixels.images))
        return
    table = table_of(source)
    if is_matrix(source) and table.matrix:
        st.html(render("matrix_read.html", translator(), matrix=table.matrix, roles=file.reading))
        return
    _columns(table, [each for each in file.reading if not each.is_of_answers])
    if source.truth_file:
        _columns(table_of(source.truth_file), [each for each in file.reading if each.is_of_answers])


def _of_images(file: Predictions, count: int) -> None:
    _ = translator()
    st.markdown(
        _(
            "Each map of {maps} was paired by name with a mask of {masks}, in {count} pairs. Every "
            "pixel is a case, and the mask gives its actual class.",
            maps=file.file,
            masks=file.truth_column,
            count=count,
        )
    )
    if file.models[0].has_scores:
        st.markdown(_("A map's level is the pixel's score."))
    else:
        st.markdown(_("The maps have only the masks' few levels, so they are predicted classes."))


def _columns(table: Table, roles: list[ColumnRole]) -> None:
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
