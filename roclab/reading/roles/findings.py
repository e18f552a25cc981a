"""The roles that have been found so far, which each rule reads and adds to."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from roclab.language import Message
from roclab.language.notes import Note
from roclab.predictions import Role
from roclab.reading.choices import Choices
from roclab.reading.table import Table
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class Finding:
    """A column's role and the reason. A `note` is for a guess that the user should hear of.

    A column that was put together from others lists them as its `parts`.
    """

    column: Column
    role: Role
    reason: Message
    note: Note | None = None
    parts: tuple[Column, ...] = ()


@dataclass(eq=False)
class Findings:
    """`answers` is the table that holds the actual classes, if that is another, row for row."""

    table: Table
    choices: Choices = field(default_factory=Choices)
    answers: Table | None = None
    found: dict[Column, Finding] = field(default_factory=dict)

    def add(self, findings: Iterable[Finding]) -> None:
        """The first finding for a column wins."""
        for finding in list(findings):
            for column in (finding.column, *finding.parts):
                self.found.setdefault(column, finding)

    def having(self, role: Role) -> list[Column]:
        return list(dict.fromkeys(f.column for f in self.found.values() if f.role == role))

    @property
    def undecided(self) -> list[Column]:
        """The columns of the predictions' table that have no role yet."""
        return [column for column in self.table.columns if column not in self.found]

    @property
    def undecided_anywhere(self) -> list[Column]:
        others = self.answers.columns if self.answers else ()
        return [*self.undecided, *(column for column in others if column not in self.found)]

    @property
    def may_be_truth(self) -> list[Column]:
        """The undecided columns of the table that holds the truth; none once that is found."""
        if self.having("truth"):
            return []
        return [c for c in (self.answers or self.table).columns if c not in self.found]

    @property
    def may_be_predicted(self) -> list[Column]:
        return self.undecided if self.choices.predicted is None else []

    @property
    def may_be_score(self) -> list[Column]:
        return self.undecided if self.choices.score is None else []

    @property
    def named_only_as_lower(self) -> list[Column]:
        """The scores that are known only by their direction, which says nothing of the others."""
        names = self.choices.lower if self.choices.score is None else ()
        return [c for name in names for c in self.table.named(name) if not c.hints.says_output]

    @property
    def loosely_named(self) -> list[Column]:
        """The probabilities that may be one of several models with no score word in their names."""
        return [
            column
            for column in self.having("score")
            if column.is_in_unit_range
            and (column.hints.may_name_a_model or column in self.named_only_as_lower)
        ]

    @property
    def truth(self) -> Column:
        return self.having("truth")[0]

    @property
    def classes(self) -> frozenset[str]:
        """The actual classes, and any that are only predicted."""
        actual = self.truth.classes
        return actual.union(*(c.classes for c in self.having("predicted") if c.classes & actual))

    @property
    def outputs(self) -> list[Column]:
        """The columns that are a model's, or are named like one."""
        named = [column for column in self.undecided if column.hints.says_output]
        return [*self.having("predicted"), *self.having("score"), *named]


Rule: TypeAlias = Callable[[Findings], Iterator[Finding]]
