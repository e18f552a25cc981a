"""Builds `Predictions` from a table and the roles of its columns. Nothing here guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from roclab.language import Message, Verbatim
from roclab.language.notes import Note
from roclab.language.questions import Question, Unanswered, option
from roclab.language.refusal import Refusal
from roclab.predictions import ColumnRole, Integers, Mask, OtherColumn, Predictions
from roclab.predictions.alignment import CaseIds
from roclab.predictions.ordering import is_sorted_by_output
from roclab.reading.assembly import amounts, kept_columns
from roclab.reading.assembly.cases import RowCases, joined_cases, own_cases
from roclab.reading.assembly.checks import questions_on
from roclab.reading.assembly.models import Outputs, single_label
from roclab.reading.assembly.multi_label import multi_label
from roclab.reading.assembly.parts import MOST_NAMED, Part, split_into_parts
from roclab.reading.choices import NONE, Choices
from roclab.reading.columns import ColumnMap
from roclab.reading.columns.one_hot import joint_name, merged
from roclab.reading.row_filter import RowFilter
from roclab.reading.table import Table
from roclab.reading.table.column import Column


@dataclass(frozen=True, eq=False)
class Assembly:
    """`table` is the `rows` of the `whole` one that meet the `conditions` on its own columns."""

    whole: Table
    table: Table
    rows: Integers
    answers: Table | None
    conditions: Sequence[RowFilter]
    column_map: ColumnMap
    choices: Choices

    def predictions(self) -> list[Predictions]:
        """Make one `Predictions` for each set of models that cover the same rows."""
        notes = [*self.table.notes, *self._cases.notes, *self._notes_on_columns()]
        outputs = self._outputs(notes)
        has_class, join = outputs.has_class(), self._cases.join
        if not has_class.any():
            message = Message(
                "No row has an actual class in {column}.", column=joint_name(self.column_map.truth)
            )
            raise Refusal(message, "truth")
        classless = ~(has_class | join.filtered_out) if join else ~has_class
        if classless.any():
            notes.append(
                Note(
                    "Rows with no actual class were left out: {count}. Lines: {lines}.",
                    count=np.count_nonzero(classless),
                    lines=[Verbatim(line) for line in self.table.lines[classless][:MOST_NAMED]],
                )
            )
        parts = split_into_parts(
            self.table,
            self.column_map,
            self._cases,
            outputs,
            skip_missing=self.choices.skip_missing,
        )
        made = [self._predictions_of(part, outputs, classless, notes) for part in parts]
        if question := next(self._questions(made), None):
            raise Unanswered(question)
        count = sum(len(each.models) for each in made)
        return [replace(each, models_elsewhere=count - len(each.models)) for each in made]

    @cached_property
    def _cases(self) -> RowCases:
        if self.answers is None:
            return own_cases(self.table, self.column_map, self.choices)
        return joined_cases(
            self.whole,
            self.table,
            self.rows,
            self.answers,
            self.conditions,
            self.column_map,
            self.choices,
        )

    def _aligned(self, column: Column) -> Column:
        """Give a column of the file of actual classes a cell for each evaluated row."""
        join, is_theirs = self._cases.join, self.answers and column in self.answers.columns
        return column.take(join.truth_rows) if join and is_theirs else column

    def _outputs(self, notes: list[Note]) -> Outputs:
        truth = list(map(self._aligned, self.column_map.truth))
        if self.column_map.is_multi_label:
            join = self._cases.join
            is_listed = join.truth_rows >= 0 if join else np.ones(len(self.rows), dtype=bool)
            return multi_label(truth, is_listed, self.column_map)
        column = truth[0] if len(truth) == 1 else merged(truth)
        return single_label(column, self.column_map, self.choices.shift, notes)

    def _notes_on_columns(self) -> Iterator[Note]:
        if self.answers:
            yield from (note.about(self.answers.file) for note in self.answers.notes)
        for each in self.conditions:
            yield Note(
                "Only the rows where {column} is {values} were evaluated.",
                column=each.column.name,
                values=each.values,
            )
        yield from kept_columns.notes_on(self.column_map, self.choices)

    def _predictions_of(
        self, part: Part, outputs: Outputs, classless: Mask, notes: list[Note]
    ) -> Predictions:
        models, kept, missing = part.models, part.kept, part.missing
        copies, cases = len(outputs.labels) or 1, self._cases
        every = np.tile(kept, copies)
        is_whole = every.all()
        usable = np.zeros(len(self.whole.lines), dtype=bool)
        usable[self.rows] = kept
        frequency, weight = amounts.of_rows(
            [self._aligned(c) for c in self.column_map.with_role("frequency")],
            [self._aligned(c) for c in self.column_map.with_role("weight")],
            kept,
        )
        if missing:
            note = Note(
                "The result covers {count} of {total} cases. The others have no prediction.",
                count=np.count_nonzero(kept),
                total=np.count_nonzero(kept) + missing,
            )
            notes = [*notes, note.about([model.name for model in models])]
        ids, id_rows = cases.ids, cases.indexes if is_whole else cases.indexes[kept]
        if self.column_map.with_role("model") and not cases.are_shared:
            ids, id_rows = CaseIds(object(), len(id_rows)), np.arange(len(id_rows))
        return Predictions(
            file=self.table.file,
            classes=outputs.classes,
            actual=outputs.actual if is_whole else outputs.actual[every],
            models=tuple(model if is_whole else model.subset(every) for model in models),
            usable=np.tile(usable, copies),
            truth_column=joint_name(self.column_map.truth),
            skipped=missing + int(np.count_nonzero(classless & part.rows)),
            frequency=None if frequency is None else np.tile(frequency, copies),
            frequency_column=next((c.name for c in self.column_map.with_role("frequency")), None),
            weight=None if weight is None else np.tile(weight, copies),
            weight_column=next((c.name for c in self.column_map.with_role("weight")), None),
            evident_positive=outputs.positive,
            other_columns=self._other_columns(outputs.labels),
            reading=self._reading,
            notes=tuple(notes),
            ids=ids,
            id_rows=np.tile(id_rows, copies) if outputs.labels else id_rows,
            unmatched=cases.join.partners < 0 if cases.join else None,
            labels=outputs.labels,
            has_repeats=cases.has_repeats,
            where=tuple((each.column.name, each.values) for each in self.conditions),
        )

    def _other_columns(self, labels: tuple[str, ...]) -> tuple[OtherColumn, ...]:
        if not labels:
            return self._columns
        return kept_columns.for_labels(self._columns, labels, len(self.whole.lines))

    @cached_property
    def _columns(self) -> tuple[OtherColumn, ...]:
        partners = self._cases.join.partners if self._cases.join else None
        return kept_columns.other_columns(self.whole, self.answers, partners, self._reading)

    @cached_property
    def _reading(self) -> tuple[ColumnRole, ...]:
        filters = {each.column.name for each in self.conditions}
        return tuple(kept_columns.column_roles(self.table, self.answers, self.column_map, filters))

    def _questions(self, made: list[Predictions]) -> Iterator[Question]:
        is_joined = self.answers is not None
        for each in made:
            if is_joined and not (self._cases.key or self.choices.id) and is_sorted_by_output(each):
                message = Message(
                    "The rows of {file} are sorted by the model's output, and have no id. Unless "
                    "the actual classes were sorted with them, add an id to both files.",
                    file=self.table.file,
                )
                answer = option(Message("Join the files by the order of their rows"), id=NONE)
                yield Question("id", message, (answer,))
            yield from questions_on(each, self.column_map, self.choices, is_joined=is_joined)
