"""A file's checked content: the actual classes and what each model said."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from roclab.language import Message
from roclab.predictions.arrays import Floats, Integers, Mask


@dataclass(frozen=True, eq=False)
class Model:
    """One model's output for each case: predicted classes, scores, or both.

    `class_scores` are those that belong to a named class. `score` is one that does not, and
    so stands for whichever class is positive. `confidence` is that in the predicted class, kept
    where it gives no class's score; where it does, the scores `are_converted` from it.
    """

    name: str
    predicted: Integers | None = None
    score: Floats | None = None
    class_scores: Mapping[str, Floats] = field(default_factory=dict)
    confidence: Floats | None = None
    are_converted: bool = False
    score_columns: tuple[str, ...] = ()
    predicted_column: str | None = None

    @property
    def has_scores(self) -> bool:
        return self.score is not None or bool(self.class_scores)


@dataclass(frozen=True, eq=False)
class Predictions:
    """`actual` and each model's `predicted` hold places in `classes`.

    `usable` marks the table's rows that were kept, and `ids` holds, for all its rows, the
    columns that could identify a case. `evident_positive` is the positive class if the file
    shows one; it may be a class with no case.
    """

    file: str
    classes: tuple[str, ...]
    actual: Integers
    models: tuple[Model, ...]
    usable: Mask
    truth_column: str
    frequency: Integers | None = None
    frequency_column: str | None = None
    evident_positive: str | None = None
    ids: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[Message, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.actual)

    @property
    def skipped(self) -> int:
        return len(self.usable) - self.rows

    @property
    def is_binary(self) -> bool:
        return len(self.classes) <= 2

    def count(self, rows: Mask) -> int:
        """Count the cases that some rows stand for."""
        return int(np.count_nonzero(rows) if self.frequency is None else self.frequency[rows].sum())

    def place(self, name: str) -> int:
        """Give a class's code, or one that no case has."""
        return self.classes.index(name) if name in self.classes else -1
