"""The rule for a column named "label", which some tools use for the prediction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.reading.roles import evidence
from roclab.reading.roles.evidence import NEVER_LOW_CASES
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.roles.predicted import named_as_predictions
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class _Label:
    """A column named "label".

    `rivals` have its classes, and so could be the truth instead. `has_a_truth` says that one of
    them is known to be.
    """

    column: Column
    rivals: list[Column]
    has_a_truth: bool

    @classmethod
    def among(cls, column: Column, others: list[Column], findings: Findings) -> Self:
        truths = findings.having("truth")
        rivals = [
            other
            for other in others
            if not other.hints.says_output
            and (other in truths or other not in findings.found)
            and evidence.overlap(other.classes, column.classes)
            and not evidence.say_the_same(other, column)
        ]
        # Any feature of zeros and ones has the same classes, which proves little.
        has_a_truth = any(c in truths or c.hints.truth_rank or not c.is_numeric for c in rivals)
        return cls(column, rivals, has_a_truth)

    @property
    def has_a_likely_truth(self) -> bool:
        """PyCaret writes the name with a capital."""
        return self.has_a_truth or (bool(self.rivals) and self.column.title == "Label")

    def question(self) -> Refusal:
        message = Message(
            "Column {name} could be the actual class, or the model's prediction of {others}.",
            name=self.column.name,
            others=[column.name for column in self.rivals],
        )
        return Refusal(message, "truth")


def label_beside_its_score(findings: Findings) -> Iterator[Finding]:
    """Take "label" as the prediction where the scores beside it show that it is one.

    Transformers and the older PyCaret call the prediction so, though most files mean the truth.
    """
    named = [c for c in findings.may_be_predicted if c.title.casefold() == "label" and c.classes]
    if findings.answers or not named or named_as_predictions(findings.undecided):
        return
    column, others = named[0], [c for c in findings.table.columns if c is not named[0]]
    label = _Label.among(column, others, findings)
    scores = [
        c for c in others if c.hints.says_score and not c.hints.other_words and c.is_in_unit_range
    ]
    reason = _is_the_highest_class(label, others)
    if reason is None and len(scores) == 1:
        reason = _has_a_confidence(label, scores[0]) or _follows_the_score(label, scores[0])
    if reason:
        yield Finding(column, "predicted", reason)


def _is_the_highest_class(label: _Label, others: list[Column]) -> Message | None:
    if label.has_a_likely_truth and evidence.is_the_highest(label.column, others):
        return Message("It is the class with the highest score, and another column is the truth.")
    return None


def _has_a_confidence(label: _Label, score: Column) -> Message | None:
    column = label.column
    apart = evidence.separation(score, column)
    if not evidence.is_never_low(score, len(column.classes)) or (
        apart == 1 and not label.has_a_truth
    ):
        return None
    is_convincing = len(column.sample) >= NEVER_LOW_CASES and (label.rivals or apart < 0.75)
    if label.has_a_likely_truth or is_convincing:
        return Message("The score beside it is the confidence in this class.")
    if label.rivals:
        raise label.question()
    return None


def _follows_the_score(label: _Label, score: Column) -> Message | None:
    """A perfect classifier's truth follows its score too, so this alone decides nothing."""
    column = label.column
    if not (label.has_a_likely_truth and evidence.separation(score, column) == 1):
        return None
    if label.has_a_truth or any(evidence.agree_beyond_chance(column, c) for c in label.rivals):
        return Message("Its classes follow the score {name}.", name=score.name)
    if evidence.is_cut_as_usual(column, score):
        raise label.question()
    return None
