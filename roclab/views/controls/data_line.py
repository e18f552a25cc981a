"""The line at the top of a page that names its data, and opens the form that changes it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from roclab.evaluation import Assessment, Rule
from roclab.language import Message, Translator
from roclab.predictions import Predictions
from roclab.presentation.markup import render
from roclab.presentation.provenance import describe_positive_class
from roclab.presentation.sentences.rules import describe_rule
from roclab.reading.choices import NONE
from roclab.views.controls import form, widgets
from roclab.views.controls.fields import options_of
from roclab.views.state import held_out, work
from roclab.views.state.library import library
from roclab.views.state.session import session
from roclab.views.state.source import Source
from roclab.views.state.translation import say, translator

_MOST_SHEETS = 4  # More are chosen in the form.


def show(models: Sequence[tuple[Source, Assessment]], rule: Rule | None = None) -> None:
    """Show the line for some models. `rule` is one that set θ on another page."""
    _ = translator().plain
    files = {source: assessment.predictions for source, assessment in models}
    source, first = models[0]
    is_chosen = source.request.score or source.request.predicted
    is_one_of_many = first.predictions.models_in_file > 1 or is_chosen
    model = (
        [_("model {name}", name=source.selection(first.model).alias or first.name)]
        if len(models) == 1 and is_one_of_many
        else []
    )
    classes = dict.fromkeys(_classes(assessment, _) for _source, assessment in models)
    ruled = [_("θ by the rule “{rule}”", rule=describe_rule(rule))] if rule else []
    of_files(files, [*model, *classes, *ruled], has_slider=first.curve is not None)


def of_files(
    files: Mapping[Source, Predictions], more: Sequence[str] = (), *, has_slider: bool = False
) -> None:
    if not files:
        return
    _ = translator().plain
    parts = [*(_(named(source, file)) for source, file in files.items()), *more]
    if all(source.example for source in files) and not (library().uploads or session().page):
        st.html(render("invitation.html", _, has_slider=has_slider))
    with st.container(key="data-line", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(render("data_line.html", _, parts=parts), width="stretch")
        _other_rows(files)
        icon = ":material/expand_less:" if form.is_open() else ":material/expand_more:"
        label = _("How the file was read")
        st.button(
            label,
            key="reading",
            on_click=form.toggle,
            type="tertiary",
            icon=icon,
            icon_position="right",
        )
    if form.is_open():
        names = [say("{name}", name=source.name) for source in files]
        for source, tab in zip(
            files, st.tabs(names) if len(files) > 1 else [st.container()], strict=True
        ):
            with tab:
                form.change(source)


def named(source: Source, file: Predictions) -> Message:
    cases = file.rows if file.frequency is None else int(file.frequency.sum())
    size = Message("{count} rows", count=file.rows_used)
    if file.frequency is not None:
        size = Message("{count} cases", count=cases // (len(file.labels) or 1))
    if file.pixels:
        size = Message(
            "images: {images}, pixels: {count}", images=len(file.pixels.images), count=cases
        )
    for column, values in file.where:
        size = Message("{size}, {column} = {values}", size=size, column=column, values=values)
    if file.weight_column:
        size = Message("{size}, weighted by {name}", size=size, name=file.weight_column)
    if len((table := work.table_of(source)).sheets) > 1:
        size = Message("{size}, sheet {name}", size=size, name=table.sheet or "")
    if file.skipped:
        size = Message("{size}, {count} skipped", size=size, count=file.skipped)
    if source.example:
        return Message("Example: {title} ({size})", title=source.example, size=size)
    if source.truth_file or file.pixels:
        other = source.truth_file.name if source.truth_file else file.truth_column
        return Message("{file} with {other} ({size})", file=source.name, other=other, size=size)
    return Message("{file} ({size})", file=source.name, size=size)


def _classes(assessment: Assessment, _: Translator) -> str:
    if assessment.positive is None:
        return _("{count} classes", count=len(assessment.predictions.classes))
    return _(describe_positive_class(assessment))


def _other_rows(files: Mapping[Source, Predictions]) -> None:
    """Offer the other splits of the files, or the other sheets of one, at a click."""
    splits = {source: split for source in files if (split := held_out.split_of(source))}
    source, file = next(iter(files.items()))
    table = work.table_of(source)
    if source in splits:
        column, values = splits[source]
        kept = dict(file.where).get(column, ("",))
        options = {value: say("{name}", name=value) for value in values} | {"": say("All rows")}
        alike = [each for each, split in splits.items() if split == splits[source]]
        _pills(options, kept[0] if len(kept) == 1 else None, partial(_keep, alike, column))
    elif len(files) == 1 and 1 < len(table.sheets) <= _MOST_SHEETS:
        options = {
            name: say("{name}", name=short) for name, short in options_of(table.sheets).items()
        }
        _pills(options, table.sheet, source.start_afresh)


def _keep(sources: list[Source], column: str, value: str) -> None:
    for source in sources:
        others = [
            each
            for each in source.request.where
            if each not in {NONE, *source.asked_where} and not each.startswith(f"{column}=")
        ]
        kept = f"{column}={value}" if value else NONE
        held = source.request.held_out
        source.choose(where=(*others, kept), held_out=() if kept in (NONE, *held) else held)


def _pills(options: dict[str, str], value: str | None, on_change: Callable[[str], object]) -> None:
    widgets.bound(
        st.segmented_control,
        say("Rows"),
        key="split",
        value=value,
        on_change=on_change,
        options=list(options),
        format_func=options.get,
        required=True,
        label_visibility="collapsed",
    )
