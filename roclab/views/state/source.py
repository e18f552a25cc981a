"""One file in a visitor's session: their choices about it, and the work already done on it."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar
from uuid import uuid4
from weakref import WeakKeyDictionary, ref

import streamlit as st

from roclab.evaluation import Decision
from roclab.evaluation.assessment import Assessment, assess_one
from roclab.language.refusal import Refusal
from roclab.predictions import Model, Predictions
from roclab.reading import Choices, Table, limits, read_predictions, read_table
from roclab.reading.matrix import ReadyMatrix
from roclab.views.state.session import Settings, derived, say

Value = TypeVar("Value")

Habits: TypeAlias = tuple[list[str], Choices, dict[str, Any]]

_CARRIED = ("positive", "score", "predicted", "theta")
_SLOW_BYTES = 5 * limits.MEGABYTE
_ANSWERS_KEPT = {"table": 1, "alone": 1, "predictions": 2, "assessment": 3}


class Source:
    """Only an example's settings go into the address, since the rest could reveal data."""

    def __init__(self, name: str, data: bytes, *, is_example: bool = False) -> None:
        self.name = name
        self.data = data
        self.settings = Settings(public=is_example)
        self.sheet: str | None = None
        self.choices = Choices()
        self._offer: tuple[ref[Assessment], Decision] | None = None
        self._token = uuid4().hex
        self.matrix: ReadyMatrix | None = None  # One that is typed, in place of the data.
        self.truth_file: Source | None = None
        # As last shown: the scores that θ belongs to, and the positive class if it was guessed.
        self.explored: tuple[str, ...] = ()
        self.guess: str | None = None

    @property
    def _answers(self) -> dict[str, dict[object, Any]]:
        of_each: WeakKeyDictionary[Source, Any] = derived("answers", None, WeakKeyDictionary)
        answers: dict[str, dict[object, Any]] = of_each.setdefault(self, defaultdict(dict))
        return answers

    @property
    def is_matrix(self) -> bool:
        return bool(self.table().matrix) and not self.choices.truth

    def table(self) -> Table:
        return self._once("table", self.sheet, self._read)

    def predictions(self, choices: Choices) -> Predictions:
        table, answers = self.table(), self.truth_file.table() if self.truth_file else None
        inputs = (table, choices, answers)
        return self._once("predictions", inputs, lambda: read_predictions(*inputs))

    def lacks_a_part(self) -> bool:
        """Say whether it has only the truth or only the predictions, as far as can be told."""

        def find_out() -> bool:
            try:
                file = read_predictions(self.table(), Choices())
            except Refusal as refusal:
                return refusal.choice in ("truth", "truth_from", "score")
            return any(n.is_warning and n.choice in ("truth_from", "score") for n in file.notes)

        return self._once("alone", self.sheet, find_out)

    def assessment(self, file: Predictions, model: Model, positive: str | None) -> Assessment:
        fresh = assess_one(file, model, positive, model.name)
        if file.is_binary:
            others = (kept for kept in self._answers["assessment"].values() if kept.model is model)
            fresh = replace(fresh, opposite=next(others, None))
        return self._once("assessment", (model, fresh.positive), lambda: fresh)

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def rewrite(self, matrix: ReadyMatrix) -> None:
        """Change the content and keep the choices."""
        if matrix != self.matrix:
            self.matrix = matrix
            self._answers["table"].clear()

    def offer(self, assessment: Assessment, decision: Decision) -> str:
        """Hold out a rule's θ. Gives the token that takes it."""
        self._offer = ref(assessment), decision
        return self._token

    def take_offer(self, token: str | None) -> None:
        if self._offer and token == self._token:
            self.settings.values["theta"] = self._offer[1].threshold
            self._token = uuid4().hex  # The browser repeats its query on every run.

    def decision_behind(self, assessment: Assessment, threshold: float | None) -> Decision | None:
        """A θ that came from a rule keeps that rule in the exports, until it is moved."""
        if self._offer and self._offer[0]() is assessment and self._offer[1].threshold == threshold:
            return self._offer[1]
        return None

    def habits(self) -> Habits | None:
        """The choices made here, without the data, for a file that may replace this one."""
        tables = [table for table in self._answers["table"].values() if isinstance(table, Table)]
        values = {name: value for name, value in self.settings.values.items() if name in _CARRIED}
        if self.guess:  # In the next file the other class may be the rarer one.
            values.setdefault("positive", self.guess)
        return (tables[0].names, self.choices, values) if tables else None

    def follow(self, habits: Habits | None) -> None:
        """Take over another file's choices, if this one has the same columns."""
        with suppress(Refusal):
            if habits and self.table().names == habits[0]:
                self.choices = habits[1]
                self.settings.values |= habits[2]

    def _read(self) -> Table:
        if self.matrix:
            return Table(self.name, (), has_header=False, matrix=self.matrix)
        if len(self.data) < _SLOW_BYTES:
            return read_table(self.name, self.data, sheet=self.sheet)
        text = say("Reading {file}…", file=self.name)
        bar = st.progress(0.0, text)
        try:
            return read_table(
                self.name, self.data, sheet=self.sheet, progress=lambda at: bar.progress(at, text)
            )
        finally:
            bar.empty()

    def _once(self, step: str, inputs: object, work: Callable[[], Value]) -> Value:
        """Remember a step's latest answers, a refusal included."""
        answers = self._answers[step]
        if inputs in answers:
            answer = answers.pop(inputs)
        else:
            while len(answers) >= _ANSWERS_KEPT[step]:
                del answers[next(iter(answers))]
            try:
                answer = work()
            except Refusal as refusal:
                answer = Refusal(refusal.message, refusal.choice)  # Without its frames.
        answers[inputs] = answer
        if isinstance(answer, Refusal):
            raise Refusal(answer.message, answer.choice)
        found: Value = answer
        return found
