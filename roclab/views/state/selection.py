"""What is chosen for one model. Every page reads and writes this, and nothing else holds a θ."""

from dataclasses import dataclass, field
from typing import Self
from uuid import uuid4

from roclab.evaluation import Rule
from roclab.predictions import Model

# Joins the names of a model's score columns. No column's name has a line break.
NAME_SEPARATOR = "\n"


@dataclass(frozen=True)
class Columns:
    """The columns of one model, or of several.

    None leaves a role to the reading, and an empty tuple means "no such column".
    """

    score: tuple[str, ...] | None = None
    predicted: tuple[str, ...] | None = None

    @classmethod
    def of(cls, *models: Model) -> Self:
        return cls(
            tuple(name for model in models for name in model.score_columns),
            tuple(model.predicted_column for model in models if model.predicted_column),
        )

    @property
    def key(self) -> tuple[str, ...]:
        """A θ belongs to a score, whichever labels stand beside it."""
        return self.score or self.predicted or ()


@dataclass
class Selection:
    """One model's columns, direction, positive class, θ and rule.

    `threshold` is a θ that was set by hand, and overrides the `rule`. With neither, θ is the
    default. `positive` is None until it is chosen, and among many classes for all of them.
    """

    columns: Columns
    lower: bool = False
    positive: str | None = None
    threshold: float | None = None
    rule: Rule | None = None
    id: str = field(default_factory=lambda: uuid4().hex, init=False, compare=False)

    def move(self, threshold: float | None) -> None:
        self.threshold = threshold

    def set_lower(self, lower: bool) -> None:
        self.lower = lower

    def follow(self, rule: Rule | None) -> None:
        self.rule, self.threshold = rule, None

    def follow_or_stay(self, rule: Rule | None, threshold: float | None) -> None:
        """Follow a rule. With none, keep `threshold` as a θ that was set by hand."""
        self.rule = rule
        self.threshold = None if rule else threshold
