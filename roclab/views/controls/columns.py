"""The selectors that say which column is what, and the question asked when we cannot tell."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from roclab.evaluation import Assessment
from roclab.evaluation.positive import candidates, rarer_class
from roclab.language import Message, shorten
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Choice, Refusal
from roclab.predictions import Model, Predictions
from roclab.presentation.tables import Sheet
from roclab.reading import Choices, Table
from roclab.reading.assembly import JOINS
from roclab.views.controls import truth_file, widgets
from roclab.views.state.session import derived, kept, say, translator
from roclab.views.state.source import Source

_NONE = ""
# No column's name has a line break, so one can join the names of a model's score columns.
_JOIN = "\n"
_PREVIEW = 6, 12


def choose_model(source: Source) -> Assessment | None:
    """Show a file's selectors in the sidebar. Where it cannot be used, say why and give None."""
    try:
        table = source.table()
    except Refusal as refusal:
        explain(source, refusal)
        return None
    file = assessment = None
    try:
        file = source.predictions(own_choices(source))
        positive = positive_of(source, file)
        assessment = source.assessment(file, file.models[0], positive)
    except Refusal as refusal:
        explain(source, refusal, file)
    with st.sidebar:
        selectors = Selectors(source, table, file)
        selectors.show("sheet")
        if not source.matrix:
            selectors.show(*selectors.about_columns("score", "lower", "predicted"))
        selectors.show("positive")
        if file or source.choices.frequency:
            selectors.show(*selectors.about_frequency())
        if source.truth_file:
            selectors.show("id")
        if file and not selectors.is_matrix:
            st.caption(
                say("Rows: {used} used, {skipped} skipped", used=file.rows, skipped=file.skipped)
            )
    if file and assessment:
        source.explored = assessment.model.score_columns
        warn_of_guess(source, file)
    return assessment


def own_choices(source: Source) -> Choices:
    """The file's choices, narrowed to the model that the user has picked."""
    picked: dict[str, Any] = {}
    for role in ("score", "predicted"):
        if (names := source.settings.get(role, None, str)) is not None:
            picked[role] = tuple(filter(None, names.split(_JOIN)))
    lower = [name for name in source.choices.lower if name in picked.get("score", [name])]
    return replace(source.choices, **picked, lower=tuple(lower))


def positive_of(source: Source, file: Predictions) -> str | None:
    """Give the chosen class, else the evident one, else of two the rarer."""
    if not file.is_binary:
        return widgets.chosen(source.settings, "positive", (_NONE, *file.classes), _NONE) or None
    default = file.evident_positive or derived("rarer", file, lambda: rarer_class(file))
    return widgets.chosen(source.settings, "positive", candidates(file), default)


def warn_of_guess(source: Source, file: Predictions) -> None:
    is_known = file.evident_positive or "positive" in source.settings.values
    source.guess = None if is_known or not file.is_binary else positive_of(source, file)
    if source.guess:
        warning = WarningNote(
            "The file does not say which class is positive, so the rarer one, {name}, was taken.",
            name=source.guess,
        )
        show_notes([warning.settled_by("positive")], source, file, "guess")


def show_notes(notes: Iterable[Note], source: Source, file: Predictions, place: str) -> None:
    """Show each note beside the control that settles it."""
    for at, note in enumerate(notes):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            (st.warning if note.is_warning else st.info)(say(note))
            if note.choice and note.choice != "own":
                with st.container(width=240, gap="xsmall"):
                    Selectors(source, source.table(), file, f"{place}-{at}").ask(note.choice)


def show_result_notes(notes: Iterable[Note], source: Source, assessment: Assessment) -> None:
    for at, note in enumerate(note for note in notes if not note.is_warning):
        if note.choice != "own":
            show_notes([note], source, assessment.predictions, f"note-{at}")
            continue
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.info(say(note))
            st.button(
                say("Use the file's own θ"),
                on_click=source.settings.setter("theta"),
                args=[assessment.own_threshold],
            )


def explain(source: Source, refusal: Refusal, file: Predictions | None = None) -> None:
    """Give the cause, ask for the one choice that may mend it, and show the table."""
    _ = translator()
    (st.warning if refusal.choice else st.error)(_(refusal.within(source.name).message))
    with suppress(Refusal):
        table = source.table()
        if refusal.choice:
            with st.container(horizontal=True):
                asked = Selectors(source, table, file, place="asked")
                asked.ask(refusal.choice)
                if refusal.choice == "score":
                    asked.show("predicted")
                if refusal.choice in ("truth", "score") and len(kept("uploads", None, dict)) > 1:
                    truth_file.selector("asked")
        if not table.columns:
            return
        rows, columns = _PREVIEW
        shown = table.columns[:columns]
        cells = zip(*(column.cells.slice(0, rows).to_pylist() for column in shown), strict=True)
        widgets.table(_("The first rows"), Sheet([column.name for column in shown], list(cells)))
        return
    if source.sheet is not None:
        st.button(_("Back to the first sheet"), on_click=setattr, args=(source, "sheet", None))


