"""Makes models of the score and predicted columns, by finding which go together."""

from collections.abc import Callable
from dataclasses import dataclass

from roclab.reading.choices import Choices
from roclab.reading.roles import evidence
from roclab.reading.roles.score_groups import ScoreGroup
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class Output:
    """One model's columns."""

    scores: ScoreGroup | None
    predicted: Column | None

    @property
    def columns(self) -> list[Column]:
        scores = self.scores.columns if self.scores else ()
        return [*scores, *filter(None, [self.predicted])]


def pair(groups: list[ScoreGroup], predicted: list[Column], choices: Choices) -> list[Output]:
    """Give each score the labels that go with it. Labels that go with none are a model too."""
    left = list(predicted)
    partners: dict[int, Column] = {}
    for go_together in _SIGNS:
        for place, group in enumerate(groups):
            if place not in partners and (same := [c for c in left if go_together(group, c)]):
                partners[place] = same[0]
                left.remove(same[0])
    lonely = [place for place in range(len(groups)) if place not in partners]
    are_chosen = bool(choices.score and choices.predicted) and len(lonely) == len(left)
    if are_chosen or (len(lonely) == len(left) == 1 and _may_be_one(groups[lonely[0]], left[0])):
        partners |= dict(zip(lonely, left, strict=True))
        left = []
    outputs = [Output(group, partners.get(place)) for place, group in enumerate(groups)]
    # Choosing a model's column leaves out the models that were not chosen.
    if choices.predicted and choices.score is None:
        outputs = [output for output in outputs if output.predicted]
    if choices.score and choices.predicted is None:
        return outputs
    return outputs + [Output(None, column) for column in left]


def _name_one_model(group: ScoreGroup, predicted: Column) -> bool:
    return group.hints.model == predicted.hints.model


def _have_the_same_other_words(group: ScoreGroup, predicted: Column) -> bool:
    """Say whether the names differ only in words for roles: "raw_prob_svm" and "pred_id_svm"."""
    first, second = group.hints, predicted.hints
    return first.other_words == second.other_words and (
        bool(first.other_words) or _may_be_one(group, predicted)
    )


def _follow_each_other(group: ScoreGroup, predicted: Column) -> bool:
    """A few labels may follow another model's score by chance, which must not overrule names."""
    is_convincing = len(predicted.sample) >= evidence.CONVINCING_CASES
    are_both_named = group.hints.says_output and predicted.hints.says_output
    may_be = is_convincing or not are_both_named or _may_be_one(group, predicted)
    return may_be and evidence.follows(predicted, group.columns)


def _may_be_one(group: ScoreGroup, predicted: Column) -> bool:
    first, second = set(group.hints.model), set(predicted.hints.model)
    return first <= second or second <= first or bool(group.by_class)


_SIGNS: tuple[Callable[[ScoreGroup, Column], bool], ...] = (
    _name_one_model,
    _follow_each_other,
    _have_the_same_other_words,
)
