"""One column of text, and its readings as labels or as numbers. Each is worked out once."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roclab.language import Message, Verbatim
from roclab.language.refusal import Choice, Refusal
from roclab.language.remedies import ANOTHER_COLUMN, or_choose
from roclab.language.typed_numbers import read_number
from roclab.language.words import words
from roclab.predictions import Floats, Identity, Integers, OtherColumn, Texts, labels
from roclab.reading.limits import MOST_CLASSES
from roclab.reading.names import Hints, hints
from roclab.reading.table import numbers
from roclab.reading.table.chunks import to_numpy

# A class may be spelled in several ways, so more spellings than classes are let through.
_MOST_SPELLINGS = 4 * MOST_CLASSES
_MOST_FRACTIONAL_CLASSES = 10
_LONGEST_CLASS = 2_000
_SAMPLE_RUNS, _SAMPLE_RUN = 10, 50


@dataclass(frozen=True, eq=False)
class Column:
    """A table's column.

    `cells` is an Arrow array of trimmed text, and `lines` each cell's line in the file.

    A column with no `title` is named by its position. One that was split from a column of vectors
    has that column's name as `parent`. `delimiter` is that of its file, if that is text.
    `first_class` is the number from which the program that wrote it counts classes.
    """

    name: str
    title: str
    cells: pa.Array
    lines: Integers
    delimiter: str | None = None
    parent: str | None = None
    first_class: int = 0

    @property
    def source_name(self) -> str:
        """The name that the file has for it, which for a part of a vector is the vector's."""
        return self.parent or self.name

    @cached_property
    def hints(self) -> Hints:
        return hints(self.title)

    @cached_property
    def sample(self) -> list[str]:
        """Some cells from all along the column, since files are often sorted by class."""
        step = max(_SAMPLE_RUN, math.ceil(len(self.lines) / _SAMPLE_RUNS))
        runs = (self._run(start, _SAMPLE_RUN) for start in range(0, len(self.lines), step))
        return [cell for run in runs for cell in run.to_pylist()]

    def _run(self, start: int, count: int) -> pa.Array:
        return self.cells.slice(start, count)

    @cached_property
    def sample_numbers(self) -> Floats:
        """The sample as numbers, NaN where it has none."""
        short = (cell for cell in set(self.sample) if len(cell) <= _LONGEST_CLASS)
        values = {cell: read_number(cell) for cell in short}
        return np.array([values.get(cell, math.nan) for cell in self.sample])

    @cached_property
    def sample_keys(self) -> Texts:
        """The sample as the keys of classes. Only for a column that has `classes`."""
        keys = dict(zip(self.distinct.to_pylist(), self.keys, strict=True)) if self.distinct else {}
        return np.array([keys[cell] for cell in self.sample], dtype=object)

    @cached_property
    def _finite_numbers(self) -> Floats:
        return self.sample_numbers[np.isfinite(self.sample_numbers)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most cells are numbers. A stray word is refused later, with its line."""
        filled = sum(not numbers.is_missing(cell) for cell in self.sample)
        return len(self._finite_numbers) > 0 and 2 * len(self._finite_numbers) >= filled

    @property
    def is_untitled(self) -> bool:
        """Whether it has no title, or the one that pandas makes up for its index."""
        return not self.title or self.title.startswith("Unnamed:")

    @property
    def is_empty(self) -> bool:
        return not any(self.sample) and not pc.max(pc.binary_length(self.cells)).as_py()

    @property
    def is_fractional(self) -> bool:
        return self.is_numeric and bool((self._finite_numbers % 1).any())

    @property
    def is_in_unit_range(self) -> bool:
        if 1 < read_number(self.sample[0]) < math.inf:  # Most features show it at once.
            return False
        return self.is_numeric and bool(
            ((self._finite_numbers >= 0) & (self._finite_numbers <= 1)).all()
        )

    @property
    def is_counter(self) -> bool:
        """Whether it runs 0, 1, 2 or 1, 2, 3, as an index does."""
        if len(set(self.sample[:_SAMPLE_RUN])) < len(self.sample[:_SAMPLE_RUN]):
            return False
        start = self.sample_numbers[:_SAMPLE_RUN]
        return len(start) > 3 and start[0] in (0, 1) and bool((np.diff(start) == 1).all())

    @property
    def is_distinct(self) -> bool:
        """Whether no cell of the sample stands twice."""
        return len(set(self.sample)) == len(self.sample)

    @property
    def is_constant(self) -> bool:
        return len(set(self.sample) - {""}) <= 1

    @cached_property
    def numbers_the_rows(self) -> bool:
        """Whether it holds each of a run of whole numbers once, in any order."""
        if self.is_counter:
            return True
        if len(self.sample) < 5 or not (self.is_distinct and all(map(str.isdigit, self.sample))):
            return False
        return bool(np.ptp(self.sample_numbers) < len(self.cells))

    @property
    def may_hold_labels(self) -> bool:
        """Whether its name allows predicted classes, as "pred_decision_tree" does."""
        if self.parent or not self.hints.says_score:
            return not self.parent
        is_a_score = self.hints.kinds & {"score", "confidence"} or self.is_fractional
        return "prediction" in self.hints.kinds and not (is_a_score and self.is_numeric)

    @property
    def is_quantity(self) -> bool:
        """Whether it holds fractions of too many values to be classes, as a score does."""
        most = min(_MOST_FRACTIONAL_CLASSES, len(self._finite_numbers) / 2)
        return self.is_fractional and len(set(self._finite_numbers)) > most

    @cached_property
    def distinct(self) -> pa.Array | None:
        """The distinct cells, or None as soon as they are too many to be classes."""
        if len(pc.unique(self.cells.slice(0, 10 * _MOST_SPELLINGS))) > _MOST_SPELLINGS:
            return None
        found = pc.unique(self.cells)
        return found if len(found) <= _MOST_SPELLINGS else None

    @cached_property
    def spellings(self) -> list[str]:
        """The plain form of each distinct cell."""
        return [] if self.distinct is None else labels.spellings(self.distinct.to_pylist())

    @cached_property
    def keys(self) -> list[str]:
        """The key of each of the `spellings`."""
        return list(map(labels.key, self.spellings))

    @cached_property
    def codes(self) -> Integers:
        """Each row's index in `spellings`."""
        distinct = self.distinct
        return to_numpy(self.cells, lambda cells: pc.index_in(cells, distinct).cast("int16"))

    @cached_property
    def value_codes(self) -> Integers:
        """Number the distinct cells from 0, however many they are."""
        return np.from_dlpack(self.cells.combine_chunks().dictionary_encode().indices).view(
            np.int32
        )

    @cached_property
    def classes(self) -> frozenset[str]:
        """The keys of the classes; none if the column cannot hold classes."""
        if self.is_quantity or max(map(len, self.sample)) > _LONGEST_CLASS:
            return frozenset()
        return frozenset(labels.real_classes(self.keys))

    @cached_property
    def scores(self) -> Floats:
        """The cells as finite numbers, NaN where missing."""
        return self._finite("score")

    @cached_property
    def counts(self) -> Floats:
        """The cells as numbers of cases, NaN where missing."""
        values = self._numbers("frequency")
        if (wrong := (values < 0) | (values > np.floor(values)) | (values > 2**53)).any():
            message = Message(
                "{cell} is not a number of cases, which must be whole and zero or more. "
                "Correct it.",
                cell=self.describe_cell(int(wrong.argmax())),
            )
            raise Refusal(or_choose(message, ANOTHER_COLUMN), "frequency")
        return values

    @cached_property
    def weights(self) -> Floats:
        """The cells as finite numbers, NaN where missing."""
        return self._finite("weight")

    def take(self, rows: Integers) -> "Column":
        """Give the cells of some rows. A row of −1 is blank."""
        cells = self.cells.take(pa.array(rows, mask=rows < 0)).fill_null("")
        return replace(self, cells=cells, lines=self.lines[rows])

    def as_other(self) -> OtherColumn:
        """Keep the cells for grouping and joining, in a form that needs no Arrow."""
        key = "" if self.is_untitled else " ".join(words(self.title)) or self.title
        return OtherColumn(
            self.name, self._loader(), key, self._identity, self.is_distinct, self.is_counter
        )

    def _loader(self) -> Callable[[], Texts]:
        cells = self.cells
        return lambda: np.array(cells.to_pylist(), dtype=object)

    @property
    def _identity(self) -> Identity:
        if self.is_fractional:
            return Identity.NONE
        if self.hints.says_id and not self.is_untitled:
            return Identity.NAMED
        return Identity.RUN if self.numbers_the_rows else Identity.POSSIBLE

    def _finite(self, choice: Choice) -> Floats:
        values = self._numbers(choice)
        if (infinite := np.isinf(values)).any():
            raise self._not_a_number(int(infinite.argmax()), choice)
        return values

    def _numbers(self, choice: Choice) -> Floats:
        try:
            if choice != "frequency" and self.delimiter:
                numbers.check_thousands(self.cells, self.sample, self.delimiter)
            return numbers.parse(
                self.cells, decimal_comma=self.delimiter == ";", whole=choice == "frequency"
            )
        except numbers.BadNumber as error:
            if not error.doubtful:
                raise self._not_a_number(error.row, choice) from None
            message = Message(
                "{cell} can be read as two different numbers. Write the whole column in one "
                "way, with a decimal point and no thousands separator.",
                cell=self.describe_cell(error.row),
            )
            raise Refusal(message) from None

    def _not_a_number(self, row: int, choice: Choice) -> Refusal:
        message = Message(
            "{cell} is not a finite number. Correct it.",
            cell=self.describe_cell(row),
        )
        return Refusal(or_choose(message, ANOTHER_COLUMN), choice)

    def describe_cell(self, row: int) -> Message:
        """Give a cell's line, column and value, to begin a message."""
        return Message(
            "Line {line}, column {column}: {value}",
            line=Verbatim(self.lines[row]),
            column=self.source_name,
            value=self.cells[row].as_py(),
        )