class Selectors:
    """Each shows what was taken from the file, or what the user chose."""

    def __init__(
        self, source: Source, table: Table, file: Predictions | None, place: str = "sidebar"
    ) -> None:
        self.source, self.table, self.file, self.place = source, table, file, place
        self.model = file.models[0] if file else None
        self.columns = {name: shorten(name) for name in table.names}
        self.is_matrix = source.is_matrix
        self._is_asking = False
        self._ = translator()

    def about_columns(self, *outputs: Choice) -> tuple[Choice, ...]:
        return ("rows",) if self.is_matrix else ("truth", *outputs)

    def about_frequency(self) -> tuple[Choice, ...]:
        return () if self.is_matrix else ("frequency",)

    def ask(self, choice: Choice) -> None:
        """Show a selector with nothing in it, so that picking what was guessed settles it too."""
        self._is_asking = True
        self.show(*(("truth", choice) if choice == "truth_from" and self.columns else (choice,)))

    def show(self, *choices: Choice) -> None:
        selectors: dict[Choice, Callable[[], None]] = {
            "sheet": self._sheet,
            "rows": self._rows,
            "truth": self._truth,
            "frequency": self._frequency,
            "score": self._score,
            "predicted": self._predicted,
            "positive": self._positive,
            "lower": self._lower,
            "id": self._id,
            "truth_from": lambda: truth_file.selector(self.place),
        }
        for choice in choices:
            selectors[choice]()

    def _sheet(self) -> None:
        source = self.source

        def change(sheet: str) -> None:
            source.sheet, source.choices = sheet, Choices()
            source.settings.values.clear()

        if self.table.sheets[1:]:
            sheets = {name: shorten(name) for name in self.table.sheets}
            self._select("sheet", Message("Sheet"), sheets, self.table.sheet, change)

    def _rows(self) -> None:
        sides = {"actual": self._("Actual classes"), "predicted": self._("Predicted classes")}
        matrix = self.table.matrix
        value = self.source.choices.rows or (matrix.rows if matrix else None)
        self._select("rows", Message("The rows are"), sides, value, self._chooser("rows"))

    def _truth(self) -> None:
        value = self.file.truth_column if self.file else self.source.choices.truth
        table = self.source.truth_file.table() if self.source.truth_file else self.table
        options = {name: shorten(name) for name in table.names}
        if value and value not in options:  # Several columns that mark the class with a 1.
            options[value] = shorten(value)
        source, names = self.source, table.names

        def change(name: str) -> None:
            source.choose(truth=name if name in names else None)

        self._select("truth", Message("Actual class"), options, value, change)

    def _id(self) -> None:
        reading = self.file.reading if self.file else ()
        joins = [each.column for each in reading if each.reason is JOINS]
        value = joins[0] if joins else _NONE if self.file else self.source.choices.id
        options = {_NONE: self._("(the order of the rows)"), **self.columns}
        self._select("id", Message("Join the files by"), options, value, self._chooser("id"))

    def _lower(self) -> None:
        if self.model is None or not self.model.has_scores:
            return
        source, columns = self.source, self.model.score_columns

        def change(is_on: bool) -> None:
            others = tuple(name for name in source.choices.lower if name not in columns)
            source.choose(lower=others + columns * is_on)

        widgets.bound(
            st.toggle,
            self._("Lower means positive"),
            key=f"{self.place}-lower-{source.settings.id}",
            value=self.model.lower,
            on_change=change,
        )

    def _frequency(self) -> None:
        counts = {c.name: shorten(c.name) for c in self.table.columns if c.is_numeric}
        options = {_NONE: self._("(one case a row)"), **counts}
        value = self.file.frequency_column or _NONE if self.file else self.source.choices.frequency
        self._select("frequency", Message("Frequency"), options, value, self._chooser("frequency"))

    def _score(self) -> None:
        models: list[Model] = [self.model] if self.model else []
        with suppress(Refusal):
            models += self.source.predictions(self.source.choices).models
        sets = [model.score_columns for model in models if model.score_columns[1:]]
        options = {_JOIN.join(names): shorten(f"{names[0]} … {names[-1]}") for names in sets}
        settings = self.source.settings
        value = _JOIN.join(self.model.score_columns) if self.model else settings.values.get("score")

        def change(names: str) -> None:
            settings.values["score"] = names
            settings.forget("theta")

        options = {_NONE: self._("(none)"), **options, **self.columns}
        self._select("score", Message("Score"), options, value, change)

    def _predicted(self) -> None:
        settings, model = self.source.settings, self.model
        value = model.predicted_column or _NONE if model else settings.values.get("predicted")

        scores = _JOIN.join(model.score_columns) if model else ""

        def change(name: str) -> None:
            settings.values |= {"predicted": name} | ({"score": scores} if scores else {})

        options = {_NONE: self._("(none)"), **self.columns}
        self._select("predicted", Message("Predicted class"), options, value, change)

    def _positive(self) -> None:
        if self.file is None:
            return
        options = {name: shorten(name) for name in candidates(self.file)}
        label = Message("Positive class")
        if not self.file.is_binary:
            options = {_NONE: self._("(all classes)"), **options}
            label = Message("One class against the rest")
        value = positive_of(self.source, self.file) or _NONE
        self._select("positive", label, options, value, self.source.settings.setter("positive"))

    def _chooser(self, name: str) -> Callable[[Any], None]:
        # Streamlit keeps callbacks after a visitor has left, so none may hold on to the table.
        source = self.source
        return lambda value: source.choose(**{name: value})

    def _select(
        self,
        name: str,
        label: Message,
        options: dict[str, str],
        value: str | None,
        on_change: Callable[[Any], None],
    ) -> None:
        widgets.bound(
            st.selectbox,
            self._(label),
            key=f"{self.place}-{name}-{self.source.settings.id}",
            value=value if value in options and not self._is_asking else None,
            on_change=on_change,
            options=list(options),
            format_func=options.get,
            placeholder=self._("Choose…"),
        )
